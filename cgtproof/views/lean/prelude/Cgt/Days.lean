import Cgt.Canonical
/-! The games born by day 2. -/
namespace Cgt

theorem mem_day_0 (X : Game) : X ∈ day 0 ↔ X ∈ [num 0] := sorry

theorem mem_day_1 (X : Game) : X ∈ day 1 ↔ X ∈ [num 0, num (-1), num 1, ⟪num 0 | num 0⟫] := sorry

theorem mem_day_2 (X : Game) : X ∈ day 2 ↔ X ∈ [num 0, num (-1), num 1, ⟪num 0 | num 0⟫, num (-2), num (-(1/2)), num (1/2), num 2, ⟪num (-1) | num (-1)⟫, ⟪num 0 | num (-1)⟫, ⟪num 1 | num (-1)⟫, ⟪num 1 | num 0⟫, ⟪num 1 | num 1⟫, ⟪num 0 | num 0, ⟪num 0 | num 0⟫⟫, ⟪num 0 | ⟪num 0 | num 0⟫⟫, ⟪num 1 | num 0, ⟪num 0 | num 0⟫⟫, ⟪num 1 | ⟪num 0 | num 0⟫⟫, ⟪num 0, ⟪num 0 | num 0⟫ | num (-1)⟫, ⟪num 0, ⟪num 0 | num 0⟫ | num 0⟫, ⟪num 0, ⟪num 0 | num 0⟫ | num 0, ⟪num 0 | num 0⟫⟫, ⟪⟪num 0 | num 0⟫ | num (-1)⟫, ⟪⟪num 0 | num 0⟫ | num 0⟫] := sorry

end Cgt
