import Cgt.Boards
/-! Boards of one row, as lists of cells: a move rewrites a factor of the list. -/
namespace Cgt.Board
variable {R : Ruleset} {T : Table} {l u v a b L M : List Cell} {f : Int → Cell}

/-! ## Rewriting a list -/

/-- `change` reads a cell and writes one, `drop` only reads, and `put` only writes. -/
inductive Item
  | change (test : Cell → Bool) (written : Option Cell) | drop (test : Cell → Bool) | put (c : Cell)

inductive Rewrites : List Item → List Cell → List Cell → Prop
  | nil : Rewrites [] [] []
  | change {test : Cell → Bool} {c is a b} (w) : test c → Rewrites is a b →
    Rewrites (.change test w :: is) (c :: a) (w.getD c :: b)
  | drop {test : Cell → Bool} {c is a b} :
    test c → Rewrites is a b → Rewrites (.drop test :: is) (c :: a) b
  | put {is a b} (c) : Rewrites is a b → Rewrites (.put c :: is) a (c :: b)

theorem rewrites_nil : Rewrites [] a b ↔ a = [] ∧ b = [] :=
  ⟨fun h => by cases h; simp, fun ⟨h, k⟩ => h ▸ k ▸ .nil⟩

theorem Rewrites.append (h : Rewrites is a b) (k : Rewrites js u v) :
    Rewrites (is ++ js) (a ++ u) (b ++ v) := by
  induction h with
  | nil => exact k
  | change w t _ ih => exact .change w t ih
  | drop t _ ih => exact .drop t ih
  | put c _ ih => exact .put c ih

theorem Rewrites.split (h : Rewrites (is ++ js) L M) :
    ∃ a b u v, L = a ++ u ∧ M = b ++ v ∧ Rewrites is a b ∧ Rewrites js u v := by
  induction is generalizing L M with
  | nil => exact ⟨[], [], L, M, rfl, rfl, .nil, h⟩
  | cons i is ih =>
    rcases h with _ | ⟨w, t, h⟩ | ⟨t, h⟩ | ⟨c, h⟩ <;> obtain ⟨a, b, u, v, rfl, rfl, x, y⟩ := ih h
    · exact ⟨_, _, u, v, by simp, by simp, x.change w t, y⟩
    · exact ⟨_, _, u, v, by simp, rfl, x.drop t, y⟩
    · exact ⟨_, _, u, v, rfl, by simp, x.put c, y⟩

theorem Rewrites.reverse (h : Rewrites is a b) : Rewrites is.reverse a.reverse b.reverse := by
  induction h with
  | nil => exact .nil
  | change w t _ ih => simpa using ih.append (.change w t .nil)
  | drop t _ ih => simpa using ih.append (.drop t .nil)
  | put c _ ih => simpa using ih.append (.put c .nil)

structure RowRule where (head run tail : List Item)

namespace RowRule
variable {r : RowRule}

def items (r : RowRule) (k : Nat) := r.head ++ (List.replicate k r.run).flatten ++ r.tail
def mirrored (r : RowRule) : RowRule := ⟨r.tail.reverse, r.run.reverse, r.head.reverse⟩

def Step (r : RowRule) (L M : List Cell) : Prop :=
  ∃ k u a b v, L = u ++ a ++ v ∧ M = u ++ b ++ v ∧ Rewrites (r.items k) a b

theorem Step.reverse : r.Step L M → r.mirrored.Step L.reverse M.reverse
  | ⟨k, u, a, b, v, hL, hM, h⟩ => ⟨k, v.reverse, a.reverse, b.reverse, u.reverse, by simp [hL],
    by simp [hM], by simpa [items, mirrored, List.reverse_flatten] using h.reverse⟩

theorem step_mirrored : r.mirrored.Step L M ↔ r.Step L.reverse M.reverse :=
  ⟨fun h => by simpa [mirrored] using h.reverse, fun h => by simpa using h.reverse⟩

theorem Step.after (x) : r.Step L M → r.Step (x ++ L) (x ++ M)
  | ⟨k, u, a, b, v, hL, hM, h⟩ => ⟨k, x ++ u, a, b, v, by simp [hL], by simp [hM], h⟩

end RowRule

/-! ## Items at a place in a line of cells -/

def width : List Item → Nat
  | [] => 0
  | .put _ :: is => width is
  | _ :: is => width is + 1

