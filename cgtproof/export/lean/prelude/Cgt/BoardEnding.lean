import Cgt.BoardRules
import Cgt.Forms
/-! Play ends if every rule lowers a pagoda measure. Each board is then a short game. -/
namespace Cgt.Board

/-! ## Sums and dictionary order -/

def total (l : List α) (f : α → Rat) : Rat := (l.map f).sum

@[simp] theorem total_nil {f : α → Rat} : total [] f = 0 := rfl
@[simp] theorem total_cons {f : α → Rat} : total (a :: l) f = f a + total l f := rfl

theorem total_append {f : α → Rat} : total (l ++ m) f = total l f + total m f := by
  induction l <;> simp [*, Rat.zero_add, Rat.add_assoc]

theorem total_map {f : β → Rat} {g : α → β} : total (l.map g) f = total l (f <| g ·) := by
  simp [total, Function.comp_def]

theorem total_congr {f g : α → Rat} (h : ∀ a ∈ l, f a = g a) : total l f = total l g :=
  congrArg List.sum (List.map_congr_left h)

theorem total_sub {f g : α → Rat} : total l (fun a => f a - g a) = total l f - total l g := by
  induction l <;> grind [total_nil, total_cons]

theorem total_mul {f : α → Rat} : total l (c * f ·) = c * total l f := by
  induction l <;> simp [*, Rat.mul_add]

theorem total_filter {f : α → Rat} :
    total (l.filter p) f = total l fun a => if p a then f a else 0 := by
  induction l <;> grind [total_nil, total_cons]

theorem total_same {f : α → Rat} (hl : l.Nodup) (hm : m.Nodup) (h : ∀ a, a ∈ l ↔ a ∈ m) :
    total l f = total m f := by
  have perm := (List.perm_ext_iff_of_nodup hl hm).2 h
  clear hl hm h
  induction perm <;> grind [total_cons]

theorem total_subset [DecidableEq α] {f : α → Rat} (hl : l.Nodup) (hm : m.Nodup) (h : m ⊆ l)
    (zero : ∀ a, a ∉ m → f a = 0) : total l f = total m f := by
  rw [← total_same (l := l.filter (· ∈ m)) (hl.filter _) hm (by grind), total_filter]
  exact total_congr (by grind)

/-- The list of the `f m` is below zero in dictionary order, or at most zero if not `strict`. -/
def Falls (strict : Bool) (f : α → Rat) : List α → Bool
  | [] => !strict
  | m :: ms => f m < 0 || f m = 0 && Falls strict f ms

theorem Falls.zero {ms : List α} : Falls false (fun _ => 0) ms := by
  induction ms <;> simp [Falls, *]

theorem Falls.add {f g h : α → Rat} (hf : Falls s f ms) (hg : Falls false g ms)
    (e : ∀ m, h m = f m + g m) : Falls s h ms := by
  induction ms <;> grind [Falls]

theorem Falls.congr {f g : α → Rat} (hf : Falls s f ms) (e : ∀ m ∈ ms, g m = f m) :
    Falls s g ms := by
  induction ms <;> grind [Falls]

theorem Falls.scale {f c : α → Rat} (hf : Falls s f ms) (pos : ∀ m, 0 < c m) :
    Falls s (fun m => c m * f m) ms := by
  induction ms with
  | nil => exact hf
  | cons m ms ih => have := Rat.mul_neg_iff_of_pos_left (b := f m) (pos m); grind [Falls]

theorem Falls.total {f : β → α → Rat} (h : ∀ b ∈ l, Falls false (f b) ms) :
    Falls false (fun m => total l (f · m)) ms := by
  induction l with
  | nil => exact Falls.zero
  | cons b l ih => rw [List.forall_mem_cons] at h; exact Falls.add h.1 (ih h.2) fun _ => rfl

theorem countP_below_lt {V : List Rat} (h : a ∈ V) (lt : a < b) :
    V.countP (· < a) < V.countP (· < b) := by
  have le (V : List Rat) : V.countP (· < a) ≤ V.countP (· < b) := List.countP_mono_left (by grind)
  obtain ⟨l, m, rfl⟩ := List.append_of_mem h
  have := le l; have := le m
  grind

