import Cgt.Birthdays
import Cgt.Nimbers
/-! Sums with variables: when their atoms cancel, and when one is no heavier than another. -/
namespace Cgt
open Lean.Grind

theorem Value.smul_add (n : Int) (a b : Value) : n • (a + b) = n • a + n • b :=
  IntModule.zsmul_add ..
theorem Value.add_smul (m n : Int) (a : Value) : (m + n) • a = m • a + n • a :=
  IntModule.add_zsmul ..
theorem Value.mul_smul (m n : Int) (a : Value) : (m * n) • a = m • n • a := IntModule.mul_zsmul ..
theorem Value.neg_smul (n : Int) (a : Value) : -n • a = -(n • a) := IntModule.neg_zsmul ..
theorem Value.smul_neg (n : Int) (a : Value) : n • -a = -(n • a) := IntModule.zsmul_neg ..
@[simp] theorem Value.zero_smul (a : Value) : (0 : Int) • a = 0 := IntModule.zero_zsmul a
@[simp] theorem Value.one_smul (a : Value) : (1 : Int) • a = a := IntModule.one_zsmul a
@[simp] theorem Value.smul_zero (n : Int) : n • (0 : Value) = 0 := IntModule.zsmul_zero n
@[simp] theorem Value.add_zero (a : Value) : a + 0 = a := AddCommMonoid.add_zero a
@[simp] theorem Value.zero_add (a : Value) : 0 + a = a := AddCommMonoid.zero_add a

/-- In a game that is its own negative, only the parity of the copies counts. -/
theorem Value.smul_parity {a : Value} (h : -a = a) (n : Int) : n • a = (n % 2) • a := by
  have : n = n % 2 + (n / 2 + n / 2) := by omega
  conv => lhs; rw [this, add_smul, add_smul]; arg 2; arg 1; rw [← h, smul_neg]
  grind

theorem value_num_add (x y) : value (num (x + y)) = value (num x) + value (num y) :=
  value_eq.2 (num_add x y)
theorem value_num_mul (n : Int) (x) : value (num (n * x)) = n • value (num x) :=
  value_eq.2 (num_mul n x)
theorem neg_value_nim (n) : -value (nim n) = value (nim n) := congrArg value (neg_nim n)

/-- A sum as it is written. Its atoms are numbered. -/
inductive Sum
  | zero | atom (i : Nat) | num (x : Dyadic) | add (a b : Sum) | neg (a : Sum)
  | times (n : Int) (a : Sum) | choice (c : Prop) (a b : Sum)

namespace Sum
noncomputable section

inductive Atom | form (G : Game) | nim (n : Int)

def Atom.game : Atom → Game
  | .form G => G
  | .nim n => Cgt.nim n

/-- So many copies are worth nothing. -/
def Atom.Cancels (k : Int) : Atom → Prop
  | .form _ => k = 0
  | .nim n => k % 2 = 0 ∨ n ≤ 0

variable (A : List Atom)

def atomAt (i : Nat) : Atom := A.getD i (.nim 0)

def game : Sum → Game
  | zero => Cgt.num 0
  | atom i => (atomAt A i).game
  | num x => Cgt.num x
  | add a b => a.game + b.game
  | neg a => -a.game
  | times n a => n • a.game
  | choice c a b => If c then a.game else b.game

/-- Each occurrence of an atom in `k` copies of the sum, with its coefficient, before `rest`. -/
def atoms (k : Int) (rest : List (Nat × Int)) : Sum → List (Nat × Int)
  | atom i => (i, k) :: rest
  | zero | num _ => rest
  | add a b => a.atoms k (b.atoms k rest)
  | neg a => a.atoms (-k) rest
  | times n a => a.atoms (n * k) rest
  | choice c a b => a.atoms (If c then k else 0) (b.atoms (If c then 0 else k) rest)

/-- The number in `k` copies of the sum, plus `rest`. -/
def number (k : Int) (rest : Dyadic) : Sum → Dyadic
  | zero | atom _ => rest
  | num x => k * x + rest
  | add a b => a.number k (b.number k rest)
  | neg a => a.number (-k) rest
  | times n a => a.number (n * k) rest
  | choice c a b => a.number (If c then k else 0) (b.number (If c then 0 else k) rest)

/-- The total of `f` over the coefficients of one atom. -/
def tally (f : Int → Int) (i : Nat) : List (Nat × Int) → Int
  | [] => 0
  | (j, k) :: rest =>
    match Nat.beq i j with | true => f k + tally f i rest | false => tally f i rest

def ForAll (P : Nat → Prop) : Nat → Prop
  | 0 => True
  | n + 1 => P n ∧ ForAll P n

