import Cgt.RowParts
/-! Words whose counts are linear in some variables, and their standard spelling. -/
namespace Cgt.Board

/-! ## Counts -/

/-- The copies of a block in which a match starts and its run stops, and a shape's parameters. -/
structure Values where (start stop : Int) (params : List Int)

/-- A constant, and a coefficient for each variable. -/
structure Count where (constant start stop : Int) (params : List Int)
deriving DecidableEq

def dot : List Int → List Int → Int
  | [], _ => 0
  | c :: cs, xs => c * xs.headD 0 + dot cs xs.tail

/-- Without trailing zeros, equal counts are written alike. -/
def trimmed (c : Int) (cs : List Int) : List Int := if c = 0 ∧ cs = [] then [] else c :: cs

def addTimes (m : Int) (cs : List Int) : List Int → List Int
  | [] => cs
  | d :: ds => trimmed (cs.headD 0 + m * d) (addTimes m cs.tail ds)

theorem dot_addTimes : dot (addTimes m cs ds) xs = dot cs xs + m * dot ds xs := by
  induction ds generalizing cs xs with
  | nil => simp [addTimes, dot]
  | cons d ds ih =>
    have trim c cs : dot (trimmed c cs) xs = dot (c :: cs) xs := by grind [trimmed, dot]
    rw [addTimes, trim, dot, ih]; cases cs <;> simp only [dot, List.headD, List.tail] <;> grind

def Values.set (e : Values) (stops : Bool) (x : Int) : Values :=
  bif stops then { e with stop := x } else { e with start := x }

namespace Count
variable {e : Values} {n d : Count}

def value (e : Values) (n : Count) : Int :=
  n.constant + n.start * e.start + n.stop * e.stop + dot n.params e.params

def of (c : Int) : Count := ⟨c, 0, 0, []⟩
def copy (stops : Bool) : Count := bif stops then ⟨0, 0, 1, []⟩ else ⟨0, 1, 0, []⟩
def coefficient (n : Count) (stops : Bool) : Int := bif stops then n.stop else n.start

/-- `n + m·d`. -/
def plus (n : Count) (m : Int) (d : Count) : Count := ⟨n.constant + m * d.constant,
  n.start + m * d.start, n.stop + m * d.stop, addTimes m n.params d.params⟩

@[simp] theorem value_of : (of c).value e = c := by simp [of, value, dot]
@[simp] theorem value_plus : (n.plus m d).value e = n.value e + m * d.value e := by
  simp only [plus, value, dot_addTimes]; grind
@[simp] theorem value_copy : (copy stops).value (e.set stops x) = x := by
  cases stops <;> simp [copy, value, Values.set, dot]
theorem value_set (h : n.coefficient stops = 0) : n.value (e.set stops x) = n.value e := by
  cases stops <;> simp_all [coefficient, value, Values.set]

end Count

/-! ## Words -/

inductive Factor | cell (c : Cell) | block (cells : List Cell) (n : Count)
deriving DecidableEq

abbrev Word := List Factor
variable {e : Values} {w x : Word} {u : List Cell} {n : Count} {i j : Int}

def fixed (cells : List Cell) : Word := cells.map .cell

def text (e : Values) : Word → List Cell
  | [] => []
  | .cell c :: w => c :: text e w
  | .block u n :: w => repeated (n.value e) u ++ text e w

def counts : Word → List Count
  | [] => []
  | .cell _ :: w => counts w
  | .block _ n :: w => n :: counts w

def Natural (e : Values) (w : Word) : Prop := ∀ n ∈ counts w, 0 ≤ n.value e

attribute [simp] text

@[simp] theorem text_append : text e (w ++ x) = text e w ++ text e x := by
  fun_induction text e w <;> simp [*]
@[simp] theorem text_fixed : text e (fixed u) = u := by induction u <;> simp_all [fixed]
@[simp] theorem natural_nil : Natural e [] := by simp [Natural, counts]
@[simp] theorem natural_cell : Natural e (.cell c :: w) ↔ Natural e w := .rfl
@[simp] theorem natural_block : Natural e (.block u n :: w) ↔ 0 ≤ n.value e ∧ Natural e w := by
  simp [Natural, counts]
