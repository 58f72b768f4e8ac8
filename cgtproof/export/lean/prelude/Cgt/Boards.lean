import Cgt.BoardMoves
import Cgt.BoardParts
import Cgt.Order
/-! The facts about written boards that exported proofs use. Each ends in a check by computation. -/
namespace Cgt.Board
noncomputable section

/-- A ruleset, ready for computing: its live cells, each player's turned rules without repeats,
and the directions in which a rule can span several places. -/
structure Table where
  (live : List Cell) (left right : List (Rule × Turn)) (down across : Bool)

variable {R : Ruleset} {T : Table} {b : Cells}

def Table.rules (T : Table) (p : Player) : List (Rule × Turn) := p.rec T.left T.right

structure Sound (R : Ruleset) (T : Table) : Prop where
  ends : Ends R
  live : live R = T.live
  spans : Spans R T.down T.across
  small : ∀ p, ∀ r ∈ side R p, r.Small
  gives : ∀ p, Gives R p (T.rules p)

def Table.Lists (T : Table) (R : Ruleset) (p : Player) : Bool :=
  (side R p).all (·.Small) && (T.rules p).all (· ∈ turned R p) &&
    Covered (Maps T.live ⟨false, false, false⟩ id) (turned R p) (T.rules p)

theorem sound (e : Ends R)
    (check : live R = T.live ∧ Spans R T.down T.across ∧ T.Lists R .left ∧ T.Lists R .right) :
    Sound R T := by
  have lists : ∀ p, T.Lists R p := Player.forall.2 check.2.2
  simp only [Table.Lists, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq, ← check.1] at lists
  exact ⟨e, check.1, check.2.1, fun p => (lists p).1.1,
    fun p => gives e.valid (lists p).1.2 (lists p).2⟩

/-! ## Options -/

def sameCodes (l m : List Nat) : Bool := every l (among · m) && every m (among · l)

/-- The games are the boards of this size with these codes. -/
inductive Listed (R : Ruleset) (rows columns : Nat) : List Nat → List Game → Prop
  | nil : Listed R rows columns [] []
  | cons : Listed R rows columns codes games →
    Listed R rows columns (code :: codes) (board R ⟨rows, columns, code⟩ :: games)

/-- Lean elaborates one of these faster than four of `cons`. -/
theorem Listed.four (h : Listed R m n codes games) : Listed R m n (w :: x :: y :: z :: codes)
    (board R ⟨m, n, w⟩ :: board R ⟨m, n, x⟩ :: board R ⟨m, n, y⟩ :: board R ⟨m, n, z⟩ :: games) :=
  h.cons.cons.cons.cons

theorem Listed.eq (h : Listed R rows columns codes games) :
    games = codes.map fun code => board R ⟨rows, columns, code⟩ := by
  induction h <;> simp [*]

theorem Sound.options (s : Sound R T) (listed : Listed R rows columns codes games)
    (check : sameCodes (results T.live (T.rules p) ⟨rows, columns, code⟩) codes) :
    ∀ X, X ∈ options p (board R ⟨rows, columns, code⟩) ↔ X ∈ games := by
  intro X
  simp only [sameCodes, Bool.and_eq_true, every_iff, among_eq, decide_eq_true_eq] at check
  simp only [listed.eq, board, s.ends.mem_options (Cells.finite s.ends _), List.mem_map,
    move_results s.ends (s.small p) (s.gives p), s.live]
  exact ⟨fun ⟨_, ⟨c, hc, e⟩, hX⟩ => ⟨c, check.1 c hc, e ▸ hX⟩,
    fun ⟨c, hc, hX⟩ => ⟨_, ⟨c, check.2 c hc, rfl⟩, hX⟩⟩

/-! ## Rectangles -/

theorem rectangle_eq (check : rows = b.rows ∧ columns = b.columns ∧
    (List.range b.rows).all fun i => (List.range b.columns).all fun j =>
      Nat.beq (digit b.code (i * b.columns + j)) 46) : rectangle R rows columns = board R b := by
  obtain ⟨rfl, rfl, free⟩ := check
  simp only [List.all_eq_true, List.mem_range, Nat.beq_eq] at free
  exact congrArg (game R) (funext fun x =>
    ite_congr rfl (fun _ => (free _ (by omega) _ (by omega)).symm) fun _ => rfl)