theorem tally_cons (f i j k rest) :
    tally f i ((j, k) :: rest) = (if i = j then f k else 0) + tally f i rest := by
  rw [tally]; split <;> simp_all [← Bool.not_eq_true]

section
variable {M} [IntModule M] (w : Nat → M) (f : Int → Int)

def total : List (Nat × Int) → M
  | [] => 0
  | (i, k) :: rest => f k • w i + total rest

def upTo (c : Nat → Int) : Nat → M
  | 0 => 0
  | n + 1 => c n • w n + upTo c n

/-- A total may be taken atom by atom. -/
theorem total_eq {n} (beyond : ∀ i, n ≤ i → w i = 0) (l) :
    total w f l = upTo w (tally f · l) n := by
  induction l with
  | nil => clear beyond; induction n <;> grind [total, upTo, tally, IntModule.zero_zsmul]
  | cons t l ih =>
    obtain ⟨j, k⟩ := t
    have split (m : Nat) : upTo w (tally f · ((j, k) :: l)) m =
        (if j < m then f k • w j else 0) + upTo w (tally f · l) m := by
      induction m with
      | zero => simp [upTo, AddCommMonoid.add_zero]
      | succ m ih =>
        rw [upTo, ih, upTo, tally_cons, IntModule.add_zsmul]
        by_cases m = j <;> grind [IntModule.zero_zsmul]
    rw [split, total, ih]; split
    · rfl
    · rw [beyond j (by omega), IntModule.zsmul_zero]
end

theorem beyond {A : List Atom} {i} (h : A.length ≤ i) : (atomAt A i).game = 0 := by
  simp [atomAt, h, Atom.game, nim_nonpos]

theorem flatten (s : Sum) (k rest x) :
    total (fun i => value (atomAt A i).game) id (s.atoms k rest) + value (Cgt.num (s.number k x)) =
      k • value (s.game A) +
        (total (fun i => value (atomAt A i).game) id rest + value (Cgt.num x)) := by
  induction s generalizing k rest x <;> simp only [atoms, number, game, total, id, *]
  case zero => simp [num_zero]
  case atom => grind
  case num => rw [value_num_add, value_num_mul]; grind
  case add => rw [value_add, Value.smul_add, AddCommMonoid.add_assoc]
  case neg => rw [value_neg, Value.smul_neg, Value.neg_smul]
  case times => rw [value_smul, Int.mul_comm, Value.mul_smul]
  case choice c _ _ _ _ => by_cases h : c <;> simp [choose, h]

/-- A sum whose atoms cancel is its number. -/
theorem cancel (s : Sum)
    (h : ForAll (fun i => (atomAt A i).Cancels (tally id i (s.atoms 1 []))) A.length) :
    value (s.game A) = value (Cgt.num (s.number 1 0)) := by
  have zero (c : Nat → Int) (n) (h : ForAll (fun i => (atomAt A i).Cancels (c i)) n) :
      upTo (fun i => value (atomAt A i).game) c n = 0 := by
    induction n with
    | zero => rfl
    | succ n ih =>
      have := h.1
      rw [upTo, ih h.2]; cases e : atomAt A n <;> simp only [e, Atom.Cancels, Atom.game] at *
      · simp [this]
      · rcases this with even | empty
        · simp [Value.smul_parity (neg_value_nim _) (c n), even]
        · simp [nim_nonpos empty]
  have := flatten A s 1 [] 0
  rw [total_eq _ _ fun _ h => congrArg value (beyond h), zero _ _ h] at this
  simpa [total, num_zero] using this.symm

/-- What is left of a comparison, less those of the premises. -/
def less (rest : Sum) : List (Sum × Sum) → Sum
  | [] => rest
  | (low, high) :: premises => less (add rest (neg (add high (neg low)))) premises

def All : List (Sum × Sum) → Prop
  | [] => True
  | (low, high) :: premises => low.game A ≤ high.game A ∧ All premises

theorem less_le {premises rest} (h : All A premises) :
    (less rest premises).game A ≤ rest.game A := by
  fun_induction less rest premises with
  | case1 => exact le_refl _
  | case2 rest low high _ ih =>
    exact le_trans (ih h.2) ((Value.le_iff (by simp only [game, value_add, value_neg]; grind)).1
      (value_le.2 h.1) : value _ ≤ value _)