/-- Totals that take finitely many values cannot fall for ever. -/
theorem Falls.wf {f : α → Grid → Rat} (finite : ∀ m, ∃ V : List Rat, ∀ g, f m g ∈ V) (ms) :
    WellFounded fun h g => Falls true (fun m => f m h - f m g) ms := by
  induction ms with
  | nil => exact ⟨fun g => ⟨g, nofun⟩⟩
  | cons m ms ih =>
    have ⟨V, hV⟩ := finite m
    refine Subrelation.wf (fun {h g} falls => ?_)
      (InvImage.wf (fun g => (V.countP (· < f m g), g)) (Prod.lex Nat.lt_wfRel ⟨_, ih⟩).wf)
    simp only [Falls, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq] at falls
    refine Prod.lex_def.2 (falls.imp (fun _ => countP_below_lt (hV h) (by grind)) fun e => ?_)
    exact ⟨by simp only [show f m h = f m g by grind], e.2⟩

/-! ## The rise of a measure -/

/-- A cell counts for its weight, times `2^(down·row + across·column)`. -/
structure Pagoda where (weights : List (Cell × Int)) (down across : Int)

namespace Pagoda

def weight (m : Pagoda) (c : Cell) : Rat := ((m.weights.lookup c).getD 0 : Int)
def scale (m : Pagoda) (x : Place) : Rat := 2 ^ (m.down * x.1 + m.across * x.2)

theorem scale_pos (m : Pagoda) (x) : 0 < m.scale x := Rat.zpow_pos (by decide)

theorem scale_plus (m : Pagoda) (x y) : m.scale (plus x y) = m.scale x * m.scale y := by
  rw [scale, scale, scale, ← Rat.zpow_add (by decide)]; congr 1; grind [plus]

def count (m : Pagoda) (S : List Place) (g : Grid) : Rat :=
  total S fun x => m.weight (g x) * m.scale x

theorem finite (m : Pagoda) (S) : ∃ V : List Rat, ∀ g, m.count S g ∈ V := by
  have weights c : ∃ w ∈ 0 :: m.weights.map (·.2), m.weight c = (w : Int) := by
    refine ⟨_, ?_, rfl⟩
    induction m.weights <;> grind
  induction S with
  | nil => exact ⟨[0], by simp [count]⟩
  | cons x S ih =>
    have ⟨V, hV⟩ := ih
    refine ⟨(0 :: m.weights.map (·.2)).flatMap fun (w : Int) => V.map (w * m.scale x + ·),
      fun g => ?_⟩
    have ⟨w, hw, e⟩ := weights (g x)
    exact List.mem_flatMap.2 ⟨w, hw, List.mem_map.2 ⟨_, hV g, by simp [count, e]⟩⟩

/-- What a cell counts for, at a place in a turned pattern. -/
def worth (m : Pagoda) (t : Turn) (c : Cell) (x : Place) : Rat :=
  m.weight c * m.scale (t.place (0, 0) x)

end Pagoda

/-- Part of a turned rule. -/
structure Piece where
  (reads : List (Place × List Cell)) (writes : List (Place × Option Cell))

namespace Piece
variable (P : Piece) (ms : List Pagoda) (t : Turn) (d : Int)

/-- What the piece adds to a total, when kept cells move by `d`. -/
def rise (g : Grid) (m : Pagoda) : Rat :=
  total P.writes (fun s => m.worth t (s.2.getD (g (s.1.1, s.1.2 - d))) s.1) -
    total P.reads fun s => m.worth t (g s.1) s.1

def keeps (x : Place) : Bool := ((x.1, x.2 + d), none) ∈ P.writes

/-- The share of the rise that comes from reading `c` at `x`. -/
def change (x : Place) (c : Cell) (m : Pagoda) : Rat :=
  (if P.keeps d x then m.worth t c (x.1, x.2 + d) else 0) - m.worth t c x

def IsWorst (s : Place × List Cell) (c : Cell) : Bool :=
  s.2.all fun e => Falls false (fun m => P.change t d s.1 e m - P.change t d s.1 c m) ms

def worst (s : Place × List Cell) : Cell := (s.2.find? (P.IsWorst ms t d s)).getD 0

def written (m : Pagoda) : Rat := total P.writes fun s => s.2.elim 0 (m.worth t · s.1)

/-- The rise with each place at its worst cell. -/
def bound (m : Pagoda) : Rat :=
  P.written t m + total P.reads fun s => P.change t d s.1 (P.worst ms t d s) m

/-- The piece keeps only what it reads, and each place has a worst cell. -/
abbrev Bounded : Prop :=
  places (P.writes.filter (·.2.isNone)) =
    (P.reads.filter (P.keeps d ·.1)).map (fun s => (s.1.1, s.1.2 + d)) ∧
  ∀ s ∈ P.reads, P.IsWorst ms t d s (P.worst ms t d s)

def Fits (g : Grid) : Prop := ∀ s ∈ P.reads, g s.1 ∈ s.2

variable {P ms t d}