theorem Sound.no_rectangle (s : Sound R T)
    (check : (rows ≤ 0 ∨ columns ≤ 0 ∨ 46 ∉ T.live) ∧ b.holding T.live = []) :
    rectangle R rows columns = board R b := by
  have outside := s.ends.outside
  rw [← s.live] at check
  rw [rectangle, board, s.ends.dead, s.ends.dead]
  · exact fun x hx => by simpa [check.2] using Cells.holds outside hx
  · intro x; simp only [framed, Char.reduceToNat]; grind

/-! ## Symmetries -/

/-- Exchanges the cells of each pair, if it is listed both ways round. -/
def swap (pairs : List (Cell × Cell)) (c : Cell) : Cell :=
  pairs.rec c fun pair _ rest => (Nat.beq c pair.1).rec rest pair.2

theorem exchange (h : ∀ a ∈ pairs, a.1 ∈ L ∧ a.2 ∈ L ∧ swap pairs a.2 = a.1) :
    Exchange L (swap pairs) := by
  have cases c : swap pairs c = c ∨ (c, swap pairs c) ∈ pairs := by
    clear h
    induction pairs with
    | nil => exact .inl rfl
    | cons a pairs ih =>
      rw [show swap (a :: pairs) c = _ from rec_eq (no := swap pairs c)]
      simp only [Nat.beq_eq]; grind
  constructor <;> intro c <;> rcases cases c with e | m
  · rw [e, e]
  · exact (h _ m).2.2
  · rw [e]
  · exact iff_of_true (h _ m).2.1 (h _ m).1

/-- The turn and the exchange of cells keep every form, or negate every form. -/
def Symmetry (R : Ruleset) (t : Turn) (pairs : List (Cell × Cell)) (negate : Bool) : Prop :=
  Carries R t (swap pairs) negate

theorem Sound.symmetry (s : Sound R T)
    (check : (∀ a ∈ pairs, a.1 ∈ T.live ∧ a.2 ∈ T.live ∧ swap pairs a.2 = a.1) ∧
      [Player.left, .right].all fun p =>
        let images := T.rules (bif negate then p.other else p)
        Covered (Maps T.live t (swap pairs)) (T.rules p) images &&
          Covered (flip (Maps T.live t (swap pairs))) images (T.rules p)) :
    Symmetry R t pairs negate := by
  rw [← s.live] at check
  exact carries s.ends.valid s.gives (exchange check.1) (Player.forall.2 (by simpa using check.2))

theorem Symmetry.comp (a : Symmetry R t pairs m) (b : Symmetry R u [] n)
    (check : t.comp u = both ∧ (m ^^ n) = negate) : Symmetry R both pairs negate :=
  check.1 ▸ check.2 ▸ Carries.comp a b

/-! ## Parts

A region is a set of bits. Its rows start `columns + 1` apart, so that their ends do not touch. -/

def Cells.region (b : Cells) (mask : Nat) : Grid :=
  only (fun x => mask.testBit (index (b.columns + 1) x)) b.grid

def bits (l : List (Nat × Nat)) (f : Nat → Nat → Nat) : Nat :=
  l.rec 0 fun a _ rest => Nat.lor (Nat.shiftLeft 1 (a.rec f)) rest

theorem testBit_bits : (bits l f).testBit n ↔ ∃ a ∈ l, f a.1 a.2 = n := by
  induction l with
  | nil => simp [bits]
  | cons a l ih =>
    show (1 <<< f a.1 a.2 ||| bits l f).testBit n ↔ _
    simp only [Nat.one_shiftLeft, Nat.testBit_or, Nat.testBit_two_pow, Bool.or_eq_true, ih,
      decide_eq_true_eq, List.mem_cons, exists_eq_or_imp]

/-- A board that lies in a larger one, turned and recoloured, with its corner at `(i, j)`. -/
structure Part where
  (cells : Cells) (turn : Turn) (pairs : List (Cell × Cell)) (i j : Nat)

def Part.mask (P : Part) (L : List Cell) (b : Cells) : Nat :=
  P.rec fun c t _ i j => bits (c.holding L) fun y z => seek b.columns.succ i j (t.offset y z)