/-- Comparisons add up. -/
theorem _root_.Cgt.Rule.group (g h : Sum) (premises : List (Sum × Sum)) :
    let rest := less (add h (neg g)) premises
    All A premises ∧
      ForAll (fun i => (atomAt A i).Cancels (tally id i (rest.atoms 1 []))) A.length →
    (0 ≤ rest.number 1 0 → g.game A ≤ h.game A) ∧
      (0 < rest.number 1 0 → ¬ h.game A ≤ g.game A) := by
  intro rest ⟨all, cancels⟩
  have low := le_trans (value_eq.1 (cancel A rest cancels)).2 (less_le A all)
  have up : 0 ≤ game A (add h (neg g)) ↔ g.game A ≤ h.game A :=
    Value.sub_nonneg (a := value _) (b := value _)
  have down : game A (add h (neg g)) ≤ 0 ↔ h.game A ≤ g.game A :=
    Value.le_iff (a := value _) (b := 0) (c := value _) (d := value _)
      (by simp only [game, value_add, value_neg]; grind)
  rw [← num_zero] at up down
  exact ⟨fun x => up.1 (le_trans (num_le_num.2 x) low),
    fun x bad => by have := num_le_num.1 (le_trans low (down.2 bad)); grind⟩

/-! ## Weights -/

/-- Nothing in the sum is hidden from `atoms`: it has no number but 0. -/
def isBare : Sum → Bool
  | zero | atom _ => true
  | num _ => false
  | add a b | choice _ a b => a.isBare && b.isBare
  | neg a | times _ a => a.isBare

theorem abs_eq (k : Int) : abs k = k.natAbs := by unfold abs; omega

theorem weight (s : Sum) (k rest) :
    let excess := abs k * formalBirthday (s.game A) +
      total (fun i => formalBirthday (atomAt A i).game) abs rest
      - total (fun i => formalBirthday (atomAt A i).game) abs (s.atoms k rest)
    0 ≤ excess ∧ (s.isBare → excess = 0) := by
  induction s generalizing k rest <;> simp only [atoms, game, isBare]
  case zero => simp [num_zero, formalBirthday_zero]
  case atom => simp only [total, show ∀ a b : Int, a • b = a * b from fun _ _ => rfl]; omega
  case num x =>
    have := Int.mul_nonneg (Int.natCast_nonneg k.natAbs) (formalBirthday_nonneg (Cgt.num x))
    exact ⟨by rw [abs_eq]; omega, nofun⟩
  case add a b ia ib =>
    have := ia k (b.atoms k rest); have := ib k rest
    rw [formalBirthday_add, Int.mul_add]; grind
  case neg ia => simpa only [formalBirthday_neg, abs_eq, Int.natAbs_neg] using ia (-k) rest
  case times n _ ia =>
    simpa only [formalBirthday_smul, abs_eq, Int.natAbs_mul, Int.natCast_mul, Int.mul_assoc,
      Int.mul_left_comm] using ia (n * k) rest
  case choice c a b ia ib =>
    have := ia (If c then k else 0) (b.atoms (If c then 0 else k) rest)
    have := ib (If c then 0 else k) rest
    have : abs (0 : Int) = 0 := rfl
    by_cases h : c <;> simp only [choose, h, if_true, if_false] at * <;> grind

def Atom.Within (a b : Int) : Atom → Prop
  | .form _ => a ≤ b
  | .nim n => a ≤ b ∨ n ≤ 0

/-- A sum with no more copies of any atom, counted without sign, is born no later. -/
theorem lighter (s t : Sum) (bare : s.isBare) : ForAll (fun i =>
      (atomAt A i).Within (tally abs i (s.atoms 1 [])) (tally abs i (t.atoms 1 []))) A.length →
    formalBirthday (s.game A) ≤ formalBirthday (t.game A) := by
  intro fewer
  let w i := formalBirthday (atomAt A i).game
  have mono (a b : Nat → Int) (n) (h : ForAll (fun i => (atomAt A i).Within (a i) (b i)) n) :
      upTo w a n ≤ upTo w b n := by
    induction n with
    | zero => exact Int.le_refl _
    | succ n ih =>
      refine Int.add_le_add ?_ (ih h.2)
      have := h.1
      show a n * formalBirthday _ ≤ b n * formalBirthday _
      cases e : atomAt A n <;> simp only [e, Atom.Within, Atom.game] at *
      · exact Int.mul_le_mul_of_nonneg_right this (formalBirthday_nonneg _)
      · rcases this with h | empty
        · exact Int.mul_le_mul_of_nonneg_right h (formalBirthday_nonneg _)
        · simp [nim_nonpos empty, formalBirthday_zero]
  have beyond (i) (h : A.length ≤ i) : w i = 0 := by simp only [w, beyond h, formalBirthday_zero]
  have one := (weight A s 1 []).2 bare
  have other := (weight A t 1 []).1
  have := mono _ _ _ fewer
  rw [← total_eq w abs beyond, ← total_eq w abs beyond] at this
  simp only [total, show abs (1 : Int) = 1 from rfl, w] at *; omega

end
end Sum
end Cgt