def Passes (f : Int → Cell) : List Item → Int → Prop
  | [], _ => True
  | .put _ :: is, o => Passes f is o
  | .change test _ :: is, o | .drop test :: is, o => test (f o) ∧ Passes f is (o + 1)

def output (f : Int → Cell) : List Item → Int → List Cell
  | [], _ => []
  | .put c :: is, o => c :: output f is o
  | .change _ w :: is, o => w.getD (f o) :: output f is (o + 1)
  | .drop _ :: is, o => output f is (o + 1)

def Shows (f : Int → Cell) : List Cell → Int → Prop
  | [], _ => True
  | c :: a, o => f o = c ∧ Shows f a (o + 1)

theorem Shows.rewrites (s : Shows f a o) :
    Rewrites is a b ↔ a.length = width is ∧ Passes f is o ∧ b = output f is o := by
  constructor
  · intro h; induction h generalizing o <;> grind [Shows, width, Passes, output]
  · rintro ⟨length, passes, rfl⟩
    induction is generalizing a o with
    | nil => simpa [rewrites_nil, output, width] using length
    | cons i is ih =>
      match i, a with
      | .put c, _ => exact .put c (ih s length passes)
      | .change _ w, _ :: _ =>
        exact s.1 ▸ .change w passes.1 (ih s.2 (Nat.succ.inj length) passes.2)
      | .drop _, _ :: _ => exact s.1 ▸ .drop passes.1 (ih s.2 (Nat.succ.inj length) passes.2)

theorem width_append : width (is ++ js) = width is + width js := by
  fun_induction width is <;> grind [width]

theorem passes_append : Passes f (is ++ js) o ↔ Passes f is o ∧ Passes f js (o + width is) := by
  induction is generalizing o with
  | nil => simp [Passes, width]
  | cons i is ih => cases i <;> simp [Passes, width, ih, and_assoc, Int.add_assoc, Int.add_comm 1]

theorem output_append : output f (is ++ js) o = output f is o ++ output f js (o + width is) := by
  induction is generalizing o with
  | nil => simp [output, width]
  | cons i is ih => cases i <;> simp [output, width, ih, Int.add_assoc, Int.add_comm 1]

/-! ## A rule's items -/

def paired : List (List Cell) → List (Option Cell) → List Item
  | [], A => A.map fun w => .put (w.getD 32)
  | cells :: B, [] => .drop (cells.contains ·) :: paired B []
  | cells :: B, w :: A => .change (cells.contains ·) w :: paired B A

def Holds (f : Int → Cell) : List (List Cell) → Int → Prop
  | [], _ => True
  | cells :: B, o => f o ∈ cells ∧ Holds f B (o + 1)

def filled (f : Int → Cell) : List (Option Cell) → Int → List Cell
  | [], _ => []
  | w :: A, o => w.getD (f o) :: filled f A (o + 1)

theorem holds_append : Holds f (B ++ C) o ↔ Holds f B o ∧ Holds f C (o + B.length) := by
  induction B generalizing o <;> simp [Holds, *, and_assoc, Int.add_assoc, Int.add_comm 1]

theorem filled_append : filled f (A ++ C) o = filled f A o ++ filled f C (o + A.length) := by
  induction A generalizing o <;> simp [filled, *, Int.add_assoc, Int.add_comm 1]

theorem length_filled : (filled f A o).length = A.length := by
  induction A generalizing o <;> simp [filled, *]

theorem width_paired : width (paired B A) = B.length := by
  fun_induction paired B A with
  | case1 A => induction A <;> simp_all [width]
  | _ => simp [width, *]

theorem passes_paired : Passes f (paired B A) o ↔ Holds f B o := by
  fun_induction paired B A generalizing o with
  | case1 A => induction A <;> simp_all [Passes, Holds]
  | _ => simp [Passes, Holds, *]

theorem output_paired (h : A.length ≤ B.length ∧ i = o ∨ none ∉ A) :
    output f (paired B A) o = filled f A i := by
  fun_induction paired B A generalizing o i with
  | case1 A =>
    have h : none ∉ A := by grind
    clear ‹_ ∨ _›
    induction A generalizing i with
    | nil => rfl
    | cons w A ih => cases w <;> simp at h; simp [output, filled, ih h (i := i + 1)]
  | case2 _ _ ih => exact ih (i := i) (by simp)
  | case3 _ _ w _ ih => rw [output, filled, ih (i := i + 1) (by grind)]; cases w <;> grind

