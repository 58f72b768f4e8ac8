import Cgt.Arithmetic
/-! A checker of proofs that linear constraints on integers and dyadic numbers have no solution. -/
namespace Cgt.Linear

inductive Whole
  | nat (n : Nat) | var (i : Nat) | add (a b : Whole) | neg (a : Whole) | mul (a b : Whole)

/-- `frac a j` is `a/2^j`. -/
inductive Number
  | nat (n : Nat) | frac (a j : Nat) | var (i : Nat) | cast (a : Whole)
  | add (a b : Number) | neg (a : Number) | mul (a b : Number)

inductive Relation | le | lt | eq | notLe | notLt | notEq

inductive Constraint
  | whole (r : Relation) (a b : Whole)
  | number (r : Relation) (a b : Number)

variable (z : List Int) (d : List Dyadic)

def Whole.eval : Whole → Int
  | nat n => OfNat.ofNat n
  | var i => z.getD i 0
  | add a b => a.eval + b.eval
  | neg a => -a.eval
  | mul a b => a.eval * b.eval

noncomputable def Number.eval : Number → Dyadic
  | nat n => OfNat.ofNat n
  | frac a j => OfNat.ofNat a / OfNat.ofNat (2 ^ j)
  | var i => d.getD i 0
  | cast a => a.eval z
  | add a b => a.eval + b.eval
  | neg a => -a.eval
  | mul a b => a.eval * b.eval

def Relation.Holds [LE α] [LT α] (a b : α) : Relation → Prop
  | le => a ≤ b
  | lt => a < b
  | eq => a = b
  | notLe => ¬ a ≤ b
  | notLt => ¬ a < b
  | notEq => ¬ a = b

def Constraint.Holds : Constraint → Prop
  | whole r a b => r.Holds (a.eval z) (b.eval z)
  | number r a b => r.Holds (a.eval z d) (b.eval z d)

/-- The constraints, one after another, imply `False`. -/
def Absurd : List Constraint → Prop
  | [] => False
  | c :: rest => c.Holds z d → Absurd rest

/-! Integer variables take the even places, and dyadic ones the odd. -/

def valuation (i : Nat) : Rat := if i % 2 = 0 then z.getD (i / 2) 0 else (d.getD (i / 2) 0).toRat

def total : List (Nat × Rat) → Rat
  | [] => 0
  | (i, c) :: rest => c * valuation z d i + total rest

structure Form where (const : Rat) (terms : List (Nat × Rat))

def Form.eval (f : Form) : Rat := f.const + total z d f.terms

def insert (i : Nat) (c : Rat) : List (Nat × Rat) → List (Nat × Rat)
  | [] => [(i, c)]
  | (j, b) :: rest => bif i == j then (j, b + c) :: rest else (j, b) :: insert i c rest

/-- `f + k·g`. -/
def Form.plus (f : Form) (k : Rat) (g : Form) : Form :=
  ⟨f.const + k * g.const, g.terms.foldr (fun t => insert t.1 (k * t.2)) f.terms⟩

def Form.times (f g : Form) : Option Form :=
  bif f.terms.isEmpty then plus ⟨0, []⟩ f.const g
  else bif g.terms.isEmpty then plus ⟨0, []⟩ g.const f else none

def Whole.form : Whole → Option Form
  | nat n => some ⟨n, []⟩
  | var i => some ⟨0, [(2 * i, 1)]⟩
  | add a b => a.form.bind fun f => b.form.map (f.plus 1)
  | neg a => a.form.map (Form.plus ⟨0, []⟩ (-1))
  | mul a b => a.form.bind fun f => b.form.bind f.times

def Number.form : Number → Option Form
  | nat n => some ⟨n, []⟩
  | frac a j => some ⟨a / (2 ^ j : Nat), []⟩
  | var i => some ⟨0, [(2 * i + 1, 1)]⟩
  | cast a => a.form
  | add a b => a.form.bind fun f => b.form.map (f.plus 1)
  | neg a => a.form.map (Form.plus ⟨0, []⟩ (-1))
  | mul a b => a.form.bind fun f => b.form.bind f.times

/-- The form is positive, or if the row is not strict it may be 0. -/
structure Row where (form : Form) (strict : Bool)

def Row.Holds (r : Row) : Prop := 0 ≤ r.form.eval z d ∧ (r.strict → 0 < r.form.eval z d)

def Form.isZero (f : Form) : Bool := f.const = 0 && f.terms.all (·.2 = 0)

/-- A disequality is of use only if its sides are the same form. -/
def Relation.rows (a b : Form) : Relation → List Row
  | le => [⟨b.plus (-1) a, false⟩]
  | lt => [⟨b.plus (-1) a, true⟩]
  | eq => [⟨b.plus (-1) a, false⟩, ⟨a.plus (-1) b, false⟩]
  | notLe => [⟨a.plus (-1) b, true⟩]
  | notLt => [⟨a.plus (-1) b, false⟩]
  | notEq => bif (a.plus (-1) b).isZero then [⟨⟨0, []⟩, true⟩] else []

def Constraint.rows : Constraint → List Row
  | whole r a b => match a.form, b.form with | some f, some g => r.rows f g | _, _ => []
  | number r a b => match a.form, b.form with | some f, some g => r.rows f g | _, _ => []

/-- So many copies, one more than stated, of each of some rows. -/
def combine (rows : List Row) : List (Nat × Nat) → Row
  | [] => ⟨⟨0, []⟩, false⟩
  | (i, k) :: rest =>
    let r := rows.getD i ⟨⟨0, []⟩, false⟩
    let s := combine rows rest
    ⟨s.form.plus (k + 1 : Nat) r.form, s.strict || r.strict⟩

def Row.isFalse (r : Row) : Bool :=
  r.form.terms.all (·.2 = 0) && (r.form.const < 0 || r.strict && r.form.const = 0)

def Form.isWhole (f : Form) : Bool := f.terms.all fun t => t.2 = 0 || t.1 % 2 = 0 && t.2.den = 1

/-- Where the variables add up to an integer, the constant may be rounded down. -/
def Row.rounded (r : Row) : Row :=
  ⟨⟨bif r.strict then (-(-r.form.const).floor - 1 : Int) else r.form.const.floor, r.form.terms⟩,
    false⟩

inductive Proof
  /-- These rows add up to a false one. -/
  | sum (copies : List (Nat × Nat))
  /-- A new row: a sum, divided by one more than `divisor`, and rounded. -/
  | cut (copies : List (Nat × Nat)) (divisor : Nat) (rest : Proof)
  /-- A new row in each case: the form is at least 0, or it is negative. -/
  | split (const : Int) (terms : List (Nat × Int)) (yes no : Proof)

def Proof.check (rows : List Row) : Proof → Bool
  | sum copies => (combine rows copies).isFalse
  | cut copies divisor rest =>
    let r := combine rows copies
    let f := Form.plus ⟨0, []⟩ ((divisor + 1 : Nat) : Rat)⁻¹ r.form
    f.isWhole && rest.check (rows ++ [Row.rounded ⟨f, r.strict⟩])
  | split const terms yes no =>
    let f : Form := ⟨const, terms.map fun t => (t.1, t.2)⟩
    yes.check (rows ++ [⟨f, false⟩]) && no.check (rows ++ [⟨Form.plus ⟨0, []⟩ (-1) f, true⟩])

end Cgt.Linear
