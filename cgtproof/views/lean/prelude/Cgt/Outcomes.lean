import Cgt.Numbers
/-! Who wins, and the rules that restate the definitions of order, identity and multiples. -/
namespace Cgt

theorem Rule.order (G : Game) (H : Game) :
    G ≤ H ↔ (∀ X ∈ left G, ¬ H ≤ X) ∧ (∀ X ∈ right H, ¬ X ≤ G) := sorry

theorem Rule.identity (G : Game) (H : Game) :
    G = H ↔ (∀ X ∈ left G, ∃ X' ∈ left H, X = X') ∧ (∀ X ∈ left H, ∃ X' ∈ left G, X = X') ∧ (∀ X ∈
    right G, ∃ X' ∈ right H, X = X') ∧ (∀ X ∈ right H, ∃ X' ∈ right G, X = X') := sorry

theorem Rule.winner (G : Game) :
    (WinsFirst .left G ↔ (∃ X ∈ left G, WinsSecond .left X)) ∧ (WinsSecond .left G ↔ (∀ X ∈ right
    G, WinsFirst .left X)) ∧ (WinsFirst .right G ↔ (∃ X ∈ right G, WinsSecond .right X)) ∧
    (WinsSecond .right G ↔ (∀ X ∈ left G, WinsFirst .right X)) := sorry

theorem Rule.copies (n : Int) (G : Game) :
    (n = 0 → n • G = num 0) ∧ (0 < n → n • G = (n - 1) • G + G) ∧ (n < 0 → n • G = (n + 1) • G -
    G) := sorry

theorem Rule.outcome (G : Game) :
    (WinsSecond .left G ↔ num 0 ≤ G) ∧ (WinsSecond .right G ↔ G ≤ num 0) ∧ (WinsFirst .left G ↔ ¬
    G ≤ num 0) ∧ (WinsFirst .right G ↔ ¬ num 0 ≤ G) := sorry

end Cgt
