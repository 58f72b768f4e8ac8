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

/-- The calls of some functions, each with its measure. `α` is the type of their tuple. -/
structure Calls (α : Type) where
  /-- Two tuples agree on the calls with this measure. -/
  Agree : α → α → List Int → Prop
  /-- Answers each call from the tuple for its measure. -/
  glue : (List Int → α) → α
  agree_glue : ∀ F m, Agree (glue F) (F m) m
  euclid : ∀ {f g h m}, Agree f h m → Agree g h m → Agree f g m
  ext : ∀ {f g}, (∀ m, Agree f g m) → f = g

namespace Calls

def one (measure : List Int) : Calls α where
  Agree a b m := measure = m → a = b
  glue F := F measure
  agree_glue F _ := congrArg F
  euclid h k e := (h e).trans (k e).symm
  ext h := h _ rfl

def each {ι : Type} (calls : ι → Calls α) : Calls (ι → α) where
  Agree f g m := ∀ i, (calls i).Agree (f i) (g i) m
  glue F i := (calls i).glue (F · i)
  agree_glue F m i := (calls i).agree_glue (F · i) m
  euclid h k i := (calls i).euclid (h i) (k i)
  ext h := funext fun i => (calls i).ext (h · i)

def both (a : Calls α) (b : Calls β) : Calls (α × β) where
  Agree f g m := a.Agree f.1 g.1 m ∧ b.Agree f.2 g.2 m
  glue F := (a.glue (F · |>.1), b.glue (F · |>.2))
  agree_glue F m := ⟨a.agree_glue (F · |>.1) m, b.agree_glue (F · |>.2) m⟩
  euclid h k := ⟨a.euclid h.1 k.1, b.euclid h.2 k.2⟩
  ext h := Prod.ext (a.ext (h · |>.1)) (b.ext (h · |>.2))

/-- A recursion has a solution if its body looks only at calls where the measure falls. -/
theorem recursion [Nonempty α] (calls : Calls α) (n : Nat) (F : α → α)
    (looks : ∀ f g m, Below (calls.Agree f g) n m → calls.Agree (F f) (F g) m) :
    recursive F = F (recursive F) := by
  let lower k m := k.length = n ∧ Falls m k
  have reached := Falls.induction (P := Acc lower) n fun m _ ih => ⟨m, fun k h => ih k h.1 h.2⟩
  have wf : WellFounded lower := ⟨fun m => ⟨m, fun k h => reached k h.1⟩⟩
  open Classical in
  let stage := wf.fix fun m earlier =>
    F (calls.glue fun k => if h : lower k m then earlier k h else ofNonempty)
  refine Classical.epsilon_spec (p := fun f => f = F f) ⟨calls.glue stage, calls.ext fun m => ?_⟩
  refine calls.euclid (calls.agree_glue stage m) ?_
  rw [show stage m = _ from wf.fix_eq _ m]
  refine looks _ _ m fun k length falls => calls.euclid (calls.agree_glue stage k) ?_
  open Classical in
  have := calls.agree_glue (fun k => if _ : lower k m then stage k else ofNonempty) k
  rwa [dif_pos ⟨length, falls⟩] at this

end Calls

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
