import Cgt.Rulesets
/-! Turns, and the rectangle that a rule reads and writes. -/
namespace Cgt.Board

deriving instance DecidableEq for Pattern, Turn, Ways, Rule, Ruleset

/-! ## Turns -/

def turns : List Turn :=
  [⟨false, false, false⟩, ⟨false, true, false⟩, ⟨false, false, true⟩, ⟨false, true, true⟩,
    ⟨true, false, false⟩, ⟨true, true, false⟩, ⟨true, false, true⟩, ⟨true, true, true⟩]

theorem mem_turns (t : Turn) : t ∈ turns := by rcases t with ⟨_ | _, _ | _, _ | _⟩ <;> decide

/-- The inverse of `place`. -/
def Turn.undo (t : Turn) (o y : Place) : Place :=
  let i := if t.transpose then y.2 - o.2 else y.1 - o.1
  let j := if t.transpose then y.1 - o.1 else y.2 - o.2
  (if t.flip then -i else i, if t.mirror then -j else j)

@[simp] theorem Turn.undo_place (t : Turn) (o x) : t.undo o (t.place o x) = x := by
  rcases t with ⟨_ | _, _ | _, _ | _⟩ <;> simp [undo, place, Prod.ext_iff] <;> omega

@[simp] theorem Turn.place_undo (t : Turn) (o y) : t.place o (t.undo o y) = y := by
  rcases t with ⟨_ | _, _ | _, _ | _⟩ <;> simp [undo, place, Prod.ext_iff] <;> omega

@[simp] theorem Turn.place_inj {t : Turn} {o x y} : t.place o x = t.place o y ↔ x = y :=
  ⟨fun h => by simpa using congrArg (t.undo o) h, congrArg _⟩

@[simp] theorem Turn.place_zero (t : Turn) (o) : t.place o (0, 0) = o := by simp [place]

def plus (x y : Place) : Place := (x.1 + y.1, x.2 + y.2)

theorem Turn.place_plus (t : Turn) (o x y) :
    t.place o (plus x y) = plus (t.place o x) (t.place (0, 0) y) := by
  rcases t with ⟨_ | _, _ | _, _ | _⟩ <;> simp [plus, place] <;> omega

theorem Turn.place_eq (t : Turn) (o x) : t.place o x = plus o (t.place (0, 0) x) := by
  simpa [plus] using t.place_plus o (0, 0) x

/-! ## Patterns -/

/-- Items laid out in row `i`, from column `j`. -/
def line (i j : Nat) (row : List α) : List (Place × α) :=
  (row.zipIdx j).map fun (a, j) => ((i, j), a)

def block (i : Nat) (rows : List (List α)) : List (Place × α) :=
  (rows.zipIdx i).flatMap fun (row, i) => line i 0 row

def places (spots : List (Place × α)) : List Place := spots.map (·.1)

@[simp] theorem line_nil : line i j ([] : List α) = [] := rfl
@[simp] theorem block_nil : block i ([] : List (List α)) = [] := rfl
theorem line_cons {a : α} {i j : Nat} :
    line i j (a :: l) = (((i, j) : Place), a) :: line i (j + 1) l := rfl
theorem block_cons {l : List α} : block i (l :: ls) = line i 0 l ++ block (i + 1) ls := rfl

theorem line_append {l m : List α} : line i j (l ++ m) = line i j l ++ line i (j + l.length) m := by
  simp [line, List.zipIdx_append]

theorem spots_eq (p : Pattern α) (k) : p.spots k = line 0 0 (p.top k) ++ block 1 p.below := rfl

theorem mem_line {l : List α} (h : s ∈ line i j l) :
    s.1.1 = i ∧ j ≤ s.1.2 ∧ s.1.2 < j + l.length ∧ s.2 ∈ l := by
  induction l generalizing j <;> grind [line_nil, line_cons]