theorem paired_append (h : A.length = B.length) :
    paired (B ++ C) (A ++ D) = paired B A ++ paired C D := by
  induction B generalizing A <;> cases A <;> simp_all [paired]

theorem paired_copies (h : A.length = B.length) : (List.replicate k (paired B A)).flatten =
    paired (List.replicate k B).flatten (List.replicate k A).flatten := by
  induction k <;> simp [List.replicate_succ, paired_append h, paired, *]

/-- The rule without its edges. -/
def Rule.inner (r : Rule) : RowRule := ⟨paired r.before.head r.after.head,
  paired r.before.run r.after.run, paired r.before.tail r.after.tail⟩

theorem Rule.Valid.inner {r : Rule} (v : r.Valid) (s : Shows f a 0) :
    Board.Rewrites (r.inner.items k) a b ↔ a.length = (r.before.top k).length ∧
      Holds f (r.before.top k) 0 ∧ b = filled f (r.after.top k) (-r.shift) := by
  have ⟨_, ends, run, _⟩ := v.sizes
  have kept := v.kept
  simp only [s.rewrites, RowRule.items, Rule.inner, paired_copies run, Pattern.top, width_append,
    passes_append, output_append, holds_append, filled_append, width_paired, passes_paired,
    List.length_append]
  have copies : (List.replicate k r.after.run).flatten.length =
      (List.replicate k r.before.run).flatten.length := by simp [run]
  refine and_congr_right' (and_congr_right' (Iff.of_eq (congrArg _ ?_)))
  unfold shift at *
  congr 1
  congr 1
  all_goals exact output_paired (by grind)

def edge (live : List Cell) (wanted : Bool) : List Item :=
  bif wanted then [.change (!live.contains ·) none] else []

def Rule.along (r : Rule) (live : List Cell) : RowRule :=
  ⟨edge live r.edgeBefore ++ r.inner.head, r.inner.run, r.inner.tail ++ edge live r.edgeAfter⟩

theorem Rule.items_along {r : Rule} : (r.along L).items k =
    edge L r.edgeBefore ++ (r.inner.items k ++ edge L r.edgeAfter) := by
  simp [along, RowRule.items]

theorem rewrites_edge : Rewrites (edge L wanted) a b ↔
    b = a ∧ if wanted then ∃ c, a = [c] ∧ c ∉ L else a = [] := by
  cases wanted
  · simp only [edge, cond, rewrites_nil]; grind
  · refine ⟨fun h => ?_, ?_⟩
    · rcases h with _ | ⟨_, t, h⟩; cases h; simpa using t
    · rintro ⟨rfl, c, rfl, h⟩; exact .change none (by simpa) .nil

/-! ## Moves in a row -/

def Turn.id : Turn := ⟨false, false, false⟩
def padded (l : List Cell) : List Cell := 32 :: (l ++ [32])

theorem row_inside {l x} (h : row l x ≠ 32) : x.1 = 0 ∧ 0 ≤ x.2 ∧ x.2 < l.length := by grind [row]

theorem row_padded (h : row (padded l) x ≠ 32) : x.1 = 0 ∧ 0 < x.2 ∧ x.2 ≤ l.length := by
  grind [row, padded]

theorem shows_row {o i : Int} (h : o = u.length) :
    Shows (fun j => row (u ++ a ++ v) (0, i + j)) a (o - i) := by
  induction a generalizing u o with
  | nil => trivial
  | cons c a ih =>
    refine ⟨by grind [row], ?_⟩
    have := ih (u := u ++ [c]) (o := o + 1) (by simp [h])
    rwa [show o + 1 - i = o - i + 1 by omega, List.append_assoc u [c]] at this

theorem holds_line {g : Grid} {j : Nat} :
    (∀ s ∈ line 0 j B, g s.1 ∈ s.2) ↔ Holds (fun j => g (0, j)) B j := by
  induction B generalizing j with
  | nil => simp [Holds]
  | cons _ _ ih => rw [line_cons, List.forall_mem_cons, ih]; rfl

