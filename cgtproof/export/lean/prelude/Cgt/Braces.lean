import Cgt.Nimbers
/-! The built-in games, each as a form in braces. -/
namespace Cgt
namespace Form

theorem num (x) : num x = form (when (step x < 1 ∨ 0 < x) [num (x - step x)])
    (when (step x < 1 ∨ x < 0) [num (x + step x)]) :=
  eq_form (by simp [mem_left_num]) (by simp [mem_right_num])

theorem nim (n) : nim n = form (each (range 0 (n - 1)) fun k => [nim k])
    (each (range 0 (n - 1)) fun k => [nim k]) := by
  apply eq_form <;> simp [mem_nim, Int.le_sub_one_iff, eq_comm]

theorem negative (G : Game) :
    -G = form (each (right G) fun X => [-X]) (each (left G) fun X => [-X]) := by
  apply eq_form <;> simp [mem_neg, eq_comm]

theorem sum (G H : Game) : G + H =
    form (each (left G) (fun X => [X + H]) ++ each (left H) fun X => [G + X])
      (each (right G) (fun X => [X + H]) ++ each (right H) fun X => [G + X]) := by
  apply eq_form <;> simp [mem_add, eq_comm]

theorem times (n : Int) (G : Game) : n • G = form
    (when (1 ≤ n) (each (left G) fun X => [(n - 1) • G + X]) ++
      when (n ≤ -1) (each (right G) fun X => [(n + 1) • G + -X]))
    (when (1 ≤ n) (each (right G) fun X => [(n - 1) • G + X]) ++
      when (n ≤ -1) (each (left G) fun X => [(n + 1) • G + -X])) := by
  apply eq_form <;> simp [mem_smul, eq_comm]

theorem ordinal_sum (G H : Game) : ordinalSum G H =
    form (each (left G) (fun X => [X]) ++ each (left H) fun X => [ordinalSum G X])
      (each (right G) (fun X => [X]) ++ each (right H) fun X => [ordinalSum G X]) := by
  apply eq_form <;> simp [mem_ordinalSum, eq_comm]

end Form
end Cgt
