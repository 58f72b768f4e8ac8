import Cgt.Numbers
import Cgt.WordMoves
/-! A shape's body lists the moves of its word. The exporter gives each match, and Lean checks that
none is missing, and that the parts of each are spelt rightly. -/
namespace Cgt.Board
noncomputable section
variable {R : Ruleset} {T : Table} {e : Values} {w : Word}

/-! ## Words as they are written -/

/-- The value of one is, by definition, the count as a proof writes it. -/
inductive Expr
  | const (c : Int) | start | stop | param (i : Nat)
  | add (a b : Expr) | neg (a : Expr) | times (c : Int) (a : Expr)

def Expr.value (e : Values) : Expr → Int
  | const c => c | start => e.start | stop => e.stop | param i => e.params.getD i 0
  | add a b => a.value e + b.value e | neg a => -a.value e | times c a => c * a.value e

def Expr.count : Expr → Count
  | const c => .of c | start => .copy false | stop => .copy true
  | param i => ⟨0, 0, 0, List.replicate i 0 ++ [1]⟩
  | add a b => a.count.plus 1 b.count | neg a => .plus (.of 0) (-1) a.count
  | times c a => .plus (.of 0) c a.count

@[simp] theorem Expr.value_count (a : Expr) : a.count.value e = a.value e := by
  have unit i xs : dot (List.replicate i 0 ++ [1]) xs = xs.getD i 0 := by
    induction i generalizing xs <;> cases xs <;> simp [dot, List.replicate_succ, *]
  induction a with
  | start | stop | param => simp [count, value, Count.value, Count.copy, unit, dot]
  | _ => simp [count, value, *]

/-- Fixed cells have no count. -/
abbrev Blocks := List (String × Option Expr)

def Blocks.word : Blocks → Word
  | [] => []
  | (u, none) :: rest => fixed (u.toList.map Char.toNat) ++ word rest
  | (u, some n) :: rest => .block (u.toList.map Char.toNat) n.count :: word rest

def Blocks.at (e : Values) : Blocks → List (String × Int)
  | [] => []
  | (u, none) :: rest => (u, 1) :: Blocks.at e rest
  | (u, some n) :: rest => (u, n.value e) :: Blocks.at e rest

/-- The counts are natural, and the other claim holds too. -/
def Blocks.Natural (e : Values) (also : Prop) : Blocks → Prop
  | [] => also
  | (_, none) :: rest => Natural e also rest
  | (_, some n) :: rest => 0 ≤ n.value e ∧ Natural e also rest

theorem Blocks.natural {B : Blocks} : B.Natural e also ↔ Board.Natural e B.word ∧ also := by
  fun_induction word B <;> simp [Natural, and_assoc, *]

theorem Blocks.word_eq (B : Blocks) :
    Cgt.word R (B.at e) = strip R (If Board.Natural e B.word then text e B.word else []) := by
  have natural : (∀ b ∈ B.at e, 0 ≤ b.2) ↔ Board.Natural e B.word := by
    fun_induction word B <;> simp [Blocks.at, -Prod.forall, *]
  have cells : (B.at e).flatMap (fun b => repeated b.2 (b.1.toList.map Char.toNat)) =
      text e B.word := by clear natural; fun_induction word B <;> simp [Blocks.at, *]
  rw [Cgt.word, strip, cells, choose]; congr 2; grind

/-! ## The parts of a move -/

def isWall : Factor → Bool
  | .cell c => c == 32
  | .block u _ => u.all (· == 32)

def isDead (rules : Player → List RowRule) (w : Word) : Bool :=
  w.all isWall || [Player.left, .right].all fun p =>
    (rules p).all fun r => r.avoids [.cell 32] && r.avoids w

