import Cgt.Canonical
/-! The games born by day 2, found by a computation on trees. -/
namespace Cgt

theorem mem_day_succ {G : Game} {n : Nat} :
    G ∈ day n ↔ Undominated G ∧ Irreversible G ∧ ∀ p, ∀ X ∈ options p G, X ∈ day (n - 1) := by
  simp only [mem_day, Int.le_sub_one_iff, imp_and, forall_and]
  rw [isCanonical_def, formalBirthday_le]
  simp only [Int.natCast_nonneg, true_and, and_assoc]

namespace Tree

theorem forall_game {p} {t : Tree} {P : Game → Prop} :
    (∀ X ∈ Cgt.options p t.game, P X) ↔ ∀ x ∈ t.options p, P x.game :=
  ⟨fun h x k => h _ (mem_game.2 ⟨x, k, rfl⟩),
    fun h _ k => have ⟨x, k, e⟩ := mem_game.1 k; e ▸ h x k⟩

theorem born_before {p} {t x : Tree} (h : x ∈ t.options p) :
    formalBirthday x.game < formalBirthday t.game :=
  formalBirthday_lt (mem_game.2 ⟨x, h, rfl⟩)

/-- The order of games, looking fewer than `n` moves ahead. -/
def leWithin : (n : Nat) → Tree → Tree → Bool
  | 0, _, _ => true
  | n + 1, s, t =>
    (s.options .left).all (!leWithin n t ·) && (t.options .right).all (!leWithin n · s)

