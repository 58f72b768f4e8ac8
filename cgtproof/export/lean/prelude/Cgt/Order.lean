import Cgt.Forms
/-! Games are a partially ordered abelian group, up to `≈`. -/
namespace Cgt
variable {G H K L X : Game}

theorem le_def (G H : Game) : G ≤ H ↔ (∀ X ∈ left G, ¬ H ≤ X) ∧ ∀ X ∈ right H, ¬ X ≤ G := by
  show le G H ↔ _; rw [le]; rfl

theorem lt_def : G < H ↔ G ≤ H ∧ ¬ H ≤ G := .rfl

theorem le_refl (G : Game) : G ≤ G := by
  induction G using ind with | _ G ih =>
  exact (le_def _ _).2 ⟨fun X h bad => ((le_def _ _).1 bad).1 X h (ih _ X h),
    fun X h bad => ((le_def _ _).1 bad).2 X h (ih _ X h)⟩

theorem left_lf (h : X ∈ left G) : ¬ G ≤ X := ((le_def _ _).1 (le_refl G)).1 X h
theorem right_gf (h : X ∈ right G) : ¬ X ≤ G := ((le_def _ _).1 (le_refl G)).2 X h

theorem le_trans {G H K : Game} (h : G ≤ H) (k : H ≤ K) : G ≤ K :=
  (le_def _ _).2 ⟨fun X hX bad => ((le_def _ _).1 h).1 X hX (le_trans k bad),
    fun X hX bad => ((le_def _ _).1 k).2 X hX (le_trans bad h)⟩
termination_by G.size + H.size + K.size

theorem equiv_refl (G : Game) : G ≈ G := ⟨le_refl G, le_refl G⟩
theorem equiv_symm (h : G ≈ H) : H ≈ G := ⟨h.2, h.1⟩
theorem equiv_trans (h : G ≈ H) (k : H ≈ K) : G ≈ K := ⟨le_trans h.1 k.1, le_trans k.2 h.2⟩
theorem equiv_of_eq (h : G = H) : G ≈ H := h ▸ equiv_refl G

theorem le_congr (h : G ≈ H) (k : K ≈ L) : G ≤ K ↔ H ≤ L :=
  ⟨fun e => le_trans h.2 (le_trans e k.1), fun e => le_trans h.1 (le_trans e k.2)⟩

theorem neg_le_neg {G H : Game} : -H ≤ -G ↔ G ≤ H := by
  rw [le_def, le_def G, forall_neg, forall_neg, and_comm]
  exact and_congr (forall_congr' fun X => forall_congr' fun _ => not_congr neg_le_neg)
    (forall_congr' fun X => forall_congr' fun _ => not_congr neg_le_neg)
termination_by G.size + H.size
decreasing_by all_goals (have := size_lt ‹_›; omega)

theorem add_le_add_right {G H : Game} (K : Game) : G + K ≤ H + K ↔ G ≤ H := by
  constructor <;> intro h <;> rw [le_def]
  · exact ⟨fun X hX bad => ((le_def _ _).1 h).1 _ (mem_add.2 (.inl ⟨X, hX, rfl⟩))
        ((add_le_add_right K).2 bad),
      fun X hX bad => ((le_def _ _).1 h).2 _ (mem_add.2 (.inl ⟨X, hX, rfl⟩))
        ((add_le_add_right K).2 bad)⟩
  · rw [forall_add, forall_add]
    exact ⟨⟨fun X hX bad => ((le_def _ _).1 h).1 X hX ((add_le_add_right K).1 bad),
        fun X hX bad => left_lf (mem_add.2 (.inr ⟨X, hX, rfl⟩))
          (le_trans bad ((add_le_add_right X).2 h))⟩,
      fun X hX bad => ((le_def _ _).1 h).2 X hX ((add_le_add_right K).1 bad),
      fun X hX bad => right_gf (mem_add.2 (.inr ⟨X, hX, rfl⟩))
        (le_trans ((add_le_add_right X).2 h) bad)⟩
termination_by G.size + H.size + K.size

theorem add_le_add (h : G ≤ H) (k : K ≤ L) : G + K ≤ H + L :=
  le_trans ((add_le_add_right K).2 h) (by rwa [add_comm H, add_comm H, add_le_add_right])

theorem add_neg_cancel (G : Game) : G + -G ≈ 0 := by
  have below (G : Game) : G + -G ≤ 0 := by
    induction G using ind with | _ G ih =>
    rw [le_def, forall_add, forall_neg]
    refine ⟨⟨fun X h bad => ?_, fun X h bad => ?_⟩, by simp⟩
    · exact ((le_def _ _).1 bad).2 _ (mem_add.2 (.inr ⟨_, mem_neg.2 ⟨X, h, rfl⟩, rfl⟩)) (ih _ X h)
    · exact ((le_def _ _).1 bad).2 _ (mem_add.2 (.inl ⟨X, h, rfl⟩)) (ih _ X h)
  exact ⟨below G, neg_le_neg.1 (by simpa [neg_add] using below (-G))⟩

theorem add_congr (h : G ≈ H) (k : K ≈ L) : G + K ≈ H + L :=
  ⟨add_le_add h.1 k.1, add_le_add h.2 k.2⟩
theorem neg_congr (h : G ≈ H) : -G ≈ -H := ⟨neg_le_neg.2 h.2, neg_le_neg.2 h.1⟩