theorem Plays.drop (h : Plays rules G) (dead : isDead rules (w.take n)) (natural : Natural e w) :
    Natural e (w.drop n) ∧ G (text e (w.drop n)) = G (text e w) := by
  rw [← List.take_append_drop n w, natural_append] at natural
  refine ⟨natural.2, Eq.symm ?_⟩
  conv => lhs; rw [← List.take_append_drop n w, text_append]
  rcases Bool.or_eq_true_iff.1 dead with walls | dead
  · refine h.walls ?_ _
    generalize w.take n = x at walls
    fun_induction text e x with
    | case3 u n x ih =>
      rw [List.all_cons, Bool.and_eq_true] at walls
      exact List.forall_mem_append.2
        ⟨fun c h => eq_of_beq (List.all_eq_true.1 walls.1 c (mem_repeated h)), ih walls.2⟩
    | _ => simp_all [isWall]
  · refine h.dead (fun p r m => ?_) _
    have := List.all_eq_true.1 (List.all_eq_true.1 dead p (by cases p <;> simp)) r m
    rw [Bool.and_eq_true] at this
    exact ⟨r.avoids_spec (e := e) this.1 (by simp), r.avoids_spec this.2 natural.1⟩

def walled (w : Word) : Word := .cell 32 :: (w ++ [.cell 32])

/-- A word that is the image of a part under a symmetry. -/
inductive Image (R : Ruleset)
  | mk {t pairs negate} (symmetry : Symmetry R t pairs negate) (blocks : Blocks)

def Image.game (e : Values) : Image R → Game
  | @mk _ _ _ negate _ B => signed negate (word R (B.at e))

def Image.blocks : Image R → Blocks | mk _ B => B

def Image.spells (live : List Cell) (w : Word) : Image R → Bool
  | @mk _ t pairs _ _ B => !t.transpose && spelling (mapped (plain live) id B.word) ==
    spelling (mapped (swap pairs) id (bif t.mirror then reversed (spelling w) else spelling w))