theorem leWithin_iff {n : Nat} {s t : Tree}
    (h : formalBirthday s.game + formalBirthday t.game < n) :
    leWithin n s t ↔ s.game ≤ t.game := by
  induction n generalizing s t with
  | zero => have := formalBirthday_nonneg s.game; have := formalBirthday_nonneg t.game; omega
  | succ n ih =>
    rw [le_def, forall_game, forall_game]
    simp only [leWithin, Bool.and_eq_true, List.all_eq_true, Bool.not_eq_true', ← Bool.not_eq_true]
    apply and_congr <;>
      exact forall_congr' fun x => imp_congr_right fun k =>
        not_congr (ih (by have := born_before k; omega))

/-- Whether the trees are the same form, of height less than `n`. -/
def sameWithin : (n : Nat) → Tree → Tree → Bool
  | 0, _, _ => false
  | n + 1, s, t => [Player.left, .right].all fun p =>
    (s.options p).all (fun x => (t.options p).any (sameWithin n x)) &&
    (t.options p).all fun y => (s.options p).any (sameWithin n · y)

theorem same_of_sameWithin {n s t} (h : sameWithin n s t) : Same s t := by
  induction n generalizing s t with
  | zero => cases h
  | succ n ih =>
    simp only [sameWithin, Bool.and_eq_true, List.all_eq_true, List.any_eq_true] at h
    refine (same_def s t).2 fun p => ?_
    have ⟨forth, back⟩ := h p (by cases p <;> simp)
    exact ⟨fun x k => (forth x k).imp fun _ => .imp_right ih,
      fun y k => (back y k).imp fun _ => .imp_right ih⟩

/-- Whether no game in the list is less than another. -/
def antichain (n : Nat) (l : List Tree) : Bool :=
  l.all fun x => l.all fun y => !leWithin n x y || leWithin n y x

/-- Whether no option is reversible. -/
def irreversible (n : Nat) (t : Tree) : Bool :=
  (t.options .left).all (fun x => (x.options .right).all (!leWithin n · t)) &&
  (t.options .right).all fun x => (x.options .left).all (!leWithin n t ·)

/-- A tree for each canonical form born before day `n`. -/
def before : (n : Nat) → List Tree
  | 0 => []
  | n + 1 =>
    let sides := (sublists (before n)).filter (antichain (2 * n))
    (sides.flatMap fun l => sides.map (node l)).filter (irreversible (2 * n))

section
variable {n : Nat} {t : Tree} (h : ∀ p, ∀ x ∈ t.options p, x.game ∈ day (n - 1))
include h

theorem antichain_iff : (∀ p, antichain (2 * n) (t.options p)) ↔ Undominated t.game := by
  simp only [Undominated, forall_game, antichain, List.all_eq_true]
  refine forall_congr' fun p => forall_congr' fun x => imp_congr_right fun hx =>
    forall_congr' fun y => imp_congr_right fun hy => ?_
  have ⟨cx, _⟩ := mem_day.1 (h p x hx)
  have ⟨cy, _⟩ := mem_day.1 (h p y hy)
  rw [Bool.or_eq_true, Bool.not_eq_true', ← Bool.not_eq_true, ← Decidable.imp_iff_not_or,
    leWithin_iff (by omega), leWithin_iff (by omega)]
  exact imp_congr_right fun le => ⟨fun ge => cx.unique cy ⟨le, ge⟩, fun e => (equiv_of_eq e).2⟩

theorem irreversible_iff : irreversible (2 * n) t ↔ Irreversible t.game := by
  have early p x (hx : x ∈ t.options p) := Int.lt_of_le_sub_one (mem_day.1 (h p x hx)).2
  have : formalBirthday t.game ≤ n :=
    formalBirthday_le.2 ⟨by omega, fun p => forall_game.2 (early p)⟩
  simp only [Irreversible, Player.forall, forall_game, irreversible, Bool.and_eq_true,
    List.all_eq_true, Bool.not_eq_true', ← Bool.not_eq_true]
  apply and_congr <;>
    exact forall_congr' fun x => imp_congr_right fun hx => forall_congr' fun y =>
      imp_congr_right fun hy =>
        not_congr (leWithin_iff (by have := early _ x hx; have := born_before hy; omega))

end

theorem mem_before_succ {n t} : t ∈ before (n + 1) ↔ (∀ p, t.options p ∈ sublists (before n)) ∧
    (∀ p, antichain (2 * n) (t.options p)) ∧ irreversible (2 * n) t := by
  cases t
  simp only [before, List.mem_filter, List.mem_flatMap, List.mem_map, Player.forall, options]
  grind

theorem form_map_game (l r : List Tree) : form (l.map game) (r.map game) = (node l r).game :=
  (eq_form (G := (node l r).game) (fun _ => mem_game.trans List.mem_map.symm) fun _ =>
    mem_game.trans List.mem_map.symm).symm

/-- A form whose options have trees in `l` has a tree made of sublists of `l`. -/
theorem exists_tree {G : Game} {l : List Tree} (h : ∀ p, ∀ X ∈ Cgt.options p G, X ∈ l.map game) :
    ∃ t : Tree, t.game = G ∧ ∀ p, t.options p ∈ sublists l := by
  have side p : ∃ s ∈ sublists l, ∀ X, X ∈ Cgt.options p G ↔ X ∈ s.map game :=
    have ⟨s, hs, mem⟩ := exists_sublist l (·.game ∈ Cgt.options p G)
    ⟨s, hs, fun X => by have := h p X; clear h; grind⟩
  have ⟨a, ha, ea⟩ := side .left
  have ⟨b, hb, eb⟩ := side .right
  exact ⟨node a b, by rw [← form_map_game, ← eq_form ea eb], Player.forall.2 ⟨ha, hb⟩⟩

theorem mem_before (n : Nat) (G : Game) : G ∈ day (n - 1) ↔ G ∈ (before n).map game := by
  induction n generalizing G with
  | zero => have := formalBirthday_nonneg G; simp [mem_day, before]; omega
  | succ n ih =>
    have earlier {t : Tree} (h : ∀ p, t.options p ∈ sublists (before n)) p x
        (k : x ∈ t.options p) : x.game ∈ day (n - 1) :=
      (ih _).2 (List.mem_map_of_mem (subset_of_mem_sublists (h p) k))
    rw [Int.natCast_succ, Int.add_sub_cancel, mem_day_succ, List.mem_map]
    constructor
    · intro ⟨u, i, born⟩
      obtain ⟨t, rfl, h⟩ := exists_tree fun p X k => (ih X).1 (born p X k)
      exact ⟨t, mem_before_succ.2
        ⟨h, (antichain_iff (earlier h)).2 u, (irreversible_iff (earlier h)).2 i⟩, rfl⟩
    · rintro ⟨t, mem, rfl⟩
      have ⟨h, u, i⟩ := mem_before_succ.1 mem
      exact ⟨(antichain_iff (earlier h)).1 u, (irreversible_iff (earlier h)).1 i,
        fun p => forall_game.2 (earlier h p)⟩

/-- To check a list of the games born by day `n`, compare it with the computed one. -/
theorem mem_day_iff (n : Nat) {l : List Tree} {G : Game}
    (h : sameWithin (n + 2) (node (before (n + 1)) []) (node l [])) :
    G ∈ day n ↔ G ∈ l.map game := by
  have e := congrArg (G ∈ left ·) (game_eq.2 (same_of_sameWithin h))
  simp only [← form_map_game, mem_left_form] at e
  rw [← e, ← mem_before, Int.natCast_succ, Int.add_sub_cancel]

/-- The number `m/2^j`, as a tree. -/
def ofFraction (m : Int) : (j : Nat) → Tree
  | 0 => m.natAbs.repeat (fun t => if 0 ≤ m then node [t] [] else node [] [t]) (node [] [])
  | j + 1 =>
    if m % 2 = 0 then ofFraction (m / 2) j
    else node [ofFraction (m / 2) j] [ofFraction (m / 2 + 1) j]

theorem fraction_eq_game (m : Int) (j : Nat) : fraction m j = (ofFraction m j).game := by
  induction j generalizing m with
  | zero =>
    rw [fraction, ofFraction]
    induction m.natAbs with
    | zero => exact form_map_game [] []
    | succ k ih =>
      rw [Nat.repeat, Nat.repeat, ih, apply_ite game, ← form_map_game, ← form_map_game]; rfl
  | succ j ih => rw [fraction, ofFraction, apply_ite game, ← form_map_game, ih, ih]; rfl

theorem nil_eq_map : [] = List.map game [] := rfl
theorem cons_eq_map (t : Tree) (l : List Tree) : t.game :: l.map game = (t :: l).map game := rfl

end Tree

/-- Write the listed forms as trees, and compute. -/
local macro "compute_day " n:num : tactic => `(tactic| (
  simp only [num, Tree.fraction_eq_game, Tree.nil_eq_map, Tree.cons_eq_map, Tree.form_map_game]
  exact Tree.mem_day_iff $n (by decide +kernel)))

theorem mem_day_0 (X : Game) : X ∈ day 0 ↔ X ∈ [num 0] := by compute_day 0

theorem mem_day_1 (X : Game) : X ∈ day 1 ↔ X ∈ [num 0, num (-1), num 1, ⟪num 0 | num 0⟫] := by
  compute_day 1

theorem mem_day_2 (X : Game) : X ∈ day 2 ↔ X ∈ [
    num 0, num (-1), num 1, ⟪num 0 | num 0⟫, num (-2), num (-(1/2)), num (1/2), num 2,
    ⟪num (-1) | num (-1)⟫, ⟪num 0 | num (-1)⟫, ⟪num 1 | num (-1)⟫, ⟪num 1 | num 0⟫, ⟪num 1 | num 1⟫,
    ⟪num 0 | num 0, ⟪num 0 | num 0⟫⟫, ⟪num 0 | ⟪num 0 | num 0⟫⟫,
    ⟪num 1 | num 0, ⟪num 0 | num 0⟫⟫, ⟪num 1 | ⟪num 0 | num 0⟫⟫,
    ⟪num 0, ⟪num 0 | num 0⟫ | num (-1)⟫, ⟪num 0, ⟪num 0 | num 0⟫ | num 0⟫,
    ⟪num 0, ⟪num 0 | num 0⟫ | num 0, ⟪num 0 | num 0⟫⟫,
    ⟪⟪num 0 | num 0⟫ | num (-1)⟫, ⟪⟪num 0 | num 0⟫ | num 0⟫] := by
  compute_day 2

end Cgt