theorem mem_places_line {l : List α} :
    x ∈ places (line i j l) ↔ x.1 = i ∧ j ≤ x.2 ∧ x.2 < j + l.length := by
  induction l generalizing j with
  | nil => simp [places]
  | cons a l ih =>
    rw [line_cons, places, List.map_cons, List.mem_cons, ← places, ih]
    simp [Prod.ext_iff]; omega

theorem mem_places_block {ls : List (List α)} (h : ∀ l ∈ ls, l.length = w) :
    x ∈ places (block i ls) ↔ i ≤ x.1 ∧ x.1 < i + ls.length ∧ 0 ≤ x.2 ∧ x.2 < w := by
  induction ls generalizing i with
  | nil => simp [places]; omega
  | cons l ls ih =>
    rw [List.forall_mem_cons] at h
    rw [block_cons, places, List.map_append, List.mem_append, ← places, ← places, ih h.2,
      mem_places_line, h.1, List.length_cons]
    omega

theorem nodup_line {l : List α} : (places (line i j l)).Nodup := by
  induction l generalizing j with
  | nil => exact .nil
  | cons a l ih => exact List.nodup_cons.2 ⟨fun h => by have := mem_places_line.1 h; grind, ih⟩

theorem nodup_block {ls : List (List α)} (h : ∀ l ∈ ls, l.length = w) :
    (places (block i ls)).Nodup := by
  induction ls generalizing i with
  | nil => exact .nil
  | cons l ls ih =>
    rw [List.forall_mem_cons] at h
    rw [block_cons, places, List.map_append]
    refine List.nodup_append.2 ⟨nodup_line, ih h.2, fun x hx y hy => ?_⟩
    have := mem_places_line.1 hx; have := (mem_places_block h.2).1 hy; grind

theorem length_top (p : Pattern α) (k) :
    (p.top k).length = p.head.length + k * p.run.length + p.tail.length := by
  simp [Pattern.top, Nat.add_assoc]

theorem spots_fixed {p : Pattern α} (h : p.run = []) (k) : p.spots k = p.spots 0 := by
  simp [spots_eq, Pattern.top, h]

theorem mem_spots_one {p : Pattern α} (h : s ∈ p.spots k) : s.2 ∈ (p.spots 1).map (·.2) := by
  have items (k) : (p.spots k).map (·.2) = p.top k ++ (block 1 p.below).map (·.2) := by
    simp [spots_eq, line, Function.comp_def]
  have := List.mem_map_of_mem (f := (·.2)) h
  simp [items, Pattern.top, List.mem_replicate] at this ⊢
  grind

/-- All rows are equally long, and only a single row has a run. -/
abbrev Pattern.Even (p : Pattern α) : Prop :=
  ∀ l ∈ p.below, p.run.length = 0 ∧ l.length = p.head.length + p.tail.length

theorem Pattern.Even.length {p : Pattern α} (h : p.Even) (k) :
    ∀ l ∈ p.top k :: p.below, l.length = (p.top k).length :=
  List.forall_mem_cons.2 ⟨rfl, fun l hl => by simp [length_top, h l hl]⟩

theorem Pattern.Even.nodup {p : Pattern α} (h : p.Even) (k) : (places (p.spots k)).Nodup :=
  nodup_block (h.length k)

theorem Pattern.Even.mem {p : Pattern α} (h : p.Even) : x ∈ places (p.spots k) ↔
    0 ≤ x.1 ∧ x.1 ≤ p.below.length ∧ 0 ≤ x.2 ∧ x.2 < (p.top k).length :=
  (mem_places_block (i := 0) (h.length k)).trans (by rw [List.length_cons]; omega)

/-! ## Rules -/

/-- The pattern and its replacement fill one rectangle. Only a run is both kept and moved. -/
structure Rule.Valid (r : Rule) : Prop where
  before : r.before.Even
  after : r.after.Even
  sizes : 0 < r.before.head.length + r.before.tail.length ∧
    r.after.head.length + r.after.tail.length = r.before.head.length + r.before.tail.length ∧
    r.after.run.length = r.before.run.length ∧ r.after.below.length = r.before.below.length
  kept : r.shift = 0 ∨ r.after.below = [] ∧ none ∉ r.after.head ∧ none ∉ r.after.tail