theorem shows_line {g h : Grid} {j : Nat} {o d : Int} (e : o = j - d)
    (s : Shows (fun j => h (0, j)) (filled (fun j => g (0, j)) A o) j) :
    ∀ s ∈ line 0 j A, h s.1 = s.2.getD (g (s.1.1, s.1.2 - d)) := by
  induction A generalizing j o with
  | nil => simp
  | cons _ _ ih => rw [line_cons, List.forall_mem_cons]; subst e; exact ⟨s.1, ih (by omega) s.2⟩

theorem shows_factor :
    Shows (fun j => (row (u ++ a ++ v) ∘ Turn.id.place (0, u.length)) (0, j)) a 0 := by
  simpa [Turn.place, Turn.id] using shows_row (u := u) (a := a) (v := v) (i := u.length) rfl

theorem Rule.Valid.replaces {r : Rule} (valid : r.Valid) (flat : r.before.below = [])
    (h : Board.Rewrites (r.inner.items k) a b) (u v) : b.length = a.length ∧
    row (u ++ b ++ v) = r.play .id (0, u.length) k (row (u ++ a ++ v)) := by
  have ⟨length, _, e⟩ := (valid.inner (shows_factor (u := u) (v := v))).1 h
  have sizes := valid.sizes
  have same : b.length = a.length := by
    rw [e, length_filled, length, length_top, length_top, sizes.2.2.1]; omega
  refine ⟨same, eq_play.1 (valid.eq_result.2 ⟨?_, fun x hx => ?_⟩)⟩
  · rw [spots_eq, show r.after.below = [] by simpa [flat] using sizes.2.2.2, block_nil,
      List.append_nil]
    exact shows_line (o := -r.shift) (by simp) (e ▸ shows_factor)
  · rw [valid.before.mem, flat, ← length] at hx
    simp only [Function.comp, Turn.place, Turn.id, row]
    grind

theorem Rule.fits_row {r : Rule} (flat : r.before.below = [])
    (length : a.length = (r.before.top k).length) :
    r.Fits L k (row (u ++ a ++ v) ∘ Turn.id.place (0, u.length)) ↔
    Holds (fun j => (row (u ++ a ++ v) ∘ Turn.id.place (0, u.length)) (0, j)) (r.before.top k) 0 ∧
      (r.edgeBefore → u.getLast?.getD 32 ∉ L) ∧ (r.edgeAfter → v.head?.getD 32 ∉ L) := by
  rw [Fits, spots_eq, flat, block_nil, List.append_nil, holds_line, ← length]
  have before : (row (u ++ a ++ v) ∘ Turn.id.place (0, u.length)) (0, -1) = u.getLast?.getD 32 := by
    obtain rfl | ⟨u, c, rfl⟩ := u.eq_nil_or_concat <;>
      simp [Turn.place, Turn.id, row, Int.add_neg_cancel_right]
  have after : (row (u ++ a ++ v) ∘ Turn.id.place (0, u.length)) (0, a.length) =
      v.head?.getD 32 := by
    simp only [Function.comp, Turn.place, Turn.id, row]; grind [List.head?_eq_getElem?]
  rw [before, after]; rfl

