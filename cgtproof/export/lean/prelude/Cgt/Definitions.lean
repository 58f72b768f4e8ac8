/-!
# Short partizan games

To believe an exported theorem, read its statement and this file. All else is checked by Lean.
`=` is identity of forms, and `≈` is equality of values.

`Classical.epsilon P` is something that satisfies `P`, if anything does. `l.attach.map` is `l.map`,
but lets Lean see that a recursion ends, as do `termination_by` and the theorems here.
-/
namespace Cgt
noncomputable section

/-! ## Logic and arithmetic -/

open Classical in
/-- `if`, for any claim. -/
def choose {α : Sort u} (c : Prop) (a b : α) : α := if c then a else b
notation:10 "If " c " then " a " else " b => choose c a b

/-- A solution of `f = F f`. Each recursive definition comes with a proof that it has one. -/
def recursive [Nonempty α] (F : α → α) : α := Classical.epsilon fun f => f = F f

instance : Inhabited Dyadic := ⟨0⟩
instance : Max Dyadic := ⟨fun x y => If x ≤ y then y else x⟩
instance : Min Dyadic := ⟨fun x y => If x ≤ y then x else y⟩
def abs [Max α] [Neg α] (x : α) : α := max x (-x)
/-- `2^j`, for `j` of either sign. -/
def pow2 (j : Int) : Dyadic := (1 : Dyadic) <<< j
/-- Only to write fractions such as `3/8`: it is division only if `y` is 1, 2, 4, 8, …. -/
instance : Div Dyadic := ⟨fun x y => x * pow2 (-y.toRat.num.toNat.log2)⟩
/-- `x/c`, rounded down. On `Int`, `/` and `%` round down too, as divisors are positive. -/
def floorDiv (x c : Dyadic) : Int := (x.toRat / c.toRat).floor
/-- Division by any integer. It is 0 unless `b` is positive. -/
def quotient (a b : Int) : Int := If 0 < b then a / b else 0
def remainder (a b : Int) : Int := a - b * quotient a b
/-- Item `i` of a list that is counted from `first`, or else the nearer end. -/
def item [Inhabited α] (i : Int) (l : List α) (first : Nat := 0) : α := match l with
  | [] => default
  | [a] => a
  | a :: rest => If i ≤ first then a else item i rest (first + 1)
/-- `1/2^j`, where `x = m/2^j` in lowest terms. -/
def step (x : Dyadic) : Dyadic := pow2 (-x.toRat.den.log2)
/-- The integers from `a` to `b`. -/
def range (a b : Int) : List Int := (List.range (b + 1 - a).toNat).map fun (k : Nat) => a + k

/-! ## Forms -/

inductive Player | left | right
deriving DecidableEq

def Player.other : Player → Player
  | left => right
  | right => left

/-- A game tree, with Left's options and Right's. -/
inductive Tree | node (left right : List Tree)

def Tree.options : Player → Tree → List Tree
  | .left, node l _ => l
  | .right, node _ r => r

theorem Tree.size_lt {p t x} (h : x ∈ options p t) : sizeOf x < sizeOf t := by
  cases t; have := List.sizeOf_lt_of_mem h
  cases p <;> simp [options] at * <;> omega

/-- Trees are the same form if they have the same options, in any order and however often. -/
def Tree.Same (s t : Tree) : Prop :=
  ∀ p, (∀ x, (_ : x ∈ s.options p) → ∃ y ∈ t.options p, Same x y) ∧
    ∀ y ∈ t.options p, ∃ x, ∃ _ : x ∈ s.options p, Same x y
termination_by sizeOf s
decreasing_by all_goals exact size_lt ‹_›

/-- A short game form. -/
def Game := Quot Tree.Same

/-- A smallest tree for the form, so that recursion on options ends. -/
theorem Game.has_tree (G : Game) :
    ∃ t, Quot.mk _ t = G ∧ ∀ s : Tree, Quot.mk _ s = G → sizeOf t ≤ sizeOf s := by
  obtain ⟨t, h⟩ := Quot.exists_rep G
  induction e : sizeOf t using Nat.strongRecOn generalizing t with | _ n ih => grind

def Game.tree (G : Game) : Tree := G.has_tree.choose
def Game.size (G : Game) : Nat := sizeOf G.tree

/-- The form `{l | r}`. -/
def form (l r : List Game) : Game := Quot.mk _ (.node (l.map Game.tree) (r.map Game.tree))
def options (p : Player) (G : Game) : List Game := (G.tree.options p).map (Quot.mk _)
abbrev left := options .left
abbrev right := options .right

