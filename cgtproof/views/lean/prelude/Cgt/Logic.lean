import Cgt.Days
import Cgt.Nimbers
/-! The small steps that exported proofs are made of. -/
namespace Cgt

/-! ## Steps of a refutation -/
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

/-! ## What terms stand for -/
namespace Term

theorem choice (c : Prop) (a b : α) : c ∧ (If c then a else b) = a ∨ ¬ c ∧ (If c then a else b) = b := by
  grind [choose]

theorem max_int (a b : Int) : max a b = (If a ≤ b then b else a) := by grind [choose]
theorem min_int (a b : Int) : min a b = (If a ≤ b then a else b) := by grind [choose]
theorem max_number (a b : Dyadic) : max a b = (If a ≤ b then b else a) := rfl
theorem min_number (a b : Dyadic) : min a b = (If a ≤ b then a else b) := rfl

theorem div_int (a c : Int) (h : 0 < c) : c * (a / c) ≤ a ∧ a < c * (a / c) + c :=
  ⟨Int.mul_ediv_self_le (by omega), Int.lt_mul_ediv_self_add h⟩

theorem mod_int (a c : Int) : a % c = a - c * (a / c) := Int.emod_def a c

theorem pow2_split {i j c k} (h : i = j + c) (e : pow2 c = k) : pow2 i = k * pow2 j := by
  rw [h, pow2_add, e, Dyadic.mul_comm]

theorem pow2_merge {i j k} (h : i + j = k) : pow2 i * pow2 j = pow2 k := by rw [← h, pow2_add]
theorem pow2_zero : pow2 0 = 1 := by decide +kernel

/-- Multiplies polynomials out, given how their powers of two merge. -/
macro "multiply_out" : tactic => `(tactic| (
  (try simp only [coe_add, coe_sub, coe_mul, coe_neg, show ∀ n, ((OfNat.ofNat n : Int) : Dyadic) = OfNat.ofNat n from fun _ => rfl])
  all_goals grind only))

theorem mem_range (k a b : Int) : k ∈ range a b ↔ a ≤ k ∧ k ≤ b := Cgt.mem_range
theorem mem_iff (x : α) (l : List α) : x ∈ l ↔ ∃ y ∈ l, x = y := by simp

theorem if_pos {c : Prop} (a b : α) (h : c) : (If c then a else b) = a := choose_pos h
theorem if_neg {c : Prop} (a b : α) (h : ¬ c) : (If c then a else b) = b := choose_neg h
theorem when_pos {c : Prop} (l) (h : c) : when c l = l := choose_pos h
theorem when_neg {c : Prop} (l) (h : ¬ c) : when c l = [] := choose_neg h

theorem abs_int (x : Int) : x ≤ abs x ∧ -x ≤ abs x ∧ (abs x ≤ x ∨ abs x ≤ -x) := by unfold abs; omega
theorem abs_number (x : Dyadic) : x ≤ abs x ∧ -x ≤ abs x ∧ (abs x ≤ x ∨ abs x ≤ -x) := by
  rw [abs, max_number]; grind [choose]
theorem comm (G H : Game) : G = H ↔ H = G := eq_comm
theorem one {G H : Game} (h : G = H) : [G] = [H] := h ▸ rfl
theorem append {a b c d : List Game} (h : a = b) (k : c = d) : a ++ c = b ++ d := h ▸ k ▸ rfl
theorem last {a b : List Game} (h : a = b) : a = b ++ [] := by simp [h]

end Term

/-! ## Lists with the same members -/

def Lists (l m : List α) : Prop := ∀ x, x ∈ l ↔ x ∈ m

namespace Lists
variable {l l' m m' : List α}

theorem refl (l : List α) : Lists l l := fun _ => .rfl
theorem trans (h : Lists l m) (k : Lists m m') : Lists l m' := fun x => (h x).trans (k x)
theorem of_eq (h : l = m) : Lists l m := h ▸ refl l
theorem append (h : Lists l m) (k : Lists l' m') : Lists (l ++ l') (m ++ m') := by grind [Lists]
theorem cons {a b} (h : a = b) (k : Lists l m) : Lists (a :: l) (b :: m) := by grind [Lists]

theorem each (f : α → List Game) {n} (h : Lists l m) (k : Lists (m.flatMap f) n) :
    Lists (each l f) n := by
  simp only [Lists, mem_each, List.mem_flatMap] at *; grind

theorem left {G l r} (h : G = form l r) : Lists (left G) l := fun _ => h ▸ mem_left_form
theorem right {G l r} (h : G = form l r) : Lists (right G) r := fun _ => h ▸ mem_right_form

def numberOptions (x : Dyadic) : Player → List Dyadic
  | .left => if step x < 1 ∨ 0 < x then [x - step x] else []
  | .right => if step x < 1 ∨ x < 0 then [x + step x] else []

theorem num (p x l) (h : numberOptions x p = l) : Lists (options p (num x)) (l.map num) := by
  subst h; intro X
  cases p <;> simp only [numberOptions, mem_left_num, mem_right_num] <;> split <;> simp [*]

/-- The cases of a claim, joined without a trailing `True` or `False`. -/
def joined (join : Prop → Prop → Prop) (none : Prop) (P : α → Prop) : List α → Prop
  | [] => none
  | [a] => P a
  | a :: l => join (P a) (joined join none P l)

theorem all (P : α → Prop) (h : Lists l m) : (∀ x ∈ l, P x) ↔ joined And True P m := by
  simp only [h _]; clear h; fun_induction joined And True P m <;> grind

theorem any (P : α → Prop) (h : Lists l m) : (∃ x ∈ l, P x) ↔ joined Or False P m := by
  simp only [h _]; clear h; fun_induction joined Or False P m <;> grind

end Lists

theorem Term.mem_list (x : α) (l) : x ∈ l ↔ Lists.joined Or False (x = ·) l :=
  (Term.mem_iff x l).trans (Lists.any _ (.refl l))

/-! ## The built-in games, each as a form in braces -/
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

/-! ## A quantifier over options, as they are written -/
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
