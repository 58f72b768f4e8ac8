import Cgt.Positions
/-! A checker of finite strategies. -/
namespace Cgt
open Position

noncomputable section
variable (A : Shelf Game)

/-- Left's move in an atom or its negative, if she needs one; then copies of earlier rows. -/
inductive Reply
  | stay (rows : List (Nat × Nat))
  | play (atom : Nat) (positive : Bool) (option : Nat) (rows : List (Nat × Nat))

inductive Reason
  | covered (rows : List (Nat × Nat))
  | second (replies : List Reply)
  | first (reply : Reply)

def Reason.isFirst : Reason → Bool
  | first _ => true
  | _ => false

def Wins (first : Bool) (a : Value) : Prop := bif first then ¬ a ≤ 0 else 0 ≤ a

structure Strategy where
  known : Shelf (Known A)
  rows : Shelf (Position × Reason)

namespace Strategy
variable {A} (s : Strategy A)

def moves (i : Nat) : (p : Player) → Option (Moves A p)
  | .left => (s.known.get i).bind (·.left)
  | .right => (s.known.get i).bind (·.right)

/-- What each of a player's moves in `±A` adds to a position. -/
def changes (p : Player) (i : Nat) (positive : Bool) : Option (List Position) :=
  (s.moves i (bif positive then p else p.other)).bind fun m =>
    bif m.atom.beq i then
      some (m.positions.map fun q =>
        bif positive then q.plus (-1) (alone i) else (alone i).plus (-1) q)
    else none

def atomChanges : List (Nat × Int) → Option (List Position)
  | [] => some []
  | (i, k) :: rest => (s.changes .right i (0 < k)).bind fun l => (atomChanges rest).map (l ++ ·)

def upChanges (n : Int) : List Position :=
  if 0 < n then [⟨0, -1, 1, []⟩] else if n < 0 then [⟨0, 1, 0, []⟩] else []
def nimChanges (m : Nat) : List Position := (List.range m).map fun k => ⟨0, 0, m ^^^ k, []⟩
def numberChanges (x : Dyadic) : List Position :=
  if step x < 1 ∨ x < 0 then [⟨step x, 0, 0, []⟩] else []

def isPaired (i : Nat) : Bool := ((s.known.get i).bind (·.paired)).any (·.atom.beq i)
def cancels (p : Position) : Bool := p.atoms.all fun t => t.2 == 0 || t.2 % 2 == 0 && s.isPaired t.1

/-- The position less copies of rows before the `n`th, if all its atoms then cancel. -/
def spare (n : Nat) (p : Position) : List (Nat × Nat) → Option Position
  | [] => bif s.cancels p then some p else none
  | (i, k) :: rest => (s.rows.get i).bind fun row =>
    bif i.blt n && !row.2.isFirst then spare n (p.plus (-k) row.1) rest else none

def answers (n : Nat) (p : Position) : Reply → Bool
  | .stay rows => (s.spare n p rows).any fun q => !(zero.plus (-1) q).isNonneg
  | .play i positive k rows => ((s.changes .left i positive).bind (·[k]?)).any fun change =>
    (s.spare n (p.plus 1 change) rows).any isNonneg

def answersAll (n : Nat) (p : Position) : List Position → List Reply → Bool
  | [], _ => true
  | _ :: _, [] => false
  | change :: changes, reply :: replies =>
    s.answers n (p.plus 1 change) reply && answersAll n p changes replies

def checks (n : Nat) (p : Position) : Reason → Bool
  | .covered rows => (s.spare n p rows).any isNonneg
  | .first reply => s.answers n p reply
  | .second replies => (s.atomChanges p.atoms).any fun l =>
    s.answersAll n p
      (l ++ (upChanges p.ups ++ (nimChanges p.nimber ++ numberChanges p.number))) replies

/-- Left wins the first `n` rows. -/
def Won (n : Nat) : Prop :=
  ∀ i < n, ∀ row, s.rows.get i = some row → Wins row.2.isFirst (row.1.val A)

end Strategy
end
end Cgt