theorem rise_eq (h : P.Bounded ms t d) (g m) :
    P.rise t d g m = P.written t m + total P.reads fun s => P.change t d s.1 (g s.1) m := by
  have kept := congrArg (total · fun x => m.worth t (g (x.1, x.2 - d)) x) h.1
  simp only [places, total_map, total_filter, Int.add_sub_cancel] at kept
  have : total P.writes (fun s => m.worth t (s.2.getD (g (s.1.1, s.1.2 - d))) s.1) - P.written t m =
      total P.writes fun s => if s.2.isNone then m.worth t (g (s.1.1, s.1.2 - d)) s.1 else 0 := by
    rw [written, ← total_sub]
    exact total_congr fun ⟨x, c⟩ _ => by cases c <;> simp <;> grind
  simp only [rise, change, total_sub]
  grind

theorem rise_le (h : P.Bounded ms t d) (f : P.Fits g) :
    Falls false (fun m => P.rise t d g m - P.bound ms t d m) ms := by
  have := Falls.total fun s hs => List.all_eq_true.1 (h.2 s hs) _ (f s hs)
  exact Falls.add this Falls.zero fun m => by rw [total_sub, rise_eq h, bound]; grind

def append (P Q : Piece) : Piece := ⟨P.reads ++ Q.reads, P.writes ++ Q.writes⟩

theorem rise_append {P Q : Piece} :
    (P.append Q).rise t d g m = P.rise t d g m + Q.rise t d g m := by
  simp only [rise, append, total_append]; grind

theorem fits_append {P Q : Piece} : (P.append Q).Fits g ↔ P.Fits g ∧ Q.Fits g :=
  List.forall_mem_append

/-- The piece, `n` places to the right. -/
def moved (P : Piece) (n : Nat) : Piece :=
  ⟨P.reads.map fun s => (plus s.1 (0, n), s.2), P.writes.map fun s => (plus s.1 (0, n), s.2)⟩

theorem rise_moved {n : Nat} : (P.moved n).rise t d g m =
    m.scale (t.place (0, 0) (0, n)) * P.rise t d (fun x => g (plus x (0, n))) m := by
  have worth c x :
      m.worth t c (plus x (0, n)) = m.scale (t.place (0, 0) (0, n)) * m.worth t c x := by
    simp only [Pagoda.worth, Turn.place_plus, m.scale_plus]; grind
  have source (x : Place) :
      ((plus x (0, n)).1, (plus x (0, n)).2 - d) = plus (x.1, x.2 - d) (0, n) := by grind [plus]
  simp only [rise, moved, total_map, worth, total_mul, source]; grind

end Piece

/-! ## Rules that lower a measure -/

theorem line_moved {l : List α} {n : Nat} :
    line i (j + n) l = (line i j l).map fun s => (plus s.1 (0, n), s.2) := by
  induction l generalizing j with
  | nil => rfl
  | cons a l ih => simp [line_cons, Nat.add_right_comm j n 1, ih, plus]

namespace Rule
variable {r : Rule} {ms : List Pagoda} {t : Turn}

def head (r : Rule) : Piece := ⟨line 0 0 r.before.head, line 0 0 r.after.head⟩
def below (r : Rule) : Piece := ⟨block 1 r.before.below, block 1 r.after.below⟩
def run (r : Rule) : Piece :=
  ⟨line 0 r.before.head.length r.before.run, line 0 r.after.head.length r.after.run⟩

/-- The run, `k` times, and the tail. -/
def rest (r : Rule) (k : Nat) : Piece :=
  ⟨line 0 r.before.head.length ((List.replicate k r.before.run).flatten ++ r.before.tail),
    line 0 r.after.head.length ((List.replicate k r.after.run).flatten ++ r.after.tail)⟩

theorem rest_succ (v : r.Valid) (k) :
    r.rest (k + 1) = r.run.append ((r.rest k).moved r.before.run.length) := by
  simp only [rest, List.replicate_succ, List.flatten_cons, List.append_assoc]
  rw [line_append, line_append (l := r.after.run), line_moved, line_moved, v.sizes.2.2.1]; rfl

theorem whole (r : Rule) (k) :
    ⟨r.before.spots k, r.after.spots k⟩ = (r.head.append (r.rest k)).append r.below := by
  simp [spots_eq, Pattern.top, line_append, Piece.append, head, rest, below]