syntax "⟪" term,* " | " term,* "⟫" : term
macro_rules | `(⟪$l,* | $r,*⟫) => `(form [$l,*] [$r,*])
/-- Options written `G if c`. -/
def when (c : Prop) (written : List Game) : List Game := If c then written else []
/-- Options written `G for k in D`. -/
def each (D : List α) (written : α → List Game) : List Game := D.flatMap written

theorem size_lt {p G X} (h : X ∈ options p G) : X.size < G.size := by
  obtain ⟨x, hx, e⟩ := List.mem_map.1 h
  exact Nat.lt_of_le_of_lt (X.has_tree.choose_spec.2 x e) (Tree.size_lt hx)

macro_rules | `(tactic| decreasing_trivial) => `(tactic| (have := size_lt ‹_›; omega))

/-! ## Order and outcomes -/

/-- `G ≤ H` unless `H ≤ Gᴸ` or `Hᴿ ≤ G` for some option. -/
def le (G H : Game) : Prop := (∀ X ∈ left G, ¬ le H X) ∧ ∀ X ∈ right H, ¬ le X G
termination_by G.size + H.size

/-- Moving first, the player has a move after which the opponent, moving first, does not win. -/
def WinsFirst (p : Player) (G : Game) : Prop := ∃ X, ∃ _ : X ∈ options p G, ¬ WinsFirst p.other X
termination_by G.size

def WinsSecond (p : Player) (G : Game) : Prop := ¬ WinsFirst p.other G

/-- Whether Left wins moving first, and moving second. -/
structure Outcome where (first second : Prop)
def outcome (G : Game) : Outcome := ⟨WinsFirst .left G, ¬ WinsFirst .right G⟩
def Outcome.L : Outcome := ⟨True, True⟩
def Outcome.N : Outcome := ⟨True, False⟩
def Outcome.P : Outcome := ⟨False, True⟩
def Outcome.R : Outcome := ⟨False, False⟩

instance : LE Game := ⟨le⟩
instance : LT Game := ⟨fun G H => G ≤ H ∧ ¬ H ≤ G⟩
instance : HasEquiv Game := ⟨fun G H => G ≤ H ∧ H ≤ G⟩
/-- Better for Left: `R < N < L` and `R < P < L`. -/
instance : LE Outcome := ⟨fun a b => (a.first → b.first) ∧ (a.second → b.second)⟩
instance : LT Outcome := ⟨fun a b => a ≤ b ∧ ¬ b ≤ a⟩
instance : HasEquiv Outcome := ⟨fun a b => (a.first ↔ b.first) ∧ (a.second ↔ b.second)⟩
notation:50 a:51 " ⧏ " b:51 => ¬ b ≤ a
notation:50 a:51 " ⧐ " b:51 => ¬ a ≤ b
notation:50 a:51 " ∥ " b:51 => ¬ a ≤ b ∧ ¬ b ≤ a

/-! ## Sums, negatives and multiples -/

/-- The form in which each player has these options. -/
def ofOptions (moves : Player → List Game) : Game := form (moves .left) (moves .right)

def add (G H : Game) : Game := ofOptions fun p =>
  ((options p G).attach.map fun ⟨X, _⟩ => add X H) ++ (options p H).attach.map fun ⟨X, _⟩ => add G X
termination_by G.size + H.size

def neg (G : Game) : Game := ofOptions fun p => (options p.other G).attach.map fun ⟨X, _⟩ => neg X
termination_by G.size

instance : Zero Game := ⟨⟪ | ⟫⟩
instance : Inhabited Game := ⟨0⟩
instance : Add Game := ⟨add⟩
instance : Neg Game := ⟨neg⟩
instance : Sub Game := ⟨fun G H => G + -H⟩
/-- `n • G` is the sum of `n` copies of `G`, or of `-n` copies of `-G`. -/
instance : SMul Int Game := ⟨fun n G => n.natAbs.repeat (· + if 0 ≤ n then G else -G) 0⟩

/-- A move in `G` removes `H`. -/
def ordinalSum (G H : Game) : Game := ofOptions fun p =>
  options p G ++ (options p H).attach.map fun ⟨X, _⟩ => ordinalSum G X
termination_by H.size

/-! ## Numbers, nimbers and stops -/

