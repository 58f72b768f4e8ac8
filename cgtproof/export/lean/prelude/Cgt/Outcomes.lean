import Cgt.Numbers
/-! Who wins, and the rules that restate the definitions of order, identity and multiples. -/
namespace Cgt

theorem winsFirst_def (p : Player) (G : Game) :
    WinsFirst p G ↔ ∃ X ∈ options p G, WinsSecond p X := by
  rw [WinsFirst]; simp [WinsSecond]

theorem winsSecond_def (p : Player) (G : Game) :
    WinsSecond p G ↔ ∀ X ∈ options p.other G, WinsFirst p X := by
  rw [WinsSecond, winsFirst_def]; simp [WinsSecond]

/-- The fundamental theorem: to ask who wins is to compare with 0. -/
theorem winsFirst_iff_order (G : Game) :
    (WinsFirst .left G ↔ ¬ G ≤ 0) ∧ (WinsFirst .right G ↔ ¬ 0 ≤ G) := by
  induction G using ind with | _ G ih =>
  rw [winsFirst_def, winsFirst_def, le_def G, le_def 0]
  constructor
  · simpa [WinsSecond] using exists_congr fun X => and_congr_right fun h =>
      not_congr (ih .left X h).2
  · simpa [WinsSecond] using exists_congr fun X => and_congr_right fun h =>
      not_congr (ih .right X h).1

theorem Rule.order (G : Game) (H : Game) :
    G ≤ H ↔ (∀ X ∈ left G, ¬ H ≤ X) ∧ (∀ X ∈ right H, ¬ X ≤ G) :=
  le_def G H

theorem Rule.identity (G : Game) (H : Game) :
    G = H ↔ (∀ X ∈ left G, ∃ X' ∈ left H, X = X') ∧ (∀ X ∈ left H, ∃ X' ∈ left G, X = X') ∧
      (∀ X ∈ right G, ∃ X' ∈ right H, X = X') ∧ (∀ X ∈ right H, ∃ X' ∈ right G, X = X') := by
  simp only [exists_eq_right']
  exact ⟨by rintro rfl; simp, fun ⟨a, b, c, d⟩ =>
    ext (Player.forall.2 ⟨fun X => ⟨a X, b X⟩, fun X => ⟨c X, d X⟩⟩)⟩

theorem Rule.winner (G : Game) :
    (WinsFirst .left G ↔ (∃ X ∈ left G, WinsSecond .left X)) ∧
    (WinsSecond .left G ↔ (∀ X ∈ right G, WinsFirst .left X)) ∧
    (WinsFirst .right G ↔ (∃ X ∈ right G, WinsSecond .right X)) ∧
    (WinsSecond .right G ↔ (∀ X ∈ left G, WinsFirst .right X)) :=
  ⟨winsFirst_def _ G, winsSecond_def _ G, winsFirst_def _ G, winsSecond_def _ G⟩

theorem Rule.copies (n : Int) (G : Game) :
    (n = 0 → n • G = num 0) ∧ (0 < n → n • G = (n - 1) • G + G) ∧
    (n < 0 → n • G = (n + 1) • G - G) := by
  refine ⟨fun h => ?_, fun h => ?_, fun h => ?_⟩
  · rw [h, zero_smul, num_zero]
  · rw [← succ_smul (by omega), Int.sub_add_cancel]
  · rw [sub_def, ← pred_smul (by omega), Int.add_sub_cancel]

theorem Rule.outcome (G : Game) :
    (WinsSecond .left G ↔ num 0 ≤ G) ∧ (WinsSecond .right G ↔ G ≤ num 0) ∧
    (WinsFirst .left G ↔ ¬ G ≤ num 0) ∧ (WinsFirst .right G ↔ ¬ num 0 ≤ G) := by
  simp [WinsSecond, winsFirst_iff_order, num_zero]

end Cgt