def Part.lies (P : Part) (L : List Cell) (b : Cells) : Bool :=
  P.rec fun c t pairs i j => every (c.holding L) fun a => a.rec fun y z =>
    Nat.beq (swap pairs (b.near i j (t.offset y z)))
      (digit c.code (Nat.add (Nat.mul y c.columns) z))

theorem Part.game_eq {P : Part} (e : Ends R) (s : Symmetry R P.turn P.pairs negate)
    (lies : P.lies (live R) b) :
    board R P.cells = signed negate (game R (b.region (P.mask (live R) b))) := by
  rcases P with ⟨c, t, pairs, i, j⟩
  have same x (hx : c.grid x ∈ live R) : swap pairs (b.grid (t.place (i, j) x)) = c.grid x := by
    have has := Cells.has e.outside hx
    obtain ⟨a, ha, rfl⟩ := Cells.holds e.outside hx
    simpa [← Turn.place_eq, c.grid_eq, has, index] using every_iff.1 lies a ha
  have has x (hx : c.grid x ∈ live R) : b.Has (t.place (i, j) x) :=
    Cells.has e.outside ((s.exchange.live _).1 (same x hx ▸ hx))
  have mask x (hx : b.Has (t.place (i, j) x)) : (mask ⟨c, t, pairs, i, j⟩ (live R) b).testBit
      (index (b.columns + 1) (t.place (i, j) x)) ↔ c.grid x ∈ live R := by
    simp only [mask, testBit_bits, seek_eq, Turn.offset_eq, ← Turn.place_eq]
    refine ⟨fun ⟨a, ha, eq⟩ => ?_,
      fun h => have ⟨a, ha, eq⟩ := Cells.holds e.outside h; ⟨a, ha, eq ▸ rfl⟩⟩
    have ha := (Cells.mem_holding e.outside).1 ha
    rwa [← Turn.place_inj.1 ((index_inj (has _ ha) hx (Nat.le_succ _)).1 eq)]
  rw [Cells.region, ← e.image s (i, j) _ ((b.finite e).only e _)]
  refine e.agree (c.finite e) fun x hx => ?_
  simp only [Function.comp, only, s.exchange.live] at hx ⊢
  have hx : c.grid x ∈ live R := hx.elim id fun h => by
    split at h
    · exact (mask x (Cells.has e.outside h)).1 ‹_›
    · exact absurd h e.outside
  rw [if_pos ((mask x (has x hx)).2 hx), same x hx]

/-- No bit of `m` lies `gap` before a bit of `n`. -/
def misses (m n gap : Nat) : Bool := Nat.beq (Nat.land (Nat.shiftLeft m gap) n) 0

theorem misses.bit (h : misses m n gap) (i) : ¬ (m.testBit i ∧ n.testBit (i + gap)) := by
  have : m <<< gap &&& n = 0 := Nat.eq_of_beq_eq_true h
  simpa using congrArg (·.testBit (i + gap)) this

def Table.apart (T : Table) (b : Cells) (m n : Nat) : Bool :=
  misses m n 0 && (!T.down || misses m n b.columns.succ && misses n m b.columns.succ) &&
    (!T.across || misses m n 1 && misses n m 1)

