import Cgt.Forms
/-! Formal birthdays. -/
namespace Cgt

/-- A form is born on the first day after all its options. -/
theorem formalBirthday_le {G : Game} {n : Int} :
    formalBirthday G ≤ n ↔ 0 ≤ n ∧ ∀ p, ∀ X ∈ options p G, formalBirthday X < n := by
  have max_le (l : List Int) : l.foldr max 0 ≤ n ↔ 0 ≤ n ∧ ∀ k ∈ l, k ≤ n := by
    induction l with
    | nil => simp
    | cons k l ih => simp [Int.max_le, ih, and_left_comm]
  rw [formalBirthday, max_le, List.forall_mem_append, Player.forall]
  simp [Int.add_one_le_iff]

theorem formalBirthday_nonneg (G : Game) : 0 ≤ formalBirthday G :=
  (formalBirthday_le.1 (Int.le_refl _)).1

theorem formalBirthday_lt {p G X} (h : X ∈ options p G) : formalBirthday X < formalBirthday G :=
  (formalBirthday_le.1 (Int.le_refl _)).2 p X h

theorem formalBirthday_cases (G : Game) :
    formalBirthday G = 0 ∨ ∃ p, ∃ X ∈ options p G, formalBirthday X + 1 = formalBirthday G := by
  refine Classical.or_iff_not_imp_right.2 fun none => ?_
  have early p X (h : X ∈ options p G) : formalBirthday X < formalBirthday G - 1 := by
    have := formalBirthday_lt h
    have := mt (fun e => ⟨p, X, h, e⟩) none
    omega
  have := fun h => formalBirthday_le.2 ⟨h, early⟩
  have := formalBirthday_nonneg G
  omega

theorem formalBirthday_zero : formalBirthday 0 = 0 := by simpa using formalBirthday_cases 0

theorem formalBirthday_add (G H : Game) :
    formalBirthday (G + H) = formalBirthday G + formalBirthday H := by
  induction G using ind generalizing H with | _ G ig =>
  induction H using ind with | _ H ih =>
  have bound n : formalBirthday (G + H) ≤ n ↔ 0 ≤ n ∧ ∀ p,
      (∀ X ∈ options p G, formalBirthday X + formalBirthday H < n) ∧
      ∀ X ∈ options p H, formalBirthday G + formalBirthday X < n := by
    refine formalBirthday_le.trans (and_congr_right' (forall_congr' fun p => ?_))
    simp +contextual only [forall_add, ig p, ih p]
  apply Int.le_antisymm
  · exact (bound _).2 ⟨Int.add_nonneg (formalBirthday_nonneg G) (formalBirthday_nonneg H), fun p =>
      ⟨fun X h => Int.add_lt_add_right (formalBirthday_lt h) _,
        fun X h => Int.add_lt_add_left (formalBirthday_lt h) _⟩⟩
  · have ⟨_, later⟩ := (bound _).1 (Int.le_refl _)
    obtain _ | ⟨p, X, h, _⟩ := formalBirthday_cases G
    · obtain _ | ⟨p, X, h, _⟩ := formalBirthday_cases H
      · omega
      · have := (later p).2 X h; omega
    · have := (later p).1 X h; omega

theorem formalBirthday_neg (G : Game) : formalBirthday (-G) = formalBirthday G := by
  have le (G : Game) : formalBirthday (-G) ≤ formalBirthday G := by
    induction G using ind with | _ G ih =>
    exact formalBirthday_le.2 ⟨formalBirthday_nonneg G, fun p => forall_neg.2 fun X h =>
      Int.lt_of_le_of_lt (ih _ X h) (formalBirthday_lt h)⟩
  exact Int.le_antisymm (le G) (by simpa using le (-G))

theorem formalBirthday_smul (n : Int) (G : Game) :
    formalBirthday (n • G) = n.natAbs * formalBirthday G := by
  induction n using int_ind with
  | zero => simp [formalBirthday_zero]
  | succ n h ih =>
    rw [succ_smul h, formalBirthday_add, ih, show ((n + 1).natAbs : Int) = n.natAbs + 1 by omega,
      Int.add_mul, Int.one_mul]
  | pred n h ih =>
    rw [pred_smul h, formalBirthday_add, ih, show ((n - 1).natAbs : Int) = n.natAbs + 1 by omega,
      Int.add_mul, Int.one_mul, formalBirthday_neg]