/-- The bound falls without the run, and a copy of the run does not raise it. -/
abbrev Lowers (r : Rule) (ms : List Pagoda) (t : Turn) : Prop :=
  let bound (P : Piece) := P.bound ms t r.shift
  (∀ P ∈ [r.head, r.below, r.run, r.rest 0], P.Bounded ms t r.shift) ∧
  Falls true (fun m => bound r.head m + bound r.below m + bound (r.rest 0) m) ms ∧
  Falls false (fun m => bound r.run m +
    (m.scale (t.place (0, 0) (0, r.before.run.length)) - 1) * bound (r.rest 0) m) ms

theorem Lowers.rest_le (h : r.Lowers ms t) (v : r.Valid) (f : (r.rest k).Fits g) :
    Falls false (fun m => (r.rest k).rise t r.shift g m - (r.rest 0).bound ms t r.shift m) ms := by
  induction k generalizing g with
  | zero => exact Piece.rise_le (h.1 _ (by simp)) f
  | succ k ih =>
    rw [rest_succ v] at f ⊢
    have ⟨first, later⟩ := Piece.fits_append.1 f
    have first := Piece.rise_le (h.1 r.run (by simp)) first
    have later := Falls.scale (ih (g := fun x => g (plus x (0, r.before.run.length)))
      (List.forall_mem_map.1 later)) (·.scale_pos (t.place (0, 0) (0, r.before.run.length)))
    refine Falls.add (Falls.add first later fun _ => rfl) h.2.2 fun m => ?_
    rw [Piece.rise_append, Piece.rise_moved]; grind

theorem Lowers.falls (h : r.Lowers ms t) (v : r.Valid) (f : r.Fits L k g) :
    Falls true (Piece.rise ⟨r.before.spots k, r.after.spots k⟩ t r.shift g) ms := by
  have f : Piece.Fits ⟨r.before.spots k, r.after.spots k⟩ g := f.1
  simp only [whole, Piece.fits_append] at f ⊢
  have head := Piece.rise_le (h.1 r.head (by simp)) f.1.1
  have below := Piece.rise_le (h.1 r.below (by simp)) f.2
  refine Falls.add (Falls.add h.2.1 head fun _ => rfl)
    (Falls.add below (h.rest_le v f.1.2) fun _ => rfl) fun m => ?_
  simp only [Piece.rise_append]; grind

/-- A move changes a total by the rise of its rule, scaled for the place. -/
theorem count_play (v : r.Valid) (m : Pagoda) {S : List Place} (nodup : S.Nodup)
    (within : ∀ x ∈ r.area k, t.place o x ∈ S) (g) : m.count S (r.play t o k g) - m.count S g =
      m.scale o * Piece.rise ⟨r.before.spots k, r.after.spots k⟩ t r.shift (g ∘ t.place o) m := by
  have worth c x : m.weight c * m.scale (t.place o x) = m.scale o * m.worth t c x := by
    rw [t.place_eq, m.scale_plus, Pagoda.worth]; grind
  rw [Pagoda.count, Pagoda.count, ← total_sub, total_subset (m := (r.area k).map (t.place o)) nodup
    (List.pairwise_map.2 ((v.before.nodup k).imp (by simp))) (by grind)]
  · simp only [total_map (g := t.place o), total_sub, worth, total_mul, play, Function.comp,
      Turn.undo_place, Piece.rise]
    rw [← total_same (v.after.nodup k) (v.before.nodup k) fun _ => v.mem_after]
    simp only [area, places, total_map]
    rw [total_congr fun s hs => by rw [v.result_inside hs]]
    grind
  · intro y hy
    rw [v.play_outside fun h => hy (List.mem_map.2 ⟨_, h, t.place_undo o y⟩), Rat.sub_self]

end Rule

/-! ## The game of a board -/

/-- If no total depends on places, one turn stands for all. -/
abbrev Lowers (R : Ruleset) (ms : List Pagoda) : Prop :=
  ∀ r ∈ R.left ++ R.right, r.Valid ∧
    if ∀ m ∈ ms, m.down = 0 ∧ m.across = 0 then r.Lowers ms ⟨false, false, false⟩
    else ∀ t ∈ turns, r.ways.allow t → r.Lowers ms t

/-- The rules are well formed, play ends, and the outside of a board is a wall. -/
structure Ends (R : Ruleset) : Prop where
  valid : Valid R
  wf : WellFounded fun h g => Finite R g ∧ ∃ p, Move R p g h
  outside : 32 ∉ live R

theorem exists_nodup (S : List Place) : ∃ T : List Place, T.Nodup ∧ S ⊆ T := by
  induction S with
  | nil => exact ⟨[], by simp⟩
  | cons x S ih => have ⟨T, _⟩ := ih; exact ⟨if x ∈ T then T else x :: T, by grind⟩

