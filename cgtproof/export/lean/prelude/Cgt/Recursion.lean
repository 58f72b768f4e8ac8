import Cgt.Definitions
/-! Induction and recursion on a measure: a list of integers that falls in dictionary order. -/
namespace Cgt

/-- The measure falls, at a place where it was not negative. -/
def Falls : List Int → List Int → Prop
  | old :: before, new :: after => 0 ≤ old ∧ new < old ∨ new = old ∧ Falls before after
  | _, _ => False

/-- The induction hypothesis, for measures of length `n`. -/
def Below (P : List Int → Prop) (n : Nat) (m : List Int) : Prop :=
  ∀ k, k.length = n → Falls m k → P k

theorem Below.at {P n m k} (e : k = m) (h : Below P n m) : Below P n k := e ▸ h

theorem Falls.induction {P : List Int → Prop} (n : Nat)
    (step : ∀ m, m.length = n → Below P n m → P m) :
    ∀ m, m.length = n → P m := by
  induction n generalizing P with
  | zero =>
    exact fun m h => step m h (by rw [List.eq_nil_of_length_eq_zero h]; exact fun _ _ => False.elim)
  | succ n ih =>
    suffices ∀ a m, m.length = n → P (a :: m) from
      fun | a :: m, h => this a m (Nat.succ.inj h)
    intro a
    induction e : (a + 1).toNat using Nat.strongRecOn generalizing a with | _ _ lower =>
    refine ih fun m h same => step _ (by simp [h]) ?_
    rintro (_ | ⟨b, k⟩) length (⟨_, _⟩ | ⟨rfl, falls⟩)
    · exact lower _ (by omega) b rfl k (by simpa using length)
    · exact same k (by simpa using length) falls

theorem descent {P : ι → Prop} (measure : ι → List Int)
    (step : ∀ i, (∀ j, Falls (measure i) (measure j) → P j) → P i) (n : Nat)
    (length : ∀ i, (measure i).length = n) (i : ι) : P i :=
  Falls.induction (P := fun m => ∀ i, measure i = m → P i) n
    (fun _ _ ih i e => step i fun j falls => ih _ (length j) (e ▸ falls) j rfl) _ (length i) i rfl

/-- A recursion has a solution if its body looks only at calls where the measure falls. -/
theorem has_solution [Nonempty β] (F : (ι → β) → ι → β) (measure : ι → List Int) (n : Nat)
    (length : ∀ i, (measure i).length = n)
    (looks : ∀ f g i, (∀ j, Falls (measure i) (measure j) → f j = g j) → F f i = F g i) :
    ∃ f, f = F f := by
  have wf : WellFounded fun j i => Falls (measure i) (measure j) :=
    ⟨descent measure (fun i ih => ⟨i, ih⟩) n length⟩
  open Classical in
  refine ⟨wf.fix fun i f => F (fun j => if h : _ then f j h else ofNonempty) i, funext fun i => ?_⟩
  rw [wf.fix_eq]; exact looks _ _ i fun j h => dif_pos h

/-- `put` and `get` turn a function of a tuple into one of several arguments, and back. -/
theorem By.recursion [Nonempty α] [Nonempty β] (F : α → α) (get : α → ι → β) (put : (ι → β) → α)
    (put_get : ∀ f, put (get f) = f) (get_put : ∀ f, get (put f) = f)
    (measure : ι → List Int) (n : Nat) (length : ∀ i, (measure i).length = n)
    (looks : ∀ f g i, (∀ j, Falls (measure i) (measure j) → get f j = get g j) →
      get (F f) i = get (F g) i) : recursive F = F (recursive F) := by
  obtain ⟨f, e⟩ := has_solution (fun f => get (F (put f))) measure n length
    fun f g i h => looks _ _ i (by simpa only [get_put] using h)
  exact Classical.epsilon_spec (p := fun f => f = F f) ⟨put f, (congrArg put e).trans (put_get _)⟩

/-! Two bodies agree if their parts do, each given the conditions to its left. -/
namespace By
variable {c c' p q : Prop}

theorem choose_congr {a a' b b' : α} (h : c = c') (yes : c → a = a') (no : ¬ c → b = b') :
    (If c then a else b) = (If c' then a' else b') := by grind [choose]
theorem when_congr {l m} (h : c = c') (k : c → l = m) : when c l = when c' m :=
  choose_congr h k fun _ => rfl
theorem and_congr (h : c = c') (k : c → p = q) : (c ∧ p) = (c' ∧ q) := by grind
theorem or_congr (h : c = c') (k : ¬ c → p = q) : (c ∨ p) = (c' ∨ q) := by grind
theorem imp_congr (h : c = c') (k : c → p = q) : (c → p) = (c' → q) := by grind

theorem forall_congr {P Q : α → Prop} (h : ∀ x, P x = Q x) : (∀ x, P x) = ∀ x, Q x := by
  simp only [h]
theorem exists_congr {P Q : α → Prop} (h : ∀ x, P x = Q x) : (∃ x, P x) = ∃ x, Q x := by
  simp only [h]

theorem forall_mem_congr {D E : List α} {P Q : α → Prop} (h : D = E) (k : ∀ x ∈ D, P x = Q x) :
    (∀ x ∈ D, P x) = ∀ x ∈ E, Q x := forall_congr fun x => imp_congr (h ▸ rfl) (k x)
theorem exists_mem_congr {D E : List α} {P Q : α → Prop} (h : D = E) (k : ∀ x ∈ D, P x = Q x) :
    (∃ x ∈ D, P x) = ∃ x ∈ E, Q x := exists_congr fun x => and_congr (h ▸ rfl) (k x)

theorem each_congr {D E : List α} {f g} (h : D = E) (k : ∀ x ∈ D, f x = g x) :
    each D f = each E g := by
  subst h; simp only [each, List.flatMap_def, List.map_congr_left k]

end By
end Cgt