theorem Image.game_eq {I : Image R} (ends : Ends R) (spells : I.spells (live R) w)
    (natural : Natural e w) (own : Natural e I.blocks.word) : strip R (text e w) = I.game e := by
  obtain @⟨t, pairs, negate, symmetry, B⟩ := I
  simp only [Image.spells, Bool.and_eq_true, Bool.not_eq_true', beq_iff_eq] at spells
  have recoloured σ w := mapped_spec (e := e) (d := e) (f := id) σ w fun _ _ => rfl
  have spelt := spelling_spec natural
  change Natural e B.word at own
  have same := congrArg (text e) spells.2
  rw [(spelling_spec ((recoloured ..).2.2 own)).2, (recoloured ..).1,
    (spelling_spec ((recoloured ..).2.2 (by cases t.mirror <;> simp [spelt]))).2,
    (recoloured ..).1] at same
  rw [game, B.word_eq, choose_pos own, ← ends.strip_plain (text e B.word),
    ends.strip_image symmetry spells.1 (text e w)]
  exact congrArg (signed negate <| strip R ·)
    (same.trans (by cases t.mirror <;> simp [spelt, facing])).symm

/-- The factors between two walls: how many there are, how many are dead at each end, and the image
of the rest if anyone can move in it. -/
structure Stretch (R : Ruleset) where (length front back : Nat) (image : Option (Image R))

def Stretch.holds (S : Stretch R) (T : Table) (w : Word) : Bool :=
  let turned := reversed (w.drop S.front)
  let part := reversed (turned.drop S.back)
  isDead T.along (w.take S.front) && isDead (mirrored T.along) (turned.take S.back) &&
    match S.image with
    | some I => I.spells T.live part
    | none => (T.along .left ++ T.along .right).all (·.misses (walled part))

theorem Stretch.game_eq {S : Stretch R} (s : Sound R T) (flat : T.Flat) (holds : S.holds T w)
    (natural : Natural e w) (own : ∀ I ∈ S.image, Natural e I.blocks.word) :
    strip R (text e w) = S.image.elim 0 (·.game e) := by
  simp only [Stretch.holds, Bool.and_eq_true] at holds
  have plays := s.plays flat
  have ⟨natural, front⟩ := plays.drop holds.1.1 natural
  have ⟨natural, back⟩ := plays.mirrored.drop holds.1.2 (natural_reversed.2 natural)
  rw [text_reversed, List.reverse_reverse, ← text_reversed] at back
  rw [← front, ← back]
  have last := holds.2
  split at last
  next I image => exact image ▸ I.game_eq s.ends (s.live ▸ last) (by simpa) (own I image)
  next image =>
    refine image ▸ ext fun p X => ?_
    simp only [plays.options, Option.elim, mem_zero, iff_false]
    rintro ⟨r, m, M, step, -⟩
    exact r.no_step (e := e) (m := M) (List.all_eq_true.1 last r (by cases p <;> simp [m]))
      (by simpa [walled]) (by simpa [walled, padded] using step)

/-- Each stretch is followed by a wall. -/
def splits (T : Table) : List (Stretch R) → Word → Bool
  | [], w => w.isEmpty
  | S :: others, w => S.holds T (w.take S.length) && match w.drop S.length with
    | .cell c :: rest => c == 32 && splits T others rest
    | _ => false

def images (stretches : List (Stretch R)) : List (Image R) := stretches.filterMap (·.image)

theorem splits_spec {l : List (Stretch R)} (s : Sound R T) (flat : T.Flat) (h : splits T l w)
    (natural : Natural e w) (own : ∀ I ∈ images l, Natural e I.blocks.word) :
    strip R (text e w) = ((images l).map (·.game e)).foldr (· + ·) 0 := by
  induction l generalizing w with
  | nil => rw [List.isEmpty_iff.1 h]; exact s.ends.strip_nil
  | cons S l ih =>
    rw [splits, Bool.and_eq_true] at h
    obtain ⟨first, others⟩ := h
    split at others
    next c rest after =>
      obtain ⟨rfl, others⟩ : c = 32 ∧ splits T l rest := by simpa using others
      rw [← List.take_append_drop S.length w, after] at natural ⊢
      rw [natural_append] at natural
      rw [text_append, text, s.ends.strip_wall, ih others natural.2 (by grind [images]),
        S.game_eq s flat first natural.1 (by grind [images])]
      cases image : S.image <;> simp [images, image]
    next => cases others

/-! ## Matches -/

/-- The word after a move, the counts that must be 0, and the word's parts. -/
structure Match (R : Ruleset) where
  (blocks : Blocks) (zeros : List Expr) (stretches : List (Stretch R))

/-- A count that is 0 and mentions a copy says which copy that is. -/
def solved (zero : Count) (n : Count) : Count :=
  n.plus (if zero.stop ≠ 0 then n.stop else if zero.start ≠ 0 then n.start else 0) zero

namespace Match
variable {c : Match R}

def Holds (c : Match R) (e : Values) : Prop :=
  c.blocks.Natural e (c.zeros.foldr (·.value e = 0 ∧ ·) True)

/-- The counts of its images are natural. -/
def Defined (c : Match R) (e : Values) : Prop :=
  (images c.stretches).foldr (fun I rest => I.blocks.Natural e rest) True

def game (c : Match R) (e : Values) : Game := match images c.stretches with
  | [] => num 0
  | I :: rest => rest.foldl (· + ·.game e) (I.game e)

def key (c : Match R) : Word × List Count := (c.blocks.word, c.zeros.map Expr.count)

def checks (c : Match R) (T : Table) : Bool :=
  splits T c.stretches (c.key.2.foldl (fun w zero => mapped id (solved zero) w) c.key.1)

theorem holds_iff : c.Holds e ↔ Natural e c.key.1 ∧ ∀ n ∈ c.key.2, n.value e = 0 := by
  rw [Holds, Blocks.natural, key]
  refine and_congr_right' ?_
  induction c.zeros <;> simp_all

theorem game_eq (s : Sound R T) (flat : T.Flat) (checks : c.checks T) (holds : c.Holds e)
    (defined : c.Defined e) : strip R (text e c.key.1) = c.game e := by
  have own : ∀ I ∈ images c.stretches, Natural e I.blocks.word := by
    unfold Defined at defined
    generalize images c.stretches = l at defined
    induction l <;> simp_all [Blocks.natural]
  have sum : c.game e = ((images c.stretches).map (·.game e)).foldr (· + ·) 0 := by
    have fold G (l : List (Image R)) :
        l.foldl (· + ·.game e) G = G + (l.map (·.game e)).foldr (· + ·) 0 := by
      induction l generalizing G <;> simp [*, add_assoc]
    unfold game; split <;> simp [*, num_zero]
  have ⟨natural, zeros⟩ := holds_iff.1 holds
  unfold Match.checks at checks
  generalize c.key.1 = w, c.key.2 = l at natural zeros checks
  induction l generalizing w with
  | nil => exact sum ▸ splits_spec s flat checks natural own
  | cons zero l ih =>
    rw [List.forall_mem_cons] at zeros
    have same := mapped_spec (e := e) (d := e) (f := solved zero) id w (by simp [solved, zeros.1])
    simpa [same.1] using ih _ (same.2.2 natural) zeros.2 checks

end Match

/-! ## Shapes -/

/-- The games listed are those that the matches lead to. -/
structure Leads (params : List Int) (cases : List (Match R)) (l : List Game) : Prop where
  defined : ∀ c ∈ cases, ∀ k j, c.Holds ⟨k, j, params⟩ → c.Defined ⟨k, j, params⟩
  mem : ∀ X, X ∈ l ↔ ∃ c ∈ cases, ∃ k j, c.Holds ⟨k, j, params⟩ ∧ c.game ⟨k, j, params⟩ = X

namespace Leads
variable {params : List Int} {a b : List (Match R)} {l m : List Game} {P : Game → Prop}

theorem nil : Leads (R := R) params [] [] := ⟨by simp, by simp⟩

theorem one (c : Match R) (params l)
    (defined : ∀ k j, c.Holds ⟨k, j, params⟩ → c.Defined ⟨k, j, params⟩)
    (listed : ∀ k j, c.Holds ⟨k, j, params⟩ → c.game ⟨k, j, params⟩ ∈ l)
    (reached : ∀ X ∈ l, ∃ k j, c.Holds ⟨k, j, params⟩ ∧ c.game ⟨k, j, params⟩ = X) :
    Leads params [c] l := ⟨by simpa, by grind⟩

theorem append (h : Leads params a l) (k : Leads params b m) : Leads params (a ++ b) (l ++ m) :=
  ⟨List.forall_mem_append.2 ⟨h.defined, k.defined⟩, fun X => by
    simp only [List.mem_append, h.mem, k.mem, or_and_right, exists_or]⟩

theorem again (h : Leads params a l) (k : Leads params b l) : Leads params (a ++ b) l :=
  ⟨(h.append k).defined, fun X => by simpa only [List.mem_append, or_self] using (h.append k).mem X⟩

theorem in_each {D : List Int} {f} (k) (h : k ∈ D) (inner : X ∈ f k) : X ∈ each D f :=
  mem_each.2 ⟨k, h, inner⟩
theorem in_when {c : Prop} (h : c) (inner : X ∈ l) : X ∈ when c l := mem_when.2 ⟨h, inner⟩
theorem in_one (h : X = G) : X ∈ [G] := List.mem_singleton.2 h

theorem all_each {D : List Int} {f} (h : ∀ k ∈ D, ∀ X ∈ f k, P X) : ∀ X ∈ each D f, P X := by
  simp only [mem_each]; grind
theorem all_when {c : Prop} (h : c → ∀ X ∈ l, P X) : ∀ X ∈ when c l, P X := by
  simp only [mem_when]; grind
theorem all_one (h : P G) : ∀ X ∈ [G], P X := by simpa

end Leads

def Scan.key (s : Scan) (T : Table) : Word × List Count :=
  (mapped (plain T.live) id (s.done ++ s.rest), s.zeros)

/-- These are the player's matches in the word. -/
def Table.finds (T : Table) (p : Player) (w : Word) (cases : List (Match R)) : Bool :=
  let found := (T.along p).flatMap (·.matches (walled w))
  found.all (fun s => s.ops.isEmpty && cases.any (·.key == s.key T)) &&
    cases.all fun c => found.any (c.key == ·.key T) && c.checks T

theorem Sound.options_word {cases : List (Match R)} (s : Sound R T) (flat : T.Flat)
    (leads : Leads params cases l) (finds : T.finds p w cases) (fresh : ∀ v, lacks v w)
    (natural : Natural ⟨0, 0, params⟩ w) (X) :
    X ∈ Cgt.options p (strip R (text ⟨0, 0, params⟩ w)) ↔ X ∈ l := by
  simp only [Table.finds, Bool.and_eq_true, List.all_eq_true, List.any_eq_true, beq_iff_eq,
    List.mem_flatMap, List.isEmpty_iff] at finds
  have steps (r : RowRule) M : r.Step (padded (text ⟨0, 0, params⟩ w)) M ↔
      ∃ t ∈ r.matches (walled w), t.May params M := by
    have same k j : text ⟨k, j, params⟩ w = text ⟨0, 0, params⟩ w :=
      (lacks_spec (fresh true) ⟨k, 0, params⟩ j).1.trans
        (lacks_spec (fresh false) ⟨0, 0, params⟩ k).1
    rw [RowRule.may_matches]
    exact ⟨fun h => ⟨0, 0, by simpa [walled], by simpa [walled, padded] using h⟩,
      fun ⟨k, j, _, h⟩ => by simpa [walled, padded, same k j] using h⟩
  have alike {t : Scan} {c} (done : t.ops = []) (m : c ∈ cases) (key : c.key = t.key T) (k j) :
      (∃ M, t.Yields ⟨k, j, params⟩ M ∧ strip R M = X) ↔
        c.Holds ⟨k, j, params⟩ ∧ c.game ⟨k, j, params⟩ = X := by
    have ⟨cells, counts⟩ := mapped_spec (e := ⟨k, j, params⟩) (d := ⟨k, j, params⟩) (f := id)
      (plain T.live) (t.done ++ t.rest) fun _ _ => rfl
    rw [← and_congr_right fun h => Iff.of_eq <|
      congrArg (· = X) (c.game_eq s flat (finds.2 c m).2 h (leads.defined c m k j h)),
      Match.holds_iff, key, Scan.key, cells, counts, ← s.live, s.ends.strip_plain]
    simp [Scan.Yields, done, Runs, and_assoc]
  simp only [(s.plays flat).options, leads.mem, steps]
  constructor
  · rintro ⟨r, m, M, ⟨t, found, k, j, yields⟩, same⟩
    have ⟨done, c, listed, key⟩ := finds.1 t ⟨r, m, found⟩
    exact ⟨c, listed, k, j, (alike done listed key k j).1 ⟨M, yields, same⟩⟩
  · rintro ⟨c, listed, k, j, h⟩
    have ⟨t, ⟨r, m, found⟩, key⟩ := (finds.2 c listed).1
    have ⟨M, yields, same⟩ := (alike (finds.1 t ⟨r, m, found⟩).1 listed key k j).2 h
    exact ⟨r, m, M, ⟨t, found, k, j, yields⟩, same⟩

/-- A shape satisfies its equation. -/
theorem Sound.shape (s : Sound R T) (B : Blocks) (params) (lefts rights : List (Match R))
    (accepts : c ↔ B.Natural ⟨0, 0, params⟩ True)
    (leads : c → Leads params lefts l ∧ Leads params rights r)
    (check : T.Flat ∧ (∀ v, lacks v B.word) ∧
      T.finds .left B.word lefts ∧ T.finds .right B.word rights) :
    word R (B.at ⟨0, 0, params⟩) = (If c then form l r else num 0) := by
  rw [Blocks.natural, and_true] at accepts
  rw [B.word_eq]
  by_cases h : c
  · rw [choose_pos h, choose_pos (accepts.1 h)]
    exact eq_form (s.options_word check.1 (leads h).1 check.2.2.1 check.2.1 (accepts.1 h))
      (s.options_word check.1 (leads h).2 check.2.2.2 check.2.1 (accepts.1 h))
  · rw [choose_neg h, choose_neg (mt accepts.2 h), s.ends.strip_nil, num_zero]

end
end Cgt.Board