theorem ends (ms : List Pagoda) (h : Lowers R ms ∧ 32 ∉ live R) : Ends R := by
  have valid : Valid R := fun p r m => (h.1 r (mem_side m)).1
  refine ⟨valid, ⟨fun g => ⟨g, fun g' first => ?_⟩⟩, h.2⟩
  obtain ⟨finite, p, first⟩ := first
  have ⟨T, hT⟩ := first.finite valid finite
  have ⟨S, nodup, sub⟩ := exists_nodup T
  have hS x hx : x ∈ S := sub (hT x hx)
  clear hT first
  induction g' using (Falls.wf (f := (·.count S)) (Pagoda.finite · S) ms).induction with | _ g ih =>
  refine ⟨g, fun g' ⟨_, p, move⟩ => ih g' ?_ fun x hx => hS x (move.live valid hx)⟩
  obtain ⟨r, m, t, allowed, o, k, f, rfl⟩ := move_iff.1 move
  have ⟨v, lowers⟩ := h.1 r (mem_side m)
  simp only [Rule.count_play v _ nodup fun x hx => hS _ (f.live m hx)]
  refine Falls.scale ?_ (Pagoda.scale_pos · o)
  split at lowers
  next flat =>
    exact Falls.congr (lowers.falls v f) fun m hm => by
      simp only [Piece.rise, Pagoda.worth, Pagoda.scale, flat m hm, Int.zero_mul]
  next => exact (lowers t (mem_turns t) allowed).falls v f

theorem finitely_many_moves (valid : Valid R) (p g) :
    ∃ l : List Grid, ∀ h, h ∈ l ↔ Finite R g ∧ Move R p g h := by
  classical
  by_cases finite : Finite R g
  case neg => exact ⟨[], by simp [finite]⟩
  have ⟨S, hS⟩ := finite
  refine ⟨List.filter (Move R p g ·) <| (side R p).flatMap fun r => turns.flatMap fun t =>
    S.flatMap fun o => (List.range (S.length + 1)).map (r.play t o · g), fun h => ?_⟩
  simp only [List.mem_filter, decide_eq_true_eq, finite, true_and, and_iff_right_iff_imp, move_iff,
    List.mem_flatMap, List.mem_map, List.mem_range]
  rintro ⟨r, m, t, -, o, k, f, rfl⟩
  have v := valid p r m
  refine ⟨r, m, t, mem_turns t, o, hS o (by simpa using f.live m (v.origin k)), ?_⟩
  by_cases run : r.before.run = []
  · exact ⟨0, by omega, by simp only [Rule.play, (v.fixed run k).2]⟩
  · exact ⟨k, Nat.lt_succ_of_le (f.copies_le m v run hS), rfl⟩

/-- The options of a board are its moves. -/
theorem Ends.mem_options (e : Ends R) (finite : Finite R g) :
    X ∈ options p (game R g) ↔ ∃ h, Move R p g h ∧ game R h = X := by
  have moves p g := (finitely_many_moves e.valid p g).choose_spec
  let solution : Grid → Game := e.wf.fix fun g next => ofOptions fun p =>
    (finitely_many_moves e.valid p g).choose.attach.map fun ⟨h, m⟩ =>
      next h (((moves p g h).1 m).imp_right (⟨p, ·⟩))
  refine Classical.epsilon_spec (p := fun game : Grid → Game => ∀ g, Finite R g → ∀ p X,
    X ∈ options p (game g) ↔ ∃ h, Move R p g h ∧ game h = X)
    ⟨solution, fun g finite p X => ?_⟩ g finite p X
  rw [show solution g = _ from e.wf.fix_eq _ g]
  simp only [mem_ofOptions, List.mem_map, List.mem_attach, true_and, Subtype.exists, exists_prop]
  exact exists_congr fun h => and_congr_left' ((moves p g h).trans (and_iff_right finite))

theorem Ends.ind (e : Ends R) {P : Grid → Prop}
    (step : ∀ g, Finite R g → (∀ p h, Move R p g h → P h) → P g) (g) : Finite R g → P g := by
  induction g using e.wf.induction with | _ g ih =>
  exact fun finite => step g finite fun p h m => ih h ⟨finite, p, m⟩ (m.finite e.valid finite)

/-- A board of nothing but walls has no moves. -/
theorem Ends.dead (e : Ends R) (h : ∀ x, g x ∉ live R) : game R g = 0 := ext fun p X => by
  simp only [e.mem_options ⟨[], fun x hx => absurd hx (h x)⟩, mem_zero, iff_false]
  exact fun ⟨_, ⟨r, m, _, _, _, k, f, _⟩, _⟩ => h _ (f.live m ((e.valid p r m).origin k))

end Cgt.Board
