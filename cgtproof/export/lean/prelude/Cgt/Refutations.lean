import Cgt.Definitions
/-! The steps of a proof by cases. -/
namespace Cgt
namespace By
variable {p q c : Prop}

theorem contradiction (h : ¬ p → False) : p := Classical.byContradiction h
theorem cases (h : p ∨ q) (l : p → False) (r : ¬ p → q → False) : False := r l (h.resolve_left l)
theorem not_not (h : ¬ ¬ p) : p := Classical.byContradiction h
theorem imp (h : p → q) : ¬ p ∨ q := by grind
theorem iff (h : p ↔ q) : (¬ p ∨ q) ∧ (¬ q ∨ p) := by grind
theorem choice (h : If c then p else q) : (¬ c ∨ p) ∧ (c ∨ q) := by grind [choose]
theorem not_and (h : ¬ (p ∧ q)) : ¬ p ∨ ¬ q := by grind
theorem not_or (h : ¬ (p ∨ q)) : ¬ p ∧ ¬ q := by grind
theorem not_imp (h : ¬ (p → q)) : p ∧ ¬ q := by grind
theorem not_iff (h : ¬ (p ↔ q)) : p ∧ ¬ q ∨ ¬ p ∧ q := by grind
theorem not_choice (h : ¬ (If c then p else q)) : c ∧ ¬ p ∨ ¬ c ∧ ¬ q := by grind [choose]
theorem not_eq [LE α] [LT α] [Std.IsLinearOrder α] [Std.LawfulOrderLT α] {a b : α} (h : ¬ a = b) :
    a < b ∨ b < a := by grind

theorem mp (h : p) (e : p ↔ q) : q := e.1 h
theorem both (yes : c → p) (no : ¬ c → q) : If c then p else q := by grind [choose]

theorem forall_at (P : α → Prop) (x) (h : ∀ x, P x) : P x := h x
theorem exists_at (P : α → Prop) (x) (h : P x) : ∃ x, P x := ⟨x, h⟩

/-! A witness is named once, whether or not there is one. -/

theorem witness [Nonempty α] (P : α → Prop) (h : ∀ x, ((∃ y, P y) → P x) → q) : q :=
  h (Classical.epsilon P) Classical.epsilon_spec
theorem exception [Nonempty α] (P : α → Prop) (h : ∀ x, (P x → ∀ y, P y) → q) : q :=
  witness (¬ P ·) fun x e => h x (by grind)

end By
end Cgt