theorem Rule.Valid.moves_of_step {r : Rule} (valid : r.Valid) (flat : r.before.below = [])
    (step : (r.along l).Step L M) : M.length = L.length ∧ r.Moves l .id (row L) (row M) := by
  obtain ⟨k, u, _, _, v, rfl, rfl, h⟩ := step
  obtain ⟨x, _, _, _, rfl, rfl, before, h⟩ := (items_along ▸ h).split
  obtain ⟨a, b, y, _, rfl, rfl, h, after⟩ := h.split
  obtain ⟨e, before⟩ := rewrites_edge.1 before
  obtain ⟨e', after⟩ := rewrites_edge.1 after
  have ⟨same, played⟩ := valid.replaces flat h (u ++ x) (y ++ v)
  have ⟨length, holds, _⟩ := (valid.inner (shows_factor (u := u ++ x) (v := y ++ v))).1 h
  have grouped a : u ++ (x ++ (a ++ y)) ++ v = u ++ x ++ a ++ (y ++ v) := by simp
  rw [e, e', grouped, grouped]
  refine ⟨by simp [same], _, k, (fits_row flat length).2 ⟨holds, fun e => ?_, fun e => ?_⟩,
    eq_play.2 played⟩
  · obtain ⟨c, rfl, wall⟩ := (if_pos e).mp before; simpa
  · obtain ⟨c, rfl, wall⟩ := (if_pos e).mp after; simpa

theorem exists_factor (h : i + n < L.length) :
    ∃ u a v, L = u ++ a ++ v ∧ u.length = i ∧ a.length = n ∧ v ≠ [] :=
  ⟨L.take i, (L.drop i).take n, (L.drop i).drop n,
    by rw [List.append_assoc, List.take_append_drop, List.take_append_drop],
    by grind, by grind, by simp; omega⟩

theorem Ends.step_of_moves {r : Rule} (e : Ends R) (m : r ∈ side R p)
    (moves : r.Moves (live R) .id (row (padded l)) h) :
    r.before.below = [] ∧ ∃ M, (r.along (live R)).Step (padded l) M ∧ h = row M := by
  obtain ⟨⟨i, j⟩, k, fits, played⟩ := moves
  have valid := e.valid p r m
  have inside x (hx : x ∈ r.area k) : i + x.1 = 0 ∧ 0 < j + x.2 ∧ j + x.2 ≤ l.length :=
    row_padded (x := (i + x.1, j + x.2)) fun wall => e.outside (wall ▸ fits.live m hx)
  have box := valid.before.mem.1 (valid.origin k)
  have first := inside _ (valid.origin k)
  have last := inside (r.before.below.length, (r.before.top k).length - 1)
    (valid.before.mem.2 (by omega))
  have flat : r.before.below = [] := List.eq_nil_of_length_eq_zero (by omega)
  have ⟨u, a, v, whole, place, length, more⟩ := exists_factor (L := padded l) (i := j.toNat)
    (n := (r.before.top k).length) (by simp [padded]; omega)
  obtain ⟨rfl, rfl⟩ : i = 0 ∧ j = u.length := by omega
  rw [whole] at fits played ⊢
  have ⟨holds, before, after⟩ := (Rule.fits_row flat length).1 fits
  obtain ⟨b, inner⟩ : ∃ b, Rewrites (r.inner.items k) a b :=
    ⟨_, (valid.inner shows_factor).2 ⟨length, holds, rfl⟩⟩
  refine ⟨flat, u ++ b ++ v, ?_, (Rule.eq_play.1 played).trans
    (valid.replaces flat inner u v).2.symm⟩
  obtain ⟨u', x, rfl, start⟩ : ∃ u' x, u = u' ++ x ∧ Rewrites (edge (live R) r.edgeBefore) x x := by
    cases wanted : r.edgeBefore
    · exact ⟨u, [], by simp, .nil⟩
    · obtain rfl | ⟨u', c, rfl⟩ := u.eq_nil_or_concat
      · simp at first
      · exact ⟨u', [c], by simp, .change none (by simpa using before wanted) .nil⟩
  obtain ⟨v', y, rfl, stop⟩ : ∃ v' y, v = y ++ v' ∧ Rewrites (edge (live R) r.edgeAfter) y y := by
    cases wanted : r.edgeAfter
    · exact ⟨v, [], rfl, .nil⟩
    · obtain ⟨c, v', rfl⟩ := List.exists_cons_of_ne_nil more
      exact ⟨v', [c], rfl, .change none (by simpa using after wanted) .nil⟩
  exact ⟨k, u', x ++ (a ++ y), x ++ (b ++ y), v', by simp, by simp,
    Rule.items_along ▸ start.append (inner.append stop)⟩

def facing (mirror : Bool) (l : List α) : List α := bif mirror then l.reverse else l

theorem row_turned {t : Turn} {n : Nat} (flat : t.transpose = false) (length : l.length = n) :
    row l ∘ t.place (0, bif t.mirror then n - 1 else 0) = row (facing t.mirror l) := by
  funext x
  have reverse : row l.reverse x = row l (x.1, n - 1 - x.2) := by
    by_cases h : 0 ≤ x.2 ∧ x.2 < n
    · simp only [row, List.getD_eq_getElem?_getD,
        List.getElem?_reverse (l := l) (i := x.2.toNat) (by omega),
        show l.length - 1 - x.2.toNat = (n - 1 - x.2).toNat by omega]; grind
    · have := @row_inside l.reverse x; have := @row_inside l (x.1, n - 1 - x.2); grind
  rcases t with ⟨_ | _, _ | _, _⟩ <;> subst flat <;>
    simp [Turn.place, facing, reverse] <;> simp [row, Int.sub_eq_add_neg]

/-- A rule that is turned through a right angle is too wide to fit a row. -/
abbrev Table.Flat (T : Table) : Prop := ∀ a ∈ T.left ++ T.right,
  a.2.transpose → 2 ≤ a.1.before.head.length + a.1.before.tail.length

noncomputable def Table.along (T : Table) (p : Player) : List RowRule :=
  ((T.rules p).filter fun a => !a.2.transpose && a.1.before.below.isEmpty).map fun a =>
    bif a.2.mirror then (a.1.along T.live).mirrored else a.1.along T.live

theorem Ends.moves_row {r : Rule} {t : Turn} (e : Ends R) (m : r ∈ side R p)
    (flat : t.transpose = false) : r.Moves (live R) t (row (padded l)) h ↔ r.before.below = [] ∧
    ∃ M, (r.along (live R)).Step (facing t.mirror (padded l)) (facing t.mirror M) ∧ h = row M := by
  have valid := e.valid p r m
  have turned := Rule.moves_turned (r := r) (L := live R) (u := .id) (g := row (padded l)) (h := h)
    (t := t) (o := (0, bif t.mirror then (padded l).length - 1 else 0))
  have pads : facing t.mirror (padded l) = padded (facing t.mirror l) := by
    cases t.mirror <;> simp [facing, padded]
  have length (l : List Cell) : (facing t.mirror l).length = l.length := by
    cases t.mirror <;> simp [facing]
  have twice (l : List Cell) : facing t.mirror (facing t.mirror l) = l := by
    cases t.mirror <;> simp [facing]
  rw [show t.comp .id = t by simp [Turn.comp, Turn.id], row_turned flat rfl] at turned
  rw [← turned]
  constructor
  · intro moves
    have ⟨below, M, step, played⟩ := e.step_of_moves m (pads ▸ moves)
    rw [← pads] at step
    have same := (length M).trans ((valid.moves_of_step below step).1.trans (length _))
    refine ⟨below, facing t.mirror M, by rwa [twice], funext fun y => ?_⟩
    rw [← twice M, ← row_turned flat same] at played
    simpa using congrFun played (t.undo (0, bif t.mirror then (padded l).length - 1 else 0) y)
  · rintro ⟨below, M, step, rfl⟩
    have ⟨same, moves⟩ := valid.moves_of_step below step
    rwa [row_turned flat (by simpa only [length] using same)]

theorem Sound.move_row (s : Sound R T) (flat : T.Flat) :
    Move R p (row (padded l)) h ↔ ∃ r ∈ T.along p, ∃ M, r.Step (padded l) M ∧ h = row M := by
  have faces (r : RowRule) mirror M : (bif mirror then r.mirrored else r).Step (padded l) M ↔
      r.Step (facing mirror (padded l)) (facing mirror M) := by
    cases mirror <;> simp [facing, RowRule.step_mirrored]
  simp only [(s.gives p).move, Table.along, List.mem_map, List.mem_filter, ← s.live]
  constructor
  · rintro ⟨⟨r, t⟩, listed, moves⟩
    have m := (s.gives p).own _ listed
    cases turned : t.transpose
    · have ⟨below, M, step, e⟩ := (s.ends.moves_row m turned).1 moves
      exact ⟨_, ⟨_, ⟨listed, by simpa [turned]⟩, rfl⟩, M, (faces ..).2 step, e⟩
    · have wide := flat (r, t) (by cases p <;> simp_all [Table.rules]) turned
      obtain ⟨o, k, fits, -⟩ := moves
      have inside j (hj : 0 ≤ j ∧ j < 2) : (t.place o (0, j)).1 = 0 := by
        have live := fits.live m (x := (0, j)) <| (s.ends.valid p r m).before.mem.2 <| by
          rw [length_top]; dsimp only at wide; omega
        exact (row_inside (l := padded l) fun wall => s.ends.outside (wall ▸ live)).1
      have := inside 0 (by omega); have := inside 1 (by omega)
      grind [Turn.place]
  · rintro ⟨_, ⟨a, ⟨listed, fits⟩, rfl⟩, M, step, e⟩
    simp only [Bool.and_eq_true, Bool.not_eq_true', List.isEmpty_iff] at fits
    exact ⟨a, listed, (s.ends.moves_row ((s.gives p).own _ listed) fits.1).2
      ⟨fits.2, M, (faces ..).1 step, e⟩⟩

end Cgt.Board
