import Cgt.Terms
/-! Lists with the same members. -/
namespace Cgt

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

end Cgt