@[simp] theorem natural_append : Natural e (w ++ x) ↔ Natural e w ∧ Natural e x := by
  fun_induction counts w <;> simp [*, and_assoc]
@[simp] theorem natural_fixed : Natural e (fixed u) := by induction u <;> simp_all [fixed]

@[simp] theorem repeated_zero : repeated 0 u = [] := rfl
@[simp] theorem repeated_one : repeated 1 u = u := by simp [repeated]

theorem repeated_add (hi : 0 ≤ i) (hj : 0 ≤ j) :
    repeated (i + j) u = repeated i u ++ repeated j u := by
  simp only [repeated, Int.toNat_add hi hj, ← List.flatten_append, List.replicate_append_replicate]

theorem repeated_pos (h : 0 < i) : repeated i u = u ++ repeated (i - 1) u := by
  simpa [show 1 + (i - 1) = i by omega] using
    repeated_add (u := u) (i := 1) (j := i - 1) (by omega) (by omega)

theorem map_repeated : (repeated i u).map σ = repeated i (u.map σ) := by simp [repeated]
theorem reverse_repeated : (repeated i u).reverse = repeated i u.reverse := by
  simp [repeated, List.reverse_flatten]

theorem mem_repeated (h : c ∈ repeated i u) : c ∈ u := by
  simp [repeated, List.mem_replicate] at h; grind

/-- The word with other cells, and other counts. -/
def mapped (σ : Cell → Cell) (f : Count → Count) : Word → Word
  | [] => []
  | .cell c :: w => .cell (σ c) :: mapped σ f w
  | .block u n :: w => .block (u.map σ) (f n) :: mapped σ f w

theorem mapped_spec {d : Values} (σ) {f : Count → Count} (w)
    (h : ∀ n ∈ counts w, (f n).value d = n.value e) :
    text d (mapped σ f w) = (text e w).map σ ∧ (Natural d (mapped σ f w) ↔ Natural e w) := by
  fun_induction counts w <;> simp_all [mapped, map_repeated]

/-- The word does not mention this copy. -/
def lacks (stops : Bool) (w : Word) : Bool := (counts w).all (·.coefficient stops == 0)

theorem lacks_spec (h : lacks stops w) (e : Values) (i) :
    text (e.set stops i) w = text e w ∧ (Natural (e.set stops i) w ↔ Natural e w) := by
  unfold lacks at h
  fun_induction counts w <;> simp_all [Count.value_set]

def reversed : Word → Word
  | [] => []
  | .cell c :: w => reversed w ++ [.cell c]
  | .block u n :: w => reversed w ++ [.block u.reverse n]

@[simp] theorem text_reversed : text e (reversed w) = (text e w).reverse := by
  fun_induction reversed w <;> simp [*, reverse_repeated]
@[simp] theorem natural_reversed : Natural e (reversed w) ↔ Natural e w := by
  fun_induction reversed w <;> simp [*, and_comm]

/-! ## Spelling

This follows the kernel's `spelling`. `done` has the factors so far, the last first. -/

/-- The factors have natural counts, and spell the row. -/
def Spells (e : Values) (done : Word) (l : List Cell) : Prop :=
  Natural e done.reverse ∧ text e done.reverse = l

def absorbed (seen : List Cell) : Word → Option Word
  | [] => none
  | .cell c :: done => absorbed (c :: seen) done
  | .block u n :: done => if u = seen then some (.block u (n.plus 1 (.of 1)) :: done) else none

def addCell (done : Word) (c : Cell) : Word := (absorbed [c] done).getD (.cell c :: done)

def addBlock (u : List Cell) (n : Count) : Word → Word
  | [] => [.block u n]
  | .cell c :: done =>
    if u.getLast? = some c then addCell (addBlock (c :: u.dropLast) n done) c
    else .block u n :: .cell c :: done
  | .block v m :: done =>
    if v = u then addBlock u (m.plus 1 n) done else .block u n :: .block v m :: done

/-- How many copies of a shorter block this one is. -/
def power (u : List Cell) : Option Nat := (List.range (u.length + 1)).reverse.find? fun k =>
  repeated k (u.take (u.length / k)) = u

