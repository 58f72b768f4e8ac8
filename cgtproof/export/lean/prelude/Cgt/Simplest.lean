import Cgt.Birthdays
import Cgt.Numbers
/-! The simplest number in an interval. -/
namespace Cgt
variable {a b x y : Dyadic}

theorem left_num_below {X} (h : X ∈ left (num x)) : ∃ y, y < x ∧ X = num y :=
  ⟨_, sub_step_lt x, (mem_left_num.1 h).2⟩

theorem right_num_above {X} (h : X ∈ right (num x)) : ∃ y, x < y ∧ X = num y :=
  ⟨_, lt_add_step x, (mem_right_num.1 h).2⟩

/-- A number is born before all others that lie between its options. -/
theorem born_first_between_options (lower : ∀ X ∈ left (num x), ¬ num y ≤ X)
    (upper : ∀ X ∈ right (num x), ¬ X ≤ num y) :
    x = y ∨ formalBirthday (num x) < formalBirthday (num y) := by
  induction e : num y using ind generalizing y with | _ G ih =>
  subst e
  refine Classical.or_iff_not_imp_right.2 fun early => ?_
  have none {p z} (h : num z ∈ options p (num y)) (l : ∀ X ∈ left (num x), ¬ num z ≤ X)
      (r : ∀ X ∈ right (num x), ¬ X ≤ num z) : False := by
    have := formalBirthday_lt h
    obtain rfl | _ := ih p _ h l r rfl <;> omega
  refine Dyadic.le_antisymm (num_le_num.1 ?_) (num_le_num.1 ?_)
  · refine (le_def _ _).2 ⟨lower, fun Z h le => ?_⟩
    obtain ⟨z, lt, rfl⟩ := right_num_above h
    exact none h (fun X k bad => lower X k (le_trans (num_le_num.2 (Std.le_of_lt lt)) bad))
      fun X k bad => right_gf k (le_trans bad le)
  · refine (le_def _ _).2 ⟨fun Z h le => ?_, upper⟩
    obtain ⟨z, lt, rfl⟩ := left_num_below h
    exact none h (fun X k bad => left_lf k (le_trans le bad))
      fun X k bad => upper X k (le_trans bad (num_le_num.2 (Std.le_of_lt lt)))

theorem exists_midpoint (a b : Dyadic) : ∃ x, x + x = a + b :=
  have half : pow2 (-1) + pow2 (-1) = 1 := by decide +kernel
  ⟨(a + b) * pow2 (-1), by rw [← Dyadic.mul_add, half, Dyadic.mul_one]⟩

/-- A nonempty set of numbers has a member that none is born before. -/
theorem exists_born_first {P : Dyadic → Prop} (h : P x) :
    ∃ x, P x ∧ ∀ y, P y → formalBirthday (num x) ≤ formalBirthday (num y) := by
  induction e : num x using birthday_ind generalizing x with | _ G ih =>
  subst e
  exact Classical.byContradiction fun none =>
    none ⟨x, h, fun y k => Int.not_lt.1 fun lt => none (ih _ lt k rfl)⟩

/-- `simplest a b` lies between `a` and `b`, and no number there is born earlier. -/
theorem simplest_spec (h : a < b) : a < simplest a b ∧ simplest a b < b ∧
    ∀ y, a < y → y < b → formalBirthday (num (simplest a b)) ≤ formalBirthday (num y) := by
  have ⟨m, _⟩ := exists_midpoint a b
  have ⟨x, inside, first⟩ := exists_born_first (P := fun x => a < x ∧ x < b) (x := m) (by grind)
  rw [simplest, choose_neg (Dyadic.not_lt.2 h)]
  exact Classical.epsilon_spec (p := fun x => a < x ∧ x < b ∧
    ∀ y, a < y → y < b → formalBirthday (num x) ≤ formalBirthday (num y))
    ⟨x, inside.1, inside.2, fun y l r => first y ⟨l, r⟩⟩

/-- The simplest number is the one that lies in the interval while its options do not. -/
theorem eq_simplest_iff (h : a < b) : x = simplest a b ↔
    a < x ∧ x < b ∧ (∀ X ∈ left (num x), X ≤ num a) ∧ ∀ X ∈ right (num x), num b ≤ X := by
  have ⟨above, below, first⟩ := simplest_spec h
  constructor
  · rintro rfl
    have outside {p y} (k : num y ∈ options p (num (simplest a b))) (l : a < y) (r : y < b) :=
      Int.not_le.2 (formalBirthday_lt k) (first y l r)
    refine ⟨above, below, fun X k => ?_, fun X k => ?_⟩
    · obtain ⟨y, lt, rfl⟩ := left_num_below k
      exact num_le_num.2 (Dyadic.not_le.1 (outside k · (Std.lt_trans lt below)))
    · obtain ⟨y, lt, rfl⟩ := right_num_above k
      exact num_le_num.2 (Dyadic.not_le.1 (outside k (Std.lt_trans above lt)))
  · intro ⟨l, r, lower, upper⟩
    refine (born_first_between_options (fun X k bad => ?_) fun X k bad => ?_).resolve_right
      (Int.not_lt.2 (first x l r))
    · exact Dyadic.not_lt.2 above (num_le_num.1 (le_trans bad (lower X k)))
    · exact Dyadic.not_lt.2 below (num_le_num.1 (le_trans (upper X k) bad))

theorem Rule.simplest_empty (a b : Dyadic) : b ≤ a → Cgt.simplest a b = 0 := choose_pos

theorem Rule.simplest (a : Dyadic) (b : Dyadic) (x : Dyadic) :
    a < b → (x = simplest a b ↔ a < x ∧ x < b ∧
      (step x < 1 ∨ 0 < x → x - step x ≤ a) ∧ (step x < 1 ∨ x < 0 → b ≤ x + step x)) := by
  intro h
  simp only [eq_simplest_iff h, forall_left_num, forall_right_num, num_le_num]

end Cgt