theorem Sound.union (s : Sound R T) (apart : T.apart b m n) :
    game R (b.region (m ||| n)) = game R (b.region m) + game R (b.region n) := by
  simp only [Table.apart, Bool.and_eq_true, Bool.or_eq_true, Bool.not_eq_true'] at apart
  have disjoint := misses.bit apart.1.1
  rw [s.ends.split (A := fun x => m.testBit (index (b.columns + 1) x)) s.spans
    (g := b.region _) ((b.finite s.ends).only s.ends _)]
  · congr 2 <;> funext x <;> have := disjoint (index (b.columns + 1) x) <;>
      simp only [Cells.region, only, Nat.testBit_or] <;> grind
  intro x y hx hy next
  have inside x (h : b.region (m ||| n) x ∈ Board.live R) :
      b.Has x ∧ (m ||| n).testBit (index (b.columns + 1) x) := by
    simp only [Cells.region, only] at h
    split at h
    · exact ⟨Cells.has s.ends.outside h, ‹_›⟩
    · exact absurd h s.ends.outside
  have ⟨has, hx⟩ := inside x hx
  have ⟨_, hy⟩ := inside y hy
  have step gap (e : index (b.columns + 1) y = index (b.columns + 1) x + gap)
      (h : misses m n gap ∧ misses n m gap) :
      m.testBit (index (b.columns + 1) x) = m.testBit (index (b.columns + 1) y) := by
    have := misses.bit h.1 (index (b.columns + 1) x)
    have := misses.bit h.2 (index (b.columns + 1) x)
    simp only [Nat.testBit_or] at hx hy; grind
  unfold Cells.Has at has
  rcases next with ⟨tied, row, column⟩ | ⟨tied, row, column⟩
  · refine step _ ?_ (apart.1.2.resolve_left (by simp [tied]))
    rw [index, index, show y.1.toNat = x.1.toNat + 1 by omega, Nat.succ_mul]; omega
  · exact step _ (by rw [index, index, row]; omega) (apart.2.resolve_left (by simp [tied]))

/-- The game is the board of the part, negated if its symmetry negates. -/
inductive Summand (R : Ruleset) : Part → Game → Prop
  | plus (s : Symmetry R t pairs false) (i j : Nat) : Summand R ⟨c, t, pairs, i, j⟩ (board R c)
  | minus (s : Symmetry R t pairs true) (i j : Nat) : Summand R ⟨c, t, pairs, i, j⟩ (-board R c)

/-- The game is the sum of the parts, from the last listed to the first. -/
inductive Summands (R : Ruleset) : List Part → Game → Prop
  | zero : Summands R [] 0
  | one : Summand R P G → Summands R [P] G
  | add : Summands R parts G → Summand R P H → Summands R (P :: parts) (G + H)

theorem Summand.eq (h : Summand R P G) (e : Ends R) (lies : P.lies (live R) b) :
    game R (b.region (P.mask (live R) b)) = G := by
  cases h with
  | plus s => exact (Part.game_eq e s lies).symm
  | minus s =>
    exact ((congrArg Neg.neg (Part.game_eq (negate := true) e s lies)).trans (neg_neg _)).symm

def covered (L : List Cell) (b : Cells) (parts : List Part) : Nat :=
  parts.rec 0 fun P _ rest => Nat.lor rest (P.mask L b)

def Table.separate (T : Table) (b : Cells) (parts : List Part) : Bool :=
  parts.rec true fun P others rest =>
    P.lies T.live b && T.apart b (covered T.live b others) (P.mask T.live b) && rest

theorem Summands.eq (h : Summands R parts G) (s : Sound R T) (check : T.separate b parts) :
    game R (b.region (covered T.live b parts)) = G := by
  have nothing : game R (b.region 0) = 0 :=
    s.ends.dead fun x => by simpa [Cells.region, only] using s.ends.outside
  have step {P parts G H} (last : Summand R P H) (check : T.separate b (P :: parts))
      (ih : T.separate b parts → game R (b.region (covered T.live b parts)) = G) :
      game R (b.region (covered T.live b (P :: parts))) = G + H := by
    simp only [Table.separate, Bool.and_eq_true] at check
    refine (s.union check.1.2).trans ?_
    rw [ih check.2, ← s.live, last.eq s.ends (s.live ▸ check.1.1)]
  induction h with
  | zero => exact nothing
  | one last => rw [step last check fun _ => nothing, zero_add]
  | add _ last ih => exact step last check ih

/-- The parts lie in the board, no rule reaches from one to another, and they leave only walls. -/
def Table.splits (T : Table) (b : Cells) (parts : List Part) : Bool :=
  T.separate b parts && Nat.beq (covered T.live b parts)
    (bits (b.holding T.live) fun i j => Nat.add (Nat.mul i b.columns.succ) j)

/-- A board is the sum of its parts, each in any of its images. -/
theorem Sound.parts (s : Sound R T) (sum : Summands R l G) (check : T.splits b l) :
    board R b ≈ G := by
  simp only [Table.splits, Bool.and_eq_true, Nat.beq_eq] at check
  rw [← sum.eq s check.1, check.2, ← s.live]
  refine equiv_of_eq (s.ends.agree (b.finite s.ends) fun x hx => ?_)
  have hx : b.grid x ∈ Board.live R := by
    simp only [Cells.region, only] at hx; grind [s.ends.outside]
  obtain ⟨a, ha, rfl⟩ := Cells.holds s.ends.outside hx
  exact (if_pos (testBit_bits.2 ⟨a, ha, rfl⟩)).symm

end
end Cgt.Board
