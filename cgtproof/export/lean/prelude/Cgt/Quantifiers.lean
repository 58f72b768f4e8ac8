import Cgt.Lists
/-! A quantifier over options, as they are written. -/
namespace Cgt
namespace Over
variable {P : Game → Prop} {l m : List Game} {p q c : Prop} {G : Game}

theorem forall_lists (h : Lists l m) (k : (∀ X ∈ m, P X) ↔ p) : (∀ X ∈ l, P X) ↔ p := by
  simpa only [h _] using k
theorem forall_nil : (∀ X ∈ [], P X) ↔ True := by simp
theorem forall_one : (∀ X ∈ [G], P X) ↔ P G := by simp
theorem forall_cons (k : (∀ X ∈ m, P X) ↔ q) : (∀ X ∈ G :: m, P X) ↔ P G ∧ q := by simp [k]
theorem forall_append (h : (∀ X ∈ l, P X) ↔ p) (k : (∀ X ∈ m, P X) ↔ q) :
    (∀ X ∈ l ++ m, P X) ↔ p ∧ q := by rw [List.forall_mem_append, h, k]
theorem forall_when (h : (∀ X ∈ l, P X) ↔ p) : (∀ X ∈ when c l, P X) ↔ c → p := by
  simp only [mem_when, ← h]; grind
theorem forall_each {D : List α} {f} {Q : α → Prop} (h : ∀ k, (∀ X ∈ f k, P X) ↔ Q k) :
    (∀ X ∈ each D f, P X) ↔ ∀ k ∈ D, Q k := by
  simp only [mem_each, ← h]; grind

theorem exists_lists (h : Lists l m) (k : (∃ X ∈ m, P X) ↔ p) : (∃ X ∈ l, P X) ↔ p := by
  simpa only [h _] using k
theorem exists_nil : (∃ X ∈ [], P X) ↔ False := by simp
theorem exists_one : (∃ X ∈ [G], P X) ↔ P G := by simp
theorem exists_cons (k : (∃ X ∈ m, P X) ↔ q) : (∃ X ∈ G :: m, P X) ↔ P G ∨ q := by simp [k]
theorem exists_append (h : (∃ X ∈ l, P X) ↔ p) (k : (∃ X ∈ m, P X) ↔ q) :
    (∃ X ∈ l ++ m, P X) ↔ p ∨ q := by simp only [List.mem_append, ← h, ← k]; grind
theorem exists_when (h : (∃ X ∈ l, P X) ↔ p) : (∃ X ∈ when c l, P X) ↔ c ∧ p := by
  simp only [mem_when, ← h]; grind
theorem exists_each {D : List α} {f} {Q : α → Prop} (h : ∀ k, (∃ X ∈ f k, P X) ↔ Q k) :
    (∃ X ∈ each D f, P X) ↔ ∃ k ∈ D, Q k := by
  simp only [mem_each, ← h]; grind

theorem forall_choice {p H} : (∀ X ∈ options p (If c then G else H), P X) ↔
    (If c then ∀ X ∈ options p G, P X else ∀ X ∈ options p H, P X) := by
  by_cases h : c <;> simp only [choose, h, if_true, if_false]

theorem exists_choice {p H} : (∃ X ∈ options p (If c then G else H), P X) ↔
    (If c then ∃ X ∈ options p G, P X else ∃ X ∈ options p H, P X) := by
  by_cases h : c <;> simp only [choose, h, if_true, if_false]

theorem choice (Q : Game → Prop) (c G H) : Q (If c then G else H) ↔ (If c then Q G else Q H) := by
  grind [choose]

end Over
end Cgt