def addFactor (done : Word) : Factor → Word
  | .cell c => addCell done c
  | .block u n =>
    if n = .of n.constant then (repeated n.constant u).foldl addCell done
    else match power u with
      | some k => addBlock (u.take (u.length / k)) (.plus (.of 0) k n) done
      | none => .block u n :: done

def spelling (w : Word) : Word := (w.foldl addFactor []).reverse

theorem Spells.absorbed (h : Spells e w l) (k : absorbed seen w = some x) :
    Spells e x (l ++ seen) := by
  fun_induction Board.absorbed seen w generalizing l with
  | case2 seen c done ih =>
    simpa [← h.2] using ih (l := text e done.reverse) ⟨by simpa using h.1, rfl⟩ k
  | case3 =>
    cases k
    obtain ⟨natural, rfl⟩ := h
    simp at natural
    simp [Spells, natural, repeated_add natural.2]; omega
  | _ => cases k

theorem Spells.addCell (h : Spells e w l) (c) : Spells e (addCell w c) (l ++ [c]) := by
  unfold Board.addCell
  cases k : Board.absorbed [c] w
  · simpa [Spells] using h
  · exact h.absorbed k

theorem Spells.addBlock (h : Spells e w l) (natural : 0 ≤ n.value e) :
    Spells e (addBlock u n w) (l ++ repeated (n.value e) u) := by
  fun_induction Board.addBlock u n w generalizing l with
  | case2 u n c done last ih =>
    obtain ⟨v, rfl⟩ := List.getLast?_eq_some_iff.1 last
    have turn (i : Int) : repeated i (c :: v) ++ [c] = c :: repeated i (v ++ [c]) := by
      unfold repeated; induction i.toNat <;> simp [List.replicate_succ, *]
    simpa [← h.2, turn] using
      (ih (l := text e done.reverse) ⟨by simpa using h.1, rfl⟩ natural).addCell c
  | case4 u n m done ih =>
    have before := h.1
    simp at before
    simpa [← h.2, repeated_add before.2 natural] using
      ih (l := text e done.reverse) ⟨before.1, rfl⟩ (by simp; omega)
  | _ => obtain ⟨before, rfl⟩ := h; simp_all [Spells]

theorem Spells.addFactor (h : Spells e w l) (natural : Natural e [f]) :
    Spells e (addFactor w f) (l ++ text e [f]) := by
  fun_cases Board.addFactor w f
  case case1 c => exact h.addCell c
  case case2 u n constant =>
    rw [text, show n.value e = n.constant by rw [constant]; exact Count.value_of]
    clear natural
    induction repeated n.constant u generalizing w l with
    | nil => simpa using h
    | cons c v ih => simpa using ih (h.addCell c)
  case case3 u n _ k found =>
    have root : repeated k (u.take (u.length / k)) = u := by simpa using List.find?_some found
    have natural : 0 ≤ n.value e := by simpa using natural
    have copies v : repeated (k * n.value e) v = repeated (n.value e) (repeated k v) := by
      obtain ⟨m, same⟩ := Int.eq_ofNat_of_zero_le natural
      rw [same]; clear same
      induction m with
      | zero => simp
      | succ m ih =>
        rw [Int.natCast_succ, Int.mul_add, repeated_add (Int.mul_nonneg (by omega) (by omega))
          (by omega), ih, repeated_add (by omega) (by omega)]; simp
    simpa [copies, root] using h.addBlock (u := u.take (u.length / k)) (n := .plus (.of 0) k n)
      (by simpa using Int.mul_nonneg (by omega) natural)
  case case4 => obtain ⟨before, rfl⟩ := h; simp_all [Spells]

theorem spelling_spec (natural : Natural e w) :
    Natural e (spelling w) ∧ text e (spelling w) = text e w := by
  suffices ∀ done l, Spells e done l → Spells e (w.foldl addFactor done) (l ++ text e w) from
    this [] [] ⟨natural_nil, rfl⟩
  induction w with
  | nil => simp
  | cons f w ih =>
    have natural := (natural_append (w := [f])).1 natural
    intro done l h
    simpa only [List.append_assoc, ← text_append, List.foldl_cons, List.singleton_append] using
      ih natural.2 _ _ (h.addFactor natural.1)

end Cgt.Board
