import Cgt.Canonical
import Cgt.Lists
import Cgt.Stops
/-! Least and greatest numbers, minimal excludants and sums of what a side lists. -/
namespace Cgt
variable {l m : List Game} {xs : List Dyadic}

theorem LS_num (x) : LS (num x) = x := stop_of_equiv _ (equiv_of_eq rfl)

theorem minimum_spec (l) : (∀ X ∈ l, minimum l ≤ LS X) ∧
    ((∃ X ∈ l, minimum l = LS X) ∨ (∀ X ∈ l, False) ∧ minimum l = 0) := by
  unfold minimum
  induction l with
  | nil => simp
  | cons G l ih => cases l <;> simp_all [List.min?_cons] <;> grind [min_def]

theorem maximum_spec (l) : (∀ X ∈ l, LS X ≤ maximum l) ∧
    ((∃ X ∈ l, maximum l = LS X) ∨ (∀ X ∈ l, False) ∧ maximum l = 0) := by
  unfold maximum
  induction l with
  | nil => simp
  | cons G l ih => cases l <;> simp_all [List.max?_cons] <;> grind [max_def]

/-! ## Sides with variables -/

/-- `all` and `some` say that a claim holds of all the numbers listed, and of some. -/
def Listed (l : List Game) (all some : (Dyadic → Prop) → Prop) : Prop :=
  ∀ P, (all P ↔ ∀ X ∈ l, P (LS X)) ∧ (some P ↔ ∃ X ∈ l, P (LS X))

namespace Listed
variable {all some all' some' : (Dyadic → Prop) → Prop}

theorem nil : Listed [] (fun _ => True) fun _ => False := by simp [Listed]
theorem one (x) : Listed [num x] (· x) (· x) := by simp [Listed, LS_num]

theorem append (h : Listed l all some) (k : Listed m all' some') :
    Listed (l ++ m) (fun P => all P ∧ all' P) fun P => some P ∨ some' P := fun P => by
  simp only [h P, k P, List.mem_append]; grind

theorem when (c) (h : Listed l all some) :
    Listed (when c l) (c → all ·) (c ∧ some ·) := fun P => by
  simp only [h P, mem_when]; grind

theorem each (D : List α) {f} {all some : α → _} (h : ∀ k, Listed (f k) (all k) (some k)) :
    Listed (each D f) (∀ k ∈ D, all k ·) (∃ k ∈ D, some k ·) := fun P => by
  simp only [h _ P, mem_each]; grind

theorem minimum (h : Listed l all some) : all (minimum l ≤ ·) ∧
    (some (minimum l = ·) ∨ all (fun _ => False) ∧ minimum l = 0) := by
  simpa only [h _] using minimum_spec l

theorem maximum (h : Listed l all some) : all (· ≤ maximum l) ∧
    (some (maximum l = ·) ∨ all (fun _ => False) ∧ maximum l = 0) := by
  simpa only [h _] using maximum_spec l

end Listed

/-! ## Closed sides -/

/-- Lists with the same members, equally often. -/
abbrev Counts (l m : List α) : Prop := l.Perm m

namespace Counts
variable {l l' m m' : List α}

theorem refl (l : List α) : Counts l l := List.Perm.refl l
theorem trans (h : Counts l m) (k : Counts m m') : Counts l m' := List.Perm.trans h k
theorem of_eq (h : l = m) : Counts l m := h ▸ refl l
theorem append (h : Counts l m) (k : Counts l' m') : Counts (l ++ l') (m ++ m') :=
  List.Perm.append h k
theorem each (f : α → List Game) {n} (h : Counts l m) (k : Counts (m.flatMap f) n) :
    Counts (each l f) n := trans (List.Perm.flatMap_right f h) k

def Distinct : List α → Prop
  | [] => True
  | a :: l => Lists.joined And True (¬ a = ·) l ∧ Distinct l

theorem distinct (nodup : l.Nodup) (m)
    (h : (∀ x ∈ l, ∃ y ∈ m, x = y) ∧ (∀ x ∈ m, x ∈ l) ∧ Distinct m) : Counts l m := by
  refine (List.perm_ext_iff_of_nodup nodup ?_).2 (by grind)
  have := h.2.2
  clear h
  induction m with
  | nil => exact .nil
  | cons a m ih => exact .cons ((Lists.all _ (.refl m)).2 this.1) (ih this.2)

end Counts

namespace Value

theorem minimum (xs) (h : Lists l (xs.map num))
    (check : (∀ y ∈ xs, x ≤ y) ∧ (x ∈ xs ∨ xs = [] ∧ x = 0)) : minimum l = x := by
  have := minimum_spec l
  simp only [h _, List.forall_mem_map, LS_num] at this
  simp only [List.mem_map] at this
  grind [LS_num]

theorem maximum (xs) (h : Lists l (xs.map num))
    (check : (∀ y ∈ xs, y ≤ x) ∧ (x ∈ xs ∨ xs = [] ∧ x = 0)) : maximum l = x := by
  have := maximum_spec l
  simp only [h _, List.forall_mem_map, LS_num] at this
  simp only [List.mem_map] at this
  grind [LS_num]

theorem mex {n : Int} (xs : List Dyadic) (h : Lists l (xs.map num))
    (check : 0 ≤ n ∧ (n : Dyadic) ∉ xs ∧ ∀ k ∈ range 0 (n - 1), (k : Dyadic) ∈ xs) :
    mex l = n := by
  have mem x : num x ∈ l ↔ x ∈ xs := by simp [h _, num_inj]
  have spec : 0 ≤ Cgt.mex l ∧ num (Cgt.mex l) ∉ l ∧ ∀ k : Int, 0 ≤ k → k < Cgt.mex l → num k ∈ l :=
    Classical.epsilon_spec (p := fun n : Int => 0 ≤ n ∧ num n ∉ l ∧ ∀ k : Int, _ → k < n → _)
      ⟨n, by simpa [mem, Int.le_sub_one_iff] using check⟩
  simp only [mem, Cgt.mem_range] at spec check
  have := spec.2.2 n; have := check.2.2 (Cgt.mex l); grind

theorem summation (xs : List Dyadic) (h : Counts l (xs.map num)) (check : xs.sum = x) :
    summation l = x := by
  have same : (l.map LS).Perm xs := by simpa [Function.comp_def, LS_num] using h.map LS
  exact check ▸ same.foldr_eq' (by grind) 0

theorem total (h : Counts l (G :: m)) : total l = m.foldl (· + ·) G := by
  refine (List.Perm.foldr_eq' h (fun _ _ _ _ _ => by ac_rfl) 0).trans ?_
  clear h
  induction m generalizing G with
  | nil => exact add_zero G
  | cons H m ih => exact (add_assoc G H _).symm.trans ih

theorem no_total (h : Counts l []) : Cgt.total l = num 0 := by rw [h.eq_nil, num_zero]; rfl

end Value
end Cgt
