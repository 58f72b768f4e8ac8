import Cgt.Strategies
/-! Left wins each row of a strategy that the checker accepts. -/
namespace Cgt
open Position

noncomputable section
namespace Strategy
variable {A : Shelf Game} {s : Strategy A}

theorem cancels_sound {p} (h : s.cancels p) : value (atomsGame A p.atoms) = 0 := by
  rw [cancels] at h; generalize p.atoms = l at *
  induction l with
  | nil => rfl
  | cons t l ih =>
    simp only [List.all_cons, Bool.and_eq_true, Bool.or_eq_true, beq_iff_eq, isPaired,
      Option.any_eq_true, Nat.beq_eq] at h
    rw [atomsGame, value_add, ih h.2, value_smul]
    rcases h.1 with none | ⟨even, paired, _, e⟩
    · simp [none]
    · rw [← e, Value.smul_parity (value_eq.2 paired.same).symm, even]; simp

theorem spare_sound {n p rows q} (won : s.Won n) (h : s.spare n p rows = some q) :
    value (atomsGame A q.atoms) = 0 ∧ q.val A ≤ p.val A := by
  induction rows generalizing p with
  | nil =>
    cases e : s.cancels p <;> simp [spare, e] at h
    exact h ▸ ⟨cancels_sound e, Std.le_refl _⟩
  | cons t rest ih =>
    obtain ⟨row, got, h⟩ := Option.bind_eq_some_iff.1 h
    cases e : t.1.blt n && !row.2.isFirst <;> simp only [e, cond, reduceCtorEq] at h
    simp only [Bool.and_eq_true, Nat.blt_eq, Bool.not_eq_true'] at e
    have nonneg : Wins false _ := e.2 ▸ won _ e.1 _ got
    have copies (k : Nat) : 0 ≤ (k : Int) • row.1.val A := by
      induction k with
      | zero => simp
      | succ k ih => simpa [Value.add_smul] using Value.add_nonneg ih nonneg
    refine ⟨(ih h).1, Std.le_trans (ih h).2 ((Value.le_iff ?_).1 (copies t.2))⟩
    rw [val_plus, Value.neg_smul]; grind

theorem covered_sound {n p rows} (won : s.Won n) (h : (s.spare n p rows).any isNonneg) :
    0 ≤ p.val A := by
  obtain ⟨q, e, nonneg⟩ := (Option.any_eq_true ..).1 h
  have := spare_sound won e
  exact Std.le_trans ((isNonneg_iff A this.1).2 nonneg) this.2

def signed (positive : Bool) (G : Game) : Game := bif positive then G else -G

theorem changes_sound {p i positive l} (h : s.changes p i positive = some l) :
    Lists ((options p (signed positive (atomAt A i))).map
        (value · - value (signed positive (atomAt A i))))
      (l.map (val A)) := by
  obtain ⟨m, -, h⟩ := Option.bind_eq_some_iff.1 h
  cases e : m.atom.beq i <;>
    simp only [e, cond_true, cond_false, reduceCtorEq, Option.some.injEq] at h
  have same := m.same
  rw [Nat.eq_of_beq_eq_true e] at same
  have image (f : Value → Value) (x) :=
    show x ∈ (List.map value _).map f ↔ x ∈ (m.positions.map (val A)).map f by
    simp only [List.mem_map (f := f)]; exact exists_congr fun v => and_congr_left' (same v)
  subst h; intro x
  cases positive
  · have := image (value (atomAt A i) + -·) x
    simp only [List.map_map, List.mem_map, Function.comp, cond_false, signed, mem_neg, val_plus,
      val_alone, Value.neg_smul, Value.one_smul, value_neg] at this ⊢
    rw [← this]
    exact ⟨fun ⟨_, ⟨Y, h, e⟩, k⟩ => ⟨Y, h, by subst e k; rw [value_neg]; grind⟩,
      fun ⟨Y, h, k⟩ => ⟨_, ⟨Y, h, rfl⟩, by subst k; rw [value_neg]; grind⟩⟩
  · have := image (· + -value (atomAt A i)) x
    simp only [List.map_map, List.mem_map, Function.comp, cond_true, signed, val_plus,
      val_alone, Value.neg_smul, Value.one_smul] at this ⊢
    exact this

theorem answers_sound {n p reply} (won : s.Won n) (h : s.answers n p reply) : ¬ p.val A ≤ 0 := by
  intro bad
  cases reply <;> obtain ⟨q, e, h⟩ := (Option.any_eq_true ..).1 h
  case stay =>
    have ⟨bare, below⟩ := spare_sound won e
    have turned : value (atomsGame A (zero.plus (-1) q).atoms) = 0 := by
      have := val_plus A zero (-1) ⟨0, 0, 0, q.atoms⟩
      simp only [val_def, plus, zero, bare] at this ⊢
      rw [show (bif (-1 : Int) % 2 == 0 then 0 else 0 ^^^ 0 : Nat) = 0 from rfl, nim_zero] at this
      simpa [atomsGame, num_zero] using this
    have := (isNonneg_iff A turned).1
      ((Value.le_iff (by simp [Value.neg_smul]; grind)).1 (Std.le_trans below bad))
    simp [this] at h
  case play i positive k rows =>
    obtain ⟨l, listed, got⟩ := Option.bind_eq_some_iff.1 e
    obtain ⟨X, option, change⟩ := List.mem_map.1
      ((changes_sound listed _).2 (List.mem_map_of_mem (List.mem_of_getElem? got)))
    have := Std.le_trans bad (covered_sound won h)
    exact left_lf option (value_le.1 ((Value.le_iff (by simp [← change]; grind)).1 this))

theorem answersAll_sound {n p l replies} (won : s.Won n) (h : s.answersAll n p l replies) :
    ∀ change ∈ l, ¬ p.val A + change.val A ≤ 0 := by
  fun_induction answersAll s n p l replies <;> simp only [Bool.and_eq_true, reduceCtorEq] at h
  · nofun
  next ih => exact List.forall_mem_cons.2 ⟨by simpa using answers_sound won h.1, ih h.2⟩

variable (A) in
/-- Each of Right's moves in the game makes one of these changes. -/
def Makes (G : Game) (l : List Position) : Prop :=
  ∀ X ∈ right G, ∃ q ∈ l, value X = value G + q.val A

theorem Makes.add {G H l m} (g : Makes A G l) (h : Makes A H m) : Makes A (G + H) (l ++ m) := by
  refine forall_add.2 ⟨fun X option => ?_, fun X option => ?_⟩
  · have ⟨q, mem, e⟩ := g X option
    exact ⟨q, by simp [mem], by simp only [value_add, e]; grind⟩
  · have ⟨q, mem, e⟩ := h X option
    exact ⟨q, by simp [mem], by simp only [value_add, e]; grind⟩

theorem Makes.smul {G l} {k : Int} (h : k ≠ 0 → Makes A (signed (0 < k) G) l) :
    Makes A (k • G) l := by
  intro X move
  rcases mem_smul.1 move with ⟨sign, Y, option, rfl⟩ | ⟨sign, Y, option, rfl⟩ <;>
    have h := h (by omega)
  · rw [decide_eq_true (by omega : 0 < k)] at h
    have ⟨q, mem, e⟩ := h Y option
    exact ⟨q, mem, by simp [e, signed, Int.sub_eq_add_neg, Value.add_smul, Value.neg_smul]; grind⟩
  · rw [decide_eq_false (by omega : ¬ 0 < k)] at h
    have ⟨q, mem, e⟩ := h _ (mem_neg.2 ⟨Y, option, rfl⟩)
    exact ⟨q, mem, by rw [value_add, e]; simp [signed, Value.add_smul]; grind⟩

theorem makes_atoms {atoms l} (h : s.atomChanges atoms = some l) :
    Makes A (atomsGame A atoms) l := by
  induction atoms generalizing l with
  | nil => exact fun _ h => absurd h mem_zero
  | cons t rest ih =>
    obtain ⟨_, listed, h⟩ := Option.bind_eq_some_iff.1 h
    obtain ⟨_, others, rfl⟩ := Option.map_eq_some_iff.1 h
    refine .add (.smul fun _ X option => ?_) (ih others)
    obtain ⟨q, mem, e⟩ := List.mem_map.1 ((changes_sound listed _).1 (List.mem_map_of_mem option))
    exact ⟨q, mem, by rw [e]; grind⟩

theorem makes_ups (n : Int) : Makes A (n • up) (upChanges n) := .smul fun _ => by
  by_cases h : 0 < n
  · simp [Makes, signed, upChanges, h, val_def, atomsGame, num_zero, Value.neg_smul]
    intro X option; rw [List.mem_singleton.1 (mem_right_form.1 option)]; grind
  · simp only [Makes, signed, upChanges, h, show n < 0 by omega, decide_false, cond, forall_neg]
    intro X option; rw [List.mem_singleton.1 (mem_left_form.1 option)]
    exact ⟨_, List.mem_singleton.2 rfl,
      by rw [val_def, nim_zero]; simp [atomsGame, num_zero]; grind⟩

theorem makes_nim (m : Nat) : Makes A (nim m) (nimChanges m) := fun X option => by
  obtain ⟨k, ⟨nonneg, _⟩, rfl⟩ := mem_nim.1 option
  obtain ⟨k, rfl⟩ := Int.eq_ofNat_of_zero_le nonneg
  refine ⟨_, List.mem_map_of_mem (List.mem_range.2 (by omega : k < m)), ?_⟩
  rw [val_def, value_nim_xor]; conv => rhs; arg 1; rw [← neg_value_nim]
  simp [atomsGame, num_zero]; grind

theorem makes_number (x) : Makes A (num x) (numberChanges x) := fun X option => by
  obtain ⟨h, rfl⟩ := mem_right_num.1 option
  refine ⟨⟨step x, 0, 0, []⟩, by simp [numberChanges, h], ?_⟩
  rw [val_def, nim_zero, value_num_add]; simp [atomsGame]

theorem checks_sound {n p reason} (won : s.Won n) (h : s.checks n p reason) :
    Wins reason.isFirst (p.val A) := by
  cases reason
  case covered => exact covered_sound won h
  case first => exact answers_sound won h
  obtain ⟨l, listed, h⟩ := (Option.any_eq_true ..).1 h
  refine (le_def 0 (p.game A)).2 ⟨by simp, fun X option => ?_⟩
  have ⟨q, mem, e⟩ :=
    (makes_atoms listed).add ((makes_ups _).add ((makes_nim _).add (makes_number _))) X option
  exact fun bad => answersAll_sound won h q mem (by rw [← value_le, e] at bad; exact bad)

theorem start (s : Strategy A) : s.Won 0 := nofun

/-- Large strategies are checked a few rows at a time. -/
theorem extend (n k : Nat) (won : s.Won n)
    (ok : (List.range' n k).all fun i => (s.rows.get i).all fun row => s.checks i row.1 row.2) :
    s.Won (n + k) := by
  induction k with
  | zero => exact won
  | succ k ih =>
    simp only [List.range'_concat, List.all_append, Bool.and_eq_true] at ok
    intro i below row got
    by_cases h : i = n + k
    · subst h; exact checks_sound (ih ok.1) (by simpa [got] using ok.2)
    · exact ih ok.1 i (by omega) row got

def isSame (s : Strategy A) (p q : Position) : Bool :=
  let gap := p.plus (-1) q
  s.cancels gap && gap.number = 0 && gap.ups = 0 && gap.nimber = 0

theorem isSame_sound {p q} (h : s.isSame p q) : p.val A = q.val A := by
  simp only [isSame, Bool.and_eq_true, decide_eq_true_eq] at h
  obtain ⟨⟨⟨cancels, number⟩, ups⟩, nimber⟩ := h
  have gap := val_def A (p.plus (-1) q)
  rw [cancels_sound cancels, number, ups, nimber, nim_zero] at gap
  exact Lean.Grind.AddCommGroup.sub_eq_zero_iff.1
    (show p.val A + -q.val A = 0 by simpa [num_zero, Value.neg_smul] using gap)

/-- Whether the position is that of row `i`, with the same player to move. -/
def isRow (s : Strategy A) (n i : Nat) (first : Bool) (p : Position) : Bool :=
  (s.rows.get i).any fun row => i.blt n && row.2.isFirst == first && s.isSame p row.1

theorem wins {n i first G} (won : s.Won n) (g : Reading A G) (h : s.isRow n i first g.position) :
    Wins first (value G) := by
  obtain ⟨row, got, h⟩ := (Option.any_eq_true ..).1 h
  simp only [Bool.and_eq_true, Nat.blt_eq, beq_iff_eq] at h
  obtain ⟨⟨below, rfl⟩, same⟩ := h
  rw [g.same, isSame_sound same]; exact won i below row got

theorem second {n G} (won : s.Won n) (i) (g : Reading A G) (h : s.isRow n i false g.position) :
    num 0 ≤ G := num_zero ▸ wins won g h

theorem first {n G} (won : s.Won n) (i) (g : Reading A G) (h : s.isRow n i true g.position) :
    ¬ G ≤ num 0 := num_zero ▸ wins won g h

/-- Games that read as the same position are equal. -/
theorem same (s : Strategy A) {G H} (g : Reading A G) (h : Reading A H)
    (e : s.isSame g.position h.position) : G ≈ H := by
  rw [← value_eq, g.same, h.same, isSame_sound e]

end Strategy
end

/-! To compare two games, play their difference. -/

theorem By.difference {G H : Game} (h : num 0 ≤ H + -G) : G ≤ H :=
  (Value.sub_nonneg (a := value G) (b := value H)).1 (value_le.2 (num_zero ▸ h))

theorem By.not_difference {G H : Game} (h : ¬ G + -H ≤ num 0) : ¬ G ≤ H := fun le =>
  h (num_zero ▸ le_trans ((add_le_add_right _).2 le) (add_neg_cancel H).1)

theorem By.equal_second {G H : Game} (e : G ≈ H) (h : num 0 ≤ H) : num 0 ≤ G := le_trans h e.2
theorem By.equal_first {G H : Game} (e : G ≈ H) (h : ¬ H ≤ num 0) : ¬ G ≤ num 0 :=
  fun le => h (le_trans e.2 le)

end Cgt
