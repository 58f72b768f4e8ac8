import Cgt.Lists
import Cgt.Sums
/-! Sums of games as data, and how a game is read as one. -/
namespace Cgt

/-- A list that is quick to index: the odd places after the first, and then the even ones. -/
inductive Shelf (α : Type) | empty | node (first : α) (odd even : Shelf α)

def Shelf.get : Shelf α → Nat → Option α
  | empty, _ => none
  | node a _ _, 0 => some a
  | node _ odd even, i + 1 => bif (i % 2).beq 0 then odd.get (i / 2) else even.get (i / 2)

/-- A number, some ups, a nimber, and so many copies of some numbered atoms. -/
structure Position where (number : Dyadic) (ups : Int) (nimber : Nat) (atoms : List (Nat × Int))

noncomputable section
variable (A : Shelf Game)

def atomAt (i : Nat) : Game := (A.get i).getD 0

namespace Position

def atomsGame : List (Nat × Int) → Game
  | [] => 0
  | (i, k) :: rest => k • atomAt A i + atomsGame rest

def game (p : Position) : Game := atomsGame A p.atoms + (p.ups • up + (nim p.nimber + num p.number))
def val (p : Position) : Value := value (p.game A)

def insert (i : Nat) (k : Int) : List (Nat × Int) → List (Nat × Int)
  | [] => [(i, k)]
  | (j, c) :: rest => bif i.beq j then (j, c + k) :: rest else (j, c) :: insert i k rest

/-- `p + k·q`. -/
def plus (p : Position) (k : Int) (q : Position) : Position :=
  ⟨p.number + k * q.number, p.ups + k * q.ups,
    bif k % 2 == 0 then p.nimber else p.nimber ^^^ q.nimber,
    q.atoms.foldr (fun t => insert t.1 (k * t.2)) p.atoms⟩

def zero : Position := ⟨0, 0, 0, []⟩
def alone (i : Nat) : Position := ⟨0, 0, 0, [(i, 1)]⟩

/-- Whether a position without atoms is at least 0. -/
def isNonneg (p : Position) : Bool :=
  0 < p.number ∨ p.number = 0 ∧ (1 < p.ups ∨ p.ups = 1 ∧ p.nimber ≠ 1 ∨ p.ups = 0 ∧ p.nimber = 0)

theorem val_def (p : Position) : p.val A =
    value (atomsGame A p.atoms) +
      (p.ups • value up + (value (nim p.nimber) + value (num p.number))) := rfl

theorem nim_zero : nim (0 : Nat) = 0 := nim_nonpos (Int.le_refl 0)
theorem value_nim_xor (a b : Nat) : value (nim (a ^^^ b : Nat)) = value (nim a) + value (nim b) :=
  value_eq.2 (nim_xor a b)

@[simp] theorem val_zero : zero.val A = 0 := by
  rw [val_def, zero, nim_zero]; simp [atomsGame, num_zero]

@[simp] theorem val_alone (i) : (alone i).val A = value (atomAt A i) := by
  rw [val_def, alone, nim_zero]; simp [atomsGame, num_zero]

theorem value_insert (i k l) :
    value (atomsGame A (insert i k l)) = value (atomsGame A l) + k • value (atomAt A i) := by
  induction l with
  | nil => simp [insert, atomsGame]
  | cons t l ih =>
    rw [insert]; cases e : i.beq t.1 <;> simp only [cond, atomsGame, value_add, value_smul, ih]
    · grind
    · rw [Nat.eq_of_beq_eq_true e, Value.add_smul]; grind

