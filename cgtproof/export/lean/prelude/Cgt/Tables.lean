import Cgt.Birthdays
import Cgt.Numbers
/-!
A row of a table is the sum of three games: its atoms that hold calls, its other atoms, and its
number. A move lowers the formal birthday of one of them, which is what the induction is on.
-/
namespace Cgt.Table
variable (A B C : Game)

/-- `P` holds after each move. It is told the option, the summand, and the position. -/
def Moves (p : Player) (P : Game → Game → Game → Prop) : Prop :=
  (∀ X ∈ options p A, P X A (X + B + C)) ∧
  (∀ X ∈ options p B, P X B (A + X + C)) ∧
  ∀ X ∈ options p C, P X C (A + B + X)

theorem second
    (h : Moves A B C .right fun X Y G => formalBirthday X < formalBirthday Y → ¬ G ≤ num 0) :
    num 0 ≤ A + B + C := by
  simp +contextual only [Moves, formalBirthday_lt (p := .right), true_imp_iff] at h
  exact (le_def _ _).2 ⟨by simp [num_zero], by simpa only [forall_add, and_assoc] using h⟩

theorem first (h : A + B + C ≤ num 0) :
    Moves A B C .left fun X Y G => ¬ (formalBirthday X < formalBirthday Y → num 0 ≤ G) := by
  simp +contextual only [Moves, formalBirthday_lt (p := .left), true_imp_iff]
  simpa only [forall_add, and_assoc] using ((le_def _ _).1 h).1

/-- The game that counts a call's unfoldings is born after the one for its body. -/
theorem unfolds (k : Int) (G rest : Game) (h : ¬ k = 0) :
    formalBirthday (k • G + rest) < formalBirthday (k • ⟪G | ⟫ + rest) := by
  simp only [formalBirthday_add, formalBirthday_smul, Int.add_lt_add_iff_right]
  exact Int.mul_lt_mul_of_pos_left (formalBirthday_lt (p := .left) (by simp)) (by omega)

end Cgt.Table
