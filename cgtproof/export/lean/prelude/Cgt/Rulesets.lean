import Cgt.Definitions
/-! # Games on boards

Read this file too if a statement mentions a board. Patterns are as in docs/rulesets.md. -/
namespace Cgt.Board

/-- A row and a column. -/
abbrev Place := Int × Int
/-- The code of a character. Outside a board there are spaces, which have code 32. -/
abbrev Cell := Nat
abbrev Grid := Place → Cell

/-- The first row is `head`, any number of copies of `run`, and `tail`. -/
structure Pattern (α : Type) where (head run tail : List α) (below : List (List α))

/-- Each character is an item, except that a choice such as `[LR]` is one. -/
def items (text : List Char) : List (List Char) :=
  (text.splitOn ']').flatMap fun piece => match piece.splitOn '[' with
    | [plain, choice] => plain.map ([·]) ++ [choice]
    | _ => piece.map ([·])

/-- Reads `head(run)*tail` or `row|row|row`. -/
def Pattern.read (text : String) (meaning : List Char → α) : Pattern α :=
  let row text := (items text).map meaning
  match text.toList.splitOnP (· ∈ ['(', ')']), text.toList.splitOn '|' with
  | [head, run, '*' :: tail], _ => ⟨row head, row run, row tail, []⟩
  | _, rows => ⟨row (rows.headD []), [], [], rows.tail.map row⟩

/-- The first row, with `k` copies of the run. -/
def Pattern.top (p : Pattern α) (k : Nat) := p.head ++ (List.replicate k p.run).flatten ++ p.tail

/-- The items with their places, from `(0, 0)`. -/
def Pattern.spots (p : Pattern α) (k : Nat) : List (Place × α) :=
  (p.top k :: p.below).zipIdx.flatMap fun (row, i) => row.zipIdx.map fun (a, j) => ((i, j), a)

/-- One of the eight symmetries of the square. -/
structure Turn where (flip mirror transpose : Bool)

/-- Turns a place about `(0, 0)`, and then moves that to `o`. -/
def Turn.place (t : Turn) (o x : Place) : Place :=
  let i := if t.flip then -x.1 else x.1
  let j := if t.mirror then -x.2 else x.2
  if t.transpose then (o.1 + j, o.2 + i) else (o.1 + i, o.2 + j)

/-- A rule applies as written, or mirrored too, or under all eight symmetries. -/
inductive Ways | one | both | all

def Ways.allow : Ways → Turn → Bool
  | one, t => !t.flip && !t.transpose && !t.mirror
  | both, t => !t.flip && !t.transpose
  | all, _ => true

/-- `before` has a choice of cells at each place. `after` has a cell, or `none` for `?`. -/
structure Rule where
  (before : Pattern (List Cell)) (after : Pattern (Option Cell))
  (edgeBefore edgeAfter : Bool) (ways : Ways)

def rule (before after : String) (edgeBefore edgeAfter := false) (ways := Ways.one) : Rule :=
  ⟨.read before (·.map Char.toNat), .read after fun c => (c.erase '?').head?.map Char.toNat,
    edgeBefore, edgeAfter, ways⟩

/-- The rule applies at `(0, 0)`, with `k` copies of its run. An edge is any cell not `live`. -/
def Rule.Fits (r : Rule) (live : List Cell) (k : Nat) (g : Grid) : Prop :=
  (∀ spot ∈ r.before.spots k, g spot.1 ∈ spot.2) ∧
  (r.edgeBefore → g (0, -1) ∉ live) ∧ (r.edgeAfter → g (0, (r.before.top k).length) ∉ live)

/-- How far the run moves to the right, carrying the cells that `?` keeps. -/
def Rule.shift (r : Rule) : Int := r.after.head.length - r.before.head.length

/-- The grid after the rule is applied at `(0, 0)`. -/
def Rule.result (r : Rule) (k : Nat) (g : Grid) : Grid := fun x =>
  match (r.after.spots k).lookup x with
  | some written => written.getD (g (x.1, x.2 - r.shift))
  | none => g x

structure _root_.Cgt.Ruleset where (left right : List Rule)

def side (R : Ruleset) (p : Player) : List Rule := if p = .left then R.left else R.right

/-- The cells that some pattern mentions. All others are walls. -/
def live (R : Ruleset) : List Cell :=
  List.eraseDups <| (R.left ++ R.right).flatMap fun r => (r.before.spots 1).flatMap (·.2)

/-- `p` can move from `g` to `h`: one of `p`'s rules fits somewhere, turned as it allows. -/
def Move (R : Ruleset) (p : Player) (g h : Grid) : Prop :=
  ∃ r ∈ side R p, ∃ t, r.ways.allow t ∧ ∃ o k,
    r.Fits (live R) k (g ∘ t.place o) ∧ h ∘ t.place o = r.result k (g ∘ t.place o)

/-- All but finitely many cells are walls. -/
def Finite (R : Ruleset) (g : Grid) : Prop := ∃ S : List Place, ∀ x, g x ∈ live R → x ∈ S

/-- The form whose options are the moves. Each ruleset comes with a proof that there is one. -/
noncomputable def game (R : Ruleset) : Grid → Game := Classical.epsilon fun game =>
  ∀ g, Finite R g → ∀ p X, X ∈ options p (game g) ↔ ∃ h, Move R p g h ∧ game h = X

/-- The grid within a rectangle, and spaces outside it. -/
def framed (rows columns : Int) (g : Grid) : Grid := fun x =>
  if 0 ≤ x.1 ∧ x.1 < rows ∧ 0 ≤ x.2 ∧ x.2 < columns then g x else 32

/-- The cells, row by row, are the digits of `code` in base `2^21`, from the lowest. -/
structure Cells where (rows columns code : Nat)

def Cells.grid (b : Cells) : Grid := framed b.rows b.columns fun x =>
  b.code >>> (21 * (x.1.toNat * b.columns + x.2.toNat)) % 2 ^ 21

/-- `cells!"..|.#"`, with `|` between rows. Lean computes far faster on numbers than on strings. -/
macro:max "cells!" text:str : term =>
  let rows := text.getString.toList.splitOn '|'
  let code := rows.flatten.foldr (fun cell rest => cell.toNat + rest <<< 21) 0
  let n (k : Nat) := Lean.Syntax.mkNatLit k
  `(Cells.mk (nat_lit $(n rows.length)) (nat_lit $(n rows.head!.length)) (nat_lit $(n code)))

/-- A grid whose row 0 has these cells, from column 0. -/
def row (cells : List Cell) : Grid := fun x =>
  if x.1 = 0 ∧ 0 ≤ x.2 then cells.getD x.2.toNat 32 else 32

def repeated (n : Int) (cells : List Cell) : List Cell := (List.replicate n.toNat cells).flatten

end Board

noncomputable def board (R : Ruleset) (b : Board.Cells) : Game := Board.game R b.grid

/-- A board of free cells. -/
noncomputable def rectangle (R : Ruleset) (rows columns : Int) : Game :=
  Board.game R (Board.framed rows columns fun _ => '.'.toNat)

/-- A board of one row, with so many copies of each block. It is empty if a count is negative. -/
noncomputable def word (R : Ruleset) (blocks : List (String × Int)) : Game :=
  Board.game R <| Board.row <| if ∀ b ∈ blocks, 0 ≤ b.2
    then blocks.flatMap fun b => Board.repeated b.2 (b.1.toList.map Char.toNat) else []

end Cgt