instance (r : Rule) : Decidable r.Valid :=
  decidable_of_iff (_ ∧ _ ∧ _ ∧ _)
    ⟨fun ⟨a, b, c, d⟩ => ⟨a, b, c, d⟩, fun h => ⟨h.before, h.after, h.sizes, h.kept⟩⟩

/-- The places that the rule reads, with `k` copies of its run. -/
abbrev Rule.area (r : Rule) (k : Nat) : List Place := places (r.before.spots k)

namespace Rule.Valid
variable {r : Rule} (v : r.Valid)
include v

theorem mem_after : x ∈ places (r.after.spots k) ↔ x ∈ r.area k := by
  have := v.sizes
  rw [v.before.mem, v.after.mem, length_top, length_top, this.2.2.1]; omega

theorem origin (k) : (0, 0) ∈ r.area k := by
  have := v.sizes
  rw [v.before.mem, length_top]; omega

/-- A kept cell comes from within the pattern. -/
theorem source (h : (x, none) ∈ r.after.spots k) : (x.1, x.2 - r.shift) ∈ r.area k := by
  rcases v.kept with still | ⟨below, head, tail⟩
  · simpa [still] using v.mem_after.1 (List.mem_map_of_mem h)
  · simp only [spots_eq, below, Pattern.top, line_append, List.mem_append, block_nil] at h
    rcases h with ((h | h) | h) | h
    · exact absurd (mem_line h).2.2.2 head
    · have := mem_line h
      simp [v.sizes.2.2.1] at this
      simp only [v.before.mem, length_top, shift]; omega
    · exact absurd (mem_line h).2.2.2 tail
    · cases h

theorem result_outside (h : x ∉ r.area k) (g) : r.result k g x = g x := by
  have : (r.after.spots k).lookup x = none := by
    rw [← v.mem_after] at h; grind [places, List.lookup_eq_none_iff]
  simp [result, this]

theorem result_inside (h : s ∈ r.after.spots k) (g) :
    r.result k g s.1 = s.2.getD (g (s.1.1, s.1.2 - r.shift)) := by
  have nodup := v.after.nodup k
  have : (r.after.spots k).lookup s.1 = some s.2 := by
    generalize r.after.spots k = l at h nodup
    induction l <;> grind [places]
  simp [result, this]

/-- The result is the one grid that has what is written, and is otherwise unchanged. -/
theorem eq_result {g h : Grid} : h = r.result k g ↔
    (∀ s ∈ r.after.spots k, h s.1 = s.2.getD (g (s.1.1, s.1.2 - r.shift))) ∧
    ∀ x, x ∉ r.area k → h x = g x := by
  refine ⟨fun e => e ▸ ⟨fun _ m => v.result_inside m g, fun _ m => v.result_outside m g⟩,
    fun e => funext fun x => ?_⟩
  by_cases m : x ∈ r.area k
  · obtain ⟨s, hs, rfl⟩ := List.mem_map.1 (v.mem_after.2 m)
    rw [e.1 s hs, v.result_inside hs]
  · rw [e.2 x m, v.result_outside m]

/-- What is written depends only on what is read. -/
theorem result_congr {g h : Grid} (e : ∀ x ∈ r.area k, g x = h x) (m : x ∈ r.area k) :
    r.result k g x = r.result k h x := by
  obtain ⟨⟨x, c⟩, hs, rfl⟩ := List.mem_map.1 (v.mem_after.2 m)
  rw [v.result_inside hs, v.result_inside hs]
  cases c with
  | none => exact e _ (v.source hs)
  | some c => rfl