theorem birthday_ind {P : Game → Prop}
    (step : ∀ G, (∀ X, formalBirthday X < formalBirthday G → P X) → P G) (G) : P G :=
  step G fun X _ => birthday_ind step X
termination_by (formalBirthday G).toNat
decreasing_by have := formalBirthday_nonneg X; omega

def sublists : List α → List (List α)
  | [] => [[]]
  | a :: l => sublists l ++ (sublists l).map (a :: ·)

theorem filter_mem_sublists (f : α → Bool) (l : List α) : l.filter f ∈ sublists l := by
  induction l with
  | nil => simp [sublists]
  | cons a l ih => cases h : f a <;> simp [sublists, h, ih]

theorem subset_of_mem_sublists {s l : List α} (h : s ∈ sublists l) : s ⊆ l := by
  induction l generalizing s with
  | nil => simp_all [sublists]
  | cons a l ih =>
    simp only [sublists, List.mem_append, List.mem_map] at h
    obtain h | ⟨t, h, rfl⟩ := h
    · exact List.subset_cons_of_subset a (ih h)
    · exact List.cons_subset_cons a (ih h)

theorem exists_sublist (l : List α) (P : α → Prop) :
    ∃ s ∈ sublists l, ∀ a, a ∈ s ↔ a ∈ l ∧ P a :=
  open Classical in ⟨_, filter_mem_sublists (P ·) l, by simp⟩

/-- Only finitely many forms are born before any day. -/
theorem finite_born_before (n : Nat) : ∃ l : List Game, ∀ G, formalBirthday G < n → G ∈ l := by
  induction n with
  | zero => exact ⟨[], fun G _ => by have := formalBirthday_nonneg G; omega⟩
  | succ n ih =>
    obtain ⟨earlier, ih⟩ := ih
    refine ⟨(sublists earlier).flatMap fun l => (sublists earlier).map (form l), fun G _ => ?_⟩
    have side p : ∃ s ∈ sublists earlier, ∀ X, X ∈ options p G ↔ X ∈ s :=
      have ⟨s, hs, mem⟩ := exists_sublist earlier (· ∈ options p G)
      ⟨s, hs, fun X => ((mem X).trans (and_iff_right_of_imp fun h =>
        ih X (by have := formalBirthday_lt h; omega))).symm⟩
    have ⟨l, hl, el⟩ := side .left
    have ⟨r, hr, er⟩ := side .right
    exact List.mem_flatMap.2 ⟨l, hl, List.mem_map.2 ⟨r, hr, (eq_form el er).symm⟩⟩

/-- Any set of forms with bounded birthdays can be listed. -/
theorem exists_list {P : Game → Prop} (n : Int) (h : ∀ G, P G → formalBirthday G ≤ n) :
    ∃ l : List Game, ∀ G, G ∈ l ↔ P G :=
  have ⟨l, all⟩ := finite_born_before (n.toNat + 1)
  have ⟨s, _, mem⟩ := exists_sublist l P
  ⟨s, fun G => (mem G).trans (and_iff_right_of_imp fun k => all G (by have := h G k; omega))⟩

theorem Rule.born_after (G : Game) :
    0 ≤ formalBirthday G ∧ (∀ X ∈ left G, formalBirthday X < formalBirthday G) ∧
    (∀ X ∈ right G, formalBirthday X < formalBirthday G) :=
  ⟨formalBirthday_nonneg G, fun _ => formalBirthday_lt, fun _ => formalBirthday_lt⟩

theorem Rule.born_next (G : Game) :
    formalBirthday G = 0 ∨ (∃ X ∈ left G, formalBirthday X + 1 = formalBirthday G) ∨
    (∃ X ∈ right G, formalBirthday X + 1 = formalBirthday G) :=
  (formalBirthday_cases G).imp_right fun | ⟨.left, h⟩ => .inl h | ⟨.right, h⟩ => .inr h

end Cgt