/-- The number `m/2^j`. -/
def fraction (m : Int) : (j : Nat) → Game
  | 0 => m.natAbs.repeat (fun G => if 0 ≤ m then ⟪G | ⟫ else ⟪ | G⟫) 0
  | j + 1 => if m % 2 = 0 then fraction (m / 2) j else ⟪fraction (m / 2) j | fraction (m / 2 + 1) j⟫

/-- The canonical form of a number. -/
def num (x : Dyadic) : Game := fraction x.toRat.num x.toRat.den.log2

/-- `*0, …, *(n-1)`. -/
def nimbers : Nat → List Game
  | 0 => []
  | n + 1 => form (nimbers n) (nimbers n) :: nimbers n

/-- `*n`, or 0 if `n` is negative. -/
def nim (n : Int) : Game := form (nimbers n.toNat) (nimbers n.toNat)
def up : Game := ⟪num 0 | nim 1⟫

def IsNumber (G : Game) : Prop := ∃ x, G ≈ num x

/-- The number at which best play stops if `p` starts. Until then each player has a move. -/
def stop (p : Player) (G : Game) : Dyadic :=
  let replies := (options p G).attach.map fun ⟨X, _⟩ => stop p.other X
  If IsNumber G then Classical.epsilon fun x => G ≈ num x
  else (if p = .left then replies.max? else replies.min?).getD 0
termination_by G.size

abbrev LS := stop .left
abbrev RS := stop .right

def Infinitesimal (G : Game) : Prop := ∀ x, 0 < x → num (-x) < G ∧ G < num x

/-- Dicotic: in every position, either both players can move or neither can. -/
def AllSmall (G : Game) : Prop :=
  (left G = [] ↔ right G = []) ∧ ∀ p, ∀ X ∈ options p G, AllSmall X
termination_by G.size

/-! ## Aggregates

These take a list that is written as options are. All but `total` take numbers, and
`LS (num x)` is `x`. No option is in `left G` or `right G` twice, by `nodup_options`. -/

def minimum (numbers : List Game) : Dyadic := (numbers.map LS).min?.getD 0
def maximum (numbers : List Game) : Dyadic := (numbers.map LS).max?.getD 0
def summation (numbers : List Game) : Dyadic := (numbers.map LS).sum
def total (games : List Game) : Game := games.sum

/-- The least natural number that is not listed. -/
def mex (numbers : List Game) : Int := Classical.epsilon fun n : Int =>
  0 ≤ n ∧ num n ∉ numbers ∧ ∀ k : Int, 0 ≤ k → k < n → num k ∈ numbers

/-! ## Canonical forms and birthdays -/

/-- No option is dominated (first line) or reversible (second), here or in any later position. -/
def IsCanonical (G : Game) : Prop :=
  (∀ p, ∀ X ∈ options p G, ∀ Y ∈ options p G, X ≤ Y → X = Y) ∧
  (∀ X ∈ left G, ∀ Y ∈ right X, ¬ Y ≤ G) ∧ (∀ X ∈ right G, ∀ Y ∈ left X, ¬ G ≤ Y) ∧
  ∀ p, ∀ X ∈ options p G, IsCanonical X
termination_by G.size

def canonical (G : Game) : Game := Classical.epsilon fun F => G ≈ F ∧ IsCanonical F

/-- The options of `F` are, one for one, equal to the canonical options of `G`. -/
def HasCanonicalForm (G F : Game) : Prop := ∀ p,
  (∀ X ∈ options p F, ∃ Y ∈ options p (canonical G), X ≈ Y) ∧
  (∀ Y ∈ options p (canonical G), ∃ X ∈ options p F, X ≈ Y) ∧
  ∀ X ∈ options p F, ∀ Y ∈ options p F, X ≈ Y → X = Y

/-- The height of the form's tree. -/
def formalBirthday (G : Game) : Int :=
  let days p := (options p G).attach.map fun ⟨X, _⟩ => formalBirthday X + 1
  (days .left ++ days .right).foldr max 0
termination_by G.size

/-- The day on which the value is born. -/
def birthday (G : Game) : Int := formalBirthday (canonical G)

/-- The canonical forms born by day `n`, each once. -/
def day (n : Int) : List Game := Classical.epsilon fun games =>
  games.Nodup ∧ ∀ G, G ∈ games ↔ IsCanonical G ∧ formalBirthday G ≤ n

/-- The number between `a` and `b` that is born first. -/
def simplest (a b : Dyadic) : Dyadic :=
  If b ≤ a then 0 else Classical.epsilon fun x => a < x ∧ x < b ∧
    ∀ y, a < y → y < b → formalBirthday (num x) ≤ formalBirthday (num y)