@[simp] theorem val_plus (p k q) : (plus p k q).val A = p.val A + k • q.val A := by
  have atoms (l : List (Nat × Int)) :
      value (atomsGame A (l.foldr (fun t => insert t.1 (k * t.2)) p.atoms)) =
      value (atomsGame A p.atoms) + k • value (atomsGame A l) := by
    induction l with
    | nil => simp [atomsGame]
    | cons t l ih =>
      simp only [List.foldr, value_insert, ih, atomsGame, value_add, value_smul,
        Value.smul_add, Value.mul_smul]
      grind
  have nimber : value (nim (bif k % 2 == 0 then p.nimber else p.nimber ^^^ q.nimber : Nat)) =
      value (nim p.nimber) + k • value (nim q.nimber) := by
    rw [Value.smul_parity (neg_value_nim _)]
    rcases Int.emod_two_eq k with e | e <;> simp [e, value_nim_xor]
  simp only [val_def, plus, atoms, nimber, value_num_add, value_num_mul, Value.add_smul,
    Value.smul_add, Value.mul_smul]
  grind

theorem isNonneg_iff {p : Position} (h : value (atomsGame A p.atoms) = 0) :
    0 ≤ p.val A ↔ p.isNonneg := by
  rw [isNonneg, decide_eq_true_eq, ← nonneg_iff, ← value_le, val_def, h]
  exact Value.le_iff (by simp only [value_add, value_smul, value_zero]; grind)

end Position
open Position

/-! ## Reading games as positions -/

structure Reading (G : Game) where
  position : Position
  same : value G = position.val A

structure Readings (l : List Game) where
  positions : List Position
  same : l.map value = positions.map (val A)

namespace Reading
variable {A} {G H : Game}

def atom (i : Nat) (h : atomAt A i = G) : Reading A G := ⟨alone i, by simp [h]⟩
def num (x) : Reading A (num x) := ⟨⟨x, 0, 0, []⟩, by rw [val_def, nim_zero]; simp [atomsGame]⟩
def up : Reading A up := ⟨⟨0, 1, 0, []⟩, by rw [val_def, nim_zero]; simp [atomsGame, num_zero]⟩
def nim (n : Int) : Reading A (nim n) := ⟨⟨0, 0, n.toNat, []⟩, by
  simp only [val_def, Cgt.nim, Int.toNat_natCast]; simp [atomsGame, num_zero]⟩
def add (g : Reading A G) (h : Reading A H) : Reading A (G + H) :=
  ⟨g.position.plus 1 h.position, by simp [g.same, h.same]⟩
def times (n : Int) (g : Reading A G) : Reading A (n • G) :=
  ⟨zero.plus n g.position, by simp [g.same]⟩
def neg (g : Reading A G) : Reading A (-G) :=
  ⟨zero.plus (-1) g.position, by simp [g.same, Value.neg_smul]⟩
def equal (e : G ≈ H) (h : Reading A H) : Reading A G := ⟨h.position, (value_eq.2 e).trans h.same⟩
def same_as (e : G = H) (h : Reading A H) : Reading A G := equal (equiv_of_eq e) h
def empty : Reading A 0 := ⟨zero, by simp⟩

def nil : Readings A [] := ⟨[], rfl⟩
def cons {l} (g : Reading A G) (rest : Readings A l) : Readings A (G :: l) :=
  ⟨g.position :: rest.positions, by simp [g.same, rest.same]⟩

end Reading

/-- One player's options of an atom, up to equality. -/
structure Moves (p : Player) where
  atom : Nat
  positions : List Position
  same : Lists ((options p (atomAt A atom)).map value) (positions.map (val A))

def Moves.of {A p G l} (i : Nat) (e : atomAt A i = G) (h : Lists (options p G) l)
    (r : Readings A l) : Moves A p :=
  ⟨i, r.positions, fun _ => by simp only [← r.same, List.mem_map, e, h _]⟩

/-- An atom that is its own negative. -/
structure Paired where
  atom : Nat
  same : atomAt A atom ≈ -atomAt A atom

/-- What is known of each atom. -/
structure Known where
  left : Option (Moves A .left)
  right : Option (Moves A .right)
  paired : Option (Paired A)

end
end Cgt