theorem smul_congr (n : Int) (h : G ≈ H) : n • G ≈ n • H := by
  induction n using int_ind with
  | zero => exact equiv_refl _
  | succ n k ih => rw [succ_smul k, succ_smul k]; exact add_congr ih h
  | pred n k ih => rw [pred_smul k, pred_smul k]; exact add_congr ih (neg_congr h)

/-- Games up to equality. `grind` knows the laws of this group. -/
def Value := Quotient ⟨fun G H : Game => G ≈ H, equiv_refl, equiv_symm, equiv_trans⟩
def value (G : Game) : Value := Quotient.mk _ G

theorem value_eq : value G = value H ↔ G ≈ H := ⟨Quotient.exact, fun h => Quotient.sound h⟩

theorem Value.ind {P : Value → Prop} (h : ∀ G, P (value G)) (a) : P a := Quotient.ind h a

noncomputable section
instance : Zero Value := ⟨value 0⟩
instance : Add Value :=
  ⟨Quotient.lift₂ (fun G H => value (G + H)) fun _ _ _ _ h k => value_eq.2 (add_congr h k)⟩
instance : Neg Value := ⟨Quotient.lift (fun G => value (-G)) fun _ _ h => value_eq.2 (neg_congr h)⟩
instance : Sub Value := ⟨fun a b => a + -b⟩
instance : SMul Int Value :=
  ⟨fun n => Quotient.lift (fun G => value (n • G)) fun _ _ h => value_eq.2 (smul_congr n h)⟩
instance : SMul Nat Value := ⟨fun n a => (n : Int) • a⟩
instance : LE Value :=
  ⟨Quotient.lift₂ (fun G H : Game => G ≤ H) fun _ _ _ _ h k => propext (le_congr h k)⟩
instance : LT Value := ⟨fun a b => a ≤ b ∧ ¬ b ≤ a⟩

@[simp] theorem value_zero : value 0 = 0 := rfl
@[simp] theorem value_add : value (G + H) = value G + value H := rfl
@[simp] theorem value_neg : value (-G) = -value G := rfl
@[simp] theorem value_sub : value (G - H) = value G - value H := rfl
@[simp] theorem value_smul {n : Int} : value (n • G) = n • value G := rfl
theorem value_le : value G ≤ value H ↔ G ≤ H := .rfl

instance : Lean.Grind.AddCommGroup Value where
  add_zero := Value.ind fun G => congrArg value (add_zero G)
  add_comm := Value.ind fun G => Value.ind fun H => congrArg value (add_comm G H)
  add_assoc := Value.ind fun G => Value.ind fun H => Value.ind fun K =>
    congrArg value (add_assoc G H K)
  neg_add_cancel := Value.ind fun G => value_eq.2 (add_comm _ _ ▸ add_neg_cancel G)
  sub_eq_add_neg _ _ := rfl

open Lean.Grind in
theorem Value.succ_smul (n : Int) (a : Value) : (n + 1) • a = n • a + a := by
  induction a using Value.ind with | _ G =>
  by_cases h : 0 ≤ n
  · exact congrArg value (Cgt.succ_smul h G)
  · have := congrArg value (pred_smul (n := n + 1) (by omega) G)
    simp only [Int.add_sub_cancel, value_smul, value_add, value_neg] at this
    rw [this, AddCommMonoid.add_assoc, AddCommGroup.neg_add_cancel, AddCommMonoid.add_zero]

open Lean.Grind in
instance : IntModule Value where
  zero_zsmul := Value.ind fun _ => rfl
  one_zsmul := Value.ind fun G => congrArg value (one_smul G)
  zsmul_natCast_eq_nsmul _ _ := rfl
  add_zsmul n m a := by
    have zero : (0 : Int) • a = 0 := by induction a using Value.ind; rfl
    induction m using int_ind with
    | zero => rw [Int.add_zero, zero, AddCommMonoid.add_zero]
    | succ m _ ih =>
      rw [← Int.add_assoc, Value.succ_smul, Value.succ_smul, ih, AddCommMonoid.add_assoc]
    | pred m _ ih =>
      refine (AddCommGroup.add_left_inj a).1 ?_
      rw [AddCommMonoid.add_assoc, ← Value.succ_smul, ← Value.succ_smul, Int.add_assoc,
        Int.sub_add_cancel, ih]

instance : Std.IsPartialOrder Value where
  le_refl := Value.ind le_refl
  le_trans := Value.ind fun _ => Value.ind fun _ => Value.ind fun _ => le_trans
  le_antisymm := Value.ind fun _ => Value.ind fun _ h k => value_eq.2 ⟨h, k⟩

instance : Std.LawfulOrderLT Value := ⟨fun _ _ => .rfl⟩

instance : Lean.Grind.OrderedAdd Value where
  add_le_left_iff {a b} c := by
    induction a using Value.ind; induction b using Value.ind; induction c using Value.ind
    exact (add_le_add_right _).symm

end

theorem Value.sub_nonneg {a b : Value} : 0 ≤ b - a ↔ a ≤ b := Lean.Grind.OrderedAdd.sub_nonneg_iff

/-- Comparisons with the same difference stand or fall together. -/
theorem Value.le_iff {a b c d : Value} (h : b - a = d - c) : a ≤ b ↔ c ≤ d := by
  rw [← sub_nonneg, h, sub_nonneg]

theorem Value.add_nonneg {a b : Value} (h : 0 ≤ a) (k : 0 ≤ b) : 0 ≤ a + b := by
  induction a using Value.ind; induction b using Value.ind
  have := add_le_add (G := 0) (K := 0) h k
  rwa [add_zero] at this

end Cgt