/-- Without a run, the number of copies does not matter. -/
theorem fixed (h : r.before.run = []) (k) :
    (∀ L, r.Fits L k = r.Fits L 0) ∧ r.result k = r.result 0 := by
  have : r.after.run = [] := by simpa [h] using v.sizes.2.2.1
  unfold Fits result
  simp [spots_fixed h k, spots_fixed this k, length_top, h]

end Rule.Valid

/-! ## Moves -/

/-- The grid after a rule is used at `o`. -/
def Rule.play (r : Rule) (t : Turn) (o : Place) (k : Nat) (g : Grid) : Grid :=
  r.result k (g ∘ t.place o) ∘ t.undo o

theorem Rule.eq_play {r : Rule} {t : Turn} {g h : Grid} :
    h ∘ t.place o = r.result k (g ∘ t.place o) ↔ h = r.play t o k g :=
  ⟨fun e => by rw [play, ← e]; funext y; simp, fun e => by funext x; simp [e, play]⟩

theorem move_iff : Move R p g h ↔ ∃ r ∈ side R p, ∃ t, r.ways.allow t ∧ ∃ o k,
    r.Fits (live R) k (g ∘ t.place o) ∧ h = r.play t o k g := by
  simp only [Move, Rule.eq_play]

theorem Rule.Valid.play_outside {r : Rule} (v : r.Valid) {t : Turn} (h : t.undo o y ∉ r.area k)
    (g) : r.play t o k g y = g y := by
  simp [play, v.result_outside h]

theorem mem_side (h : r ∈ side R p) : r ∈ R.left ++ R.right := by
  unfold side at h; split at h <;> simp [h]

theorem mem_live (m : r ∈ side R p) (h : s ∈ r.before.spots k) (hc : c ∈ s.2) : c ∈ live R := by
  obtain ⟨u, hu, e⟩ := List.mem_map.1 (mem_spots_one h)
  exact List.mem_eraseDups.2 <|
    List.mem_flatMap.2 ⟨r, mem_side m, List.mem_flatMap.2 ⟨u, hu, e ▸ hc⟩⟩

theorem Rule.Fits.live {r : Rule} (f : r.Fits L k g) (m : r ∈ side R p) (h : x ∈ r.area k) :
    g x ∈ live R := by
  obtain ⟨s, hs, rfl⟩ := List.mem_map.1 h
  exact mem_live m hs (f.1 s hs)

def Valid (R : Ruleset) : Prop := ∀ p, ∀ r ∈ side R p, r.Valid

/-- A wall stays a wall. -/
theorem Move.live (v : Valid R) (move : Move R p g h) (hy : h y ∈ live R) : g y ∈ live R := by
  obtain ⟨r, m, t, -, o, k, f, rfl⟩ := move_iff.1 move
  by_cases inside : t.undo o y ∈ r.area k
  · simpa using f.live m inside
  · rwa [(v p r m).play_outside inside] at hy

theorem Move.finite (v : Valid R) (m : Move R p g h) : Finite R g → Finite R h :=
  fun ⟨S, hS⟩ => ⟨S, fun x hx => hS x (m.live v hx)⟩

/-- A run has no more copies than the board has cells. -/
theorem Rule.Fits.copies_le {r : Rule} {t : Turn} {g : Grid} {S : List Place}
    (f : r.Fits L k (g ∘ t.place o)) (m : r ∈ side R p) (v : r.Valid) (run : r.before.run ≠ [])
    (hS : ∀ x, g x ∈ Board.live R → x ∈ S) : k ≤ S.length := by
  have fits : (r.area k).length ≤ (S.map (t.undo o)).length :=
    (v.before.nodup k).length_le_of_subset fun x hx =>
      List.mem_map.2 ⟨_, hS _ (f.live m hx), t.undo_place o x⟩
  have := Nat.le_mul_of_pos_right k (List.length_pos_iff.2 run)
  simp [area, places, spots_eq, line, length_top] at fits
  omega

end Cgt.Board
