import Cgt.Words
/-! The matches of a rule in a word, for all its counts at once, as the kernel finds them. -/
namespace Cgt.Board
variable {l m u a b : List Cell} {test : Cell → Bool} {e : Values} {w : Word} {r : RowRule}

/-! ## A rule as a program -/

/-- One item, or any number of copies of some. `stops` picks the variable for a copy of a block. -/
inductive Op | item (i : Item) | star (stops : Bool) (items : List Item)

def Op.Rewrites : Op → List Cell → List Cell → Prop
  | item i, a, b => Board.Rewrites [i] a b
  | star _ is, a, b => ∃ k, Board.Rewrites (List.replicate k is).flatten a b

/-- The program rewrites the start of `l`, which gives `m`. -/
def Runs : List Op → List Cell → List Cell → Prop
  | [], l, m => m = l
  | op :: ops, l, m => ∃ a b l' m', l = a ++ l' ∧ m = b ++ m' ∧ op.Rewrites a b ∧ Runs ops l' m'

theorem runs_items : Runs (is.map .item ++ ops) l m ↔
    ∃ a b l' m', l = a ++ l' ∧ m = b ++ m' ∧ Rewrites is a b ∧ Runs ops l' m' := by
  induction is generalizing l m with
  | nil => simp only [rewrites_nil]; exact ⟨fun h => ⟨[], [], l, m, by simpa⟩, by grind⟩
  | cons i is ih =>
    constructor
    · rintro ⟨a, b, _, _, rfl, rfl, first, rest⟩
      obtain ⟨a', b', l, m, rfl, rfl, others, rest⟩ := ih.1 rest
      exact ⟨_, _, l, m, by simp, by simp, Rewrites.append first others, rest⟩
    · rintro ⟨_, _, l, m, rfl, rfl, h, rest⟩
      obtain ⟨a, b, a', b', rfl, rfl, first, others⟩ := Rewrites.split (is := [i]) h
      exact ⟨a, b, _, _, by simp, by simp, first, ih.2 ⟨a', b', l, m, rfl, rfl, others, rest⟩⟩

theorem runs_put : Runs (.item (.put c) :: ops) l m ↔ ∃ m', Runs ops l m' ∧ m = c :: m' :=
  ⟨by rintro ⟨_, _, _, _, rfl, rfl, (_ | _ | _ | ⟨_, ⟨⟩⟩), h⟩; exact ⟨_, h, rfl⟩,
    fun ⟨_, h, e⟩ => ⟨[], [c], _, _, rfl, e, .put c .nil, h⟩⟩

theorem runs_change : Runs (.item (.change test x) :: ops) l m ↔
    ∃ c l' m', l = c :: l' ∧ test c ∧ Runs ops l' m' ∧ m = x.getD c :: m' :=
  ⟨by rintro ⟨_, _, _, _, rfl, rfl, (_ | ⟨_, t, ⟨⟩⟩), h⟩; exact ⟨_, _, _, rfl, t, h, rfl⟩,
    fun ⟨c, _, _, e, t, h, k⟩ => ⟨[c], [_], _, _, e, k, .change x t .nil, h⟩⟩

theorem runs_drop : Runs (.item (.drop test) :: ops) l m ↔
    ∃ c l', l = c :: l' ∧ test c ∧ Runs ops l' m :=
  ⟨by rintro ⟨_, _, _, _, rfl, rfl, (_ | _ | ⟨t, ⟨⟩⟩), h⟩; exact ⟨_, _, rfl, t, h⟩,
    fun ⟨c, _, e, t, h⟩ => ⟨[c], [], _, _, e, rfl, .drop t .nil, h⟩⟩

theorem runs_star : Runs (.star v is :: ops) l m ↔
    Runs ops l m ∨ Runs (is.map .item ++ .star v is :: ops) l m := by
  rw [runs_items]
  constructor
  · rintro ⟨_, _, l, m, rfl, rfl, ⟨_ | k, h⟩, rest⟩
    · cases h; exact .inl rest
    · obtain ⟨a, b, a', b', rfl, rfl, first, others⟩ := Rewrites.split (is := is) h
      exact .inr ⟨a, b, _, _, by simp, by simp, first, a', b', l, m, rfl, rfl, ⟨k, others⟩, rest⟩
  · rintro (h | ⟨a, b, _, _, rfl, rfl, first, a', b', l, m, rfl, rfl, ⟨k, others⟩, rest⟩)
    · exact ⟨[], [], l, m, rfl, rfl, ⟨0, .nil⟩, h⟩
    · exact ⟨_, _, l, m, by simp, by simp, ⟨k + 1, first.append others⟩, rest⟩

/-- A run of one cell goes through cells that suit it, or stops before one of them. -/
theorem runs_through (suit : ∀ c ∈ a, test c) : Runs (.star v [.change test x] :: ops) (a ++ l) m ↔
    (∃ y z m', a = y ++ z ∧ z ≠ [] ∧ Runs ops (z ++ l) m' ∧ m = y.map x.getD ++ m') ∨
    ∃ m', Runs (.star v [.change test x] :: ops) l m' ∧ m = a.map x.getD ++ m' := by
  induction a generalizing m with
  | nil => simp
  | cons c a ih =>
    rw [List.forall_mem_cons] at suit
    rw [runs_star, List.map_singleton, List.singleton_append, runs_change]
    constructor
    · rintro (h | ⟨_, _, m, ⟨⟩, _, later, rfl⟩)
      · exact .inl ⟨[], _, m, rfl, by simp, h, rfl⟩
      · obtain ⟨y, z, m, rfl, more, h, rfl⟩ | ⟨m, h, rfl⟩ := (ih suit.2).1 later
        · exact .inl ⟨c :: y, z, m, rfl, more, h, rfl⟩
        · exact .inr ⟨m, h, rfl⟩
    · rintro (⟨_ | ⟨_, y⟩, z, m, ⟨⟩, more, h, rfl⟩ | ⟨m, h, rfl⟩)
      · exact .inl h
      · exact .inr ⟨c, _, _, rfl, suit.1, (ih suit.2).2 (.inl ⟨y, z, m, rfl, more, h, rfl⟩), rfl⟩
      · exact .inr ⟨c, _, _, rfl, suit.1, (ih suit.2).2 (.inr ⟨m, h, rfl⟩), rfl⟩

def RowRule.program (r : RowRule) : List Op := .star false [.change (fun _ => true) none] ::
  (r.head.map .item ++ ((bif r.run.isEmpty then [] else [.star true r.run]) ++
    (r.tail.map .item ++ [])))

theorem RowRule.runs : Runs r.program l m ↔ r.Step l m := by
  have skip {a b} : (Op.star false [.change (fun _ => true) none]).Rewrites a b ↔ b = a := by
    simp only [Op.Rewrites, List.flatten_replicate_singleton]
    constructor
    · rintro ⟨k, h⟩
      induction k generalizing a b with
      | zero => cases h; rfl
      | succ k ih => rcases h with _ | ⟨_, _, h⟩; simp [ih h]
    · rintro rfl
      refine ⟨b.length, ?_⟩
      induction b with
      | nil => exact .nil
      | cons c b ih => exact .change none rfl ih
  have run {ops l m} : Runs ((bif r.run.isEmpty then [] else [.star true r.run]) ++ ops) l m ↔
      Runs (.star true r.run :: ops) l m := by
    cases r.run with
    | cons => rfl
    | nil =>
      refine ⟨fun h => runs_star.2 (.inl h), ?_⟩
      rintro ⟨a, b, l, m, rfl, rfl, ⟨k, h⟩, rest⟩
      simp only [List.flatten_replicate_nil, rewrites_nil] at h
      simpa [h] using rest
  simp only [program, Runs, skip, runs_items, run]
  constructor
  · rintro ⟨u, _, _, _, rfl, rfl, rfl, _, _, _, _, rfl, rfl, head, _, _, _, _, rfl, rfl, ⟨k, run⟩,
      _, _, v, _, rfl, rfl, tail, same⟩
    exact ⟨k, _, _, _, v, by simp; rfl, by simp [same], (head.append run).append tail⟩
  · rintro ⟨k, u, _, _, v, rfl, rfl, h⟩
    obtain ⟨_, _, _, _, rfl, rfl, h, tail⟩ := h.split
    obtain ⟨_, _, _, _, rfl, rfl, head, run⟩ := h.split
    exact ⟨u, u, _, _, by simp, by simp, rfl, _, _, _, _, rfl, rfl, head, _, _, _, _, rfl, rfl,
      ⟨k, run⟩, _, _, v, v, rfl, rfl, tail, rfl⟩

/-! ## Reading a word -/

theorem cut_repeated {i : Int} (h : repeated i u = a ++ b) (more : b ≠ []) : ∃ j : Int, ∃ offset,
    0 ≤ j ∧ j < i ∧ offset < u.length ∧
    a = repeated j u ++ u.take offset ∧ b = u.drop offset ++ repeated (i - j - 1) u := by
  induction k : i.toNat generalizing i a with
  | zero => simp [repeated, k, more] at h
  | succ k ih =>
    rw [repeated_pos (by omega)] at h
    by_cases inside : a.length < u.length
    · have first := congrArg (List.take a.length) h
      have rest := congrArg (List.drop a.length) h
      rw [List.take_append_of_le_length (by omega)] at first
      rw [List.drop_append_of_le_length (by omega)] at rest
      exact ⟨0, a.length, by omega, by omega, inside, by simpa using first.symm,
        by simpa using rest.symm⟩
    · obtain ⟨a, rfl⟩ := List.prefix_of_prefix_length_le ⟨_, h⟩ (List.prefix_append a b) (by omega)
      obtain ⟨j, offset, _, _, small, rfl, rfl⟩ :=
        ih (i := i - 1) (a := a) (by simpa using h) (by omega)
      exact ⟨j + 1, offset, by omega, by omega, small,
        by simp [repeated_pos (i := j + 1) (by omega)],
        by congr 2; omega⟩

/-- What is left of the program, what it has passed, what remains, and the counts that are 0. -/
structure Scan where (ops : List Op) (done rest : Word) (zeros : List Count)

namespace Scan
variable {s : Scan} {ops : List Op} {done rest : Word} {zeros : List Count}

def Yields (s : Scan) (e : Values) (m : List Cell) : Prop :=
  Natural e s.done ∧ Natural e s.rest ∧ (∀ n ∈ s.zeros, n.value e = 0) ∧
    ∃ m', Runs s.ops (text e s.rest) m' ∧ m = text e s.done ++ m'

/-- A block has a first copy, or none. -/
def unrolled (ops : List Op) (done : Word) (u : List Cell) (n : Count) (rest : Word)
    (zeros : List Count) : List Scan :=
  [⟨ops, done, fixed u ++ .block u (n.plus (-1) (.of 1)) :: rest, zeros⟩,
    ⟨ops, done, rest, zeros ++ [n]⟩]

/-- A run stops within a block, or takes it whole. -/
def through (v : Bool) (test : Cell → Bool) (x : Option Cell) (ops : List Op) (done : Word)
    (u : List Cell) (n : Count) (rest : Word) (zeros : List Count) : List Scan :=
  ⟨.star v [.change test x] :: ops, done ++ [.block (u.map x.getD) n], rest, zeros⟩ ::
  (List.range u.length).map fun offset =>
    ⟨ops, done ++ .block (u.map x.getD) (.copy v) :: fixed ((u.take offset).map x.getD),
      fixed (u.drop offset) ++ .block u ((n.plus (-1) (.copy v)).plus (-1) (.of 1)) :: rest, zeros⟩

def next : Scan → List Scan
  | ⟨.item (.put c) :: ops, done, rest, zeros⟩ => [⟨ops, done ++ [.cell c], rest, zeros⟩]
  | ⟨.item (.change test x) :: ops, done, .cell c :: rest, zeros⟩ =>
    if test c then [⟨ops, done ++ [.cell (x.getD c)], rest, zeros⟩] else []
  | ⟨.item (.drop test) :: ops, done, .cell c :: rest, zeros⟩ =>
    if test c then [⟨ops, done, rest, zeros⟩] else []
  | ⟨.item (.change ..) :: _, _, [], _⟩ | ⟨.item (.drop _) :: _, _, [], _⟩ => []
  | ⟨.item i :: ops, done, .block u n :: rest, zeros⟩ =>
    unrolled (.item i :: ops) done u n rest zeros
  | ⟨.star v [.change test x] :: ops, done, .block u n :: rest, zeros⟩ =>
    if u.all test && lacks v done && lacks v (.block u n :: rest) &&
      zeros.all (·.coefficient v == 0) then through v test x ops done u n rest zeros
    else unrolled (.star v [.change test x] :: ops) done u n rest zeros
  | ⟨.star v is :: ops, done, rest, zeros⟩ =>
    [⟨ops, done, rest, zeros⟩, ⟨is.map .item ++ .star v is :: ops, done, rest, zeros⟩]
  | ⟨[], done, rest, zeros⟩ => [⟨[], done, rest, zeros⟩]

theorem yields_unrolled : Yields ⟨ops, done, .block u n :: rest, zeros⟩ e m ↔
    ∃ t ∈ unrolled ops done u n rest zeros, t.Yields e m := by
  simp only [unrolled, List.mem_cons, List.not_mem_nil, or_false, exists_eq_or_imp, exists_eq_left,
    Yields, List.forall_mem_append]
  rcases Int.lt_trichotomy (n.value e) 0 with h | h | h
  · simp [show ¬ 0 ≤ n.value e by omega, show ¬ 0 ≤ n.value e + -1 by omega, Int.ne_of_lt h]
  · simp [h]
  · simp [Int.le_of_lt h, show 0 ≤ n.value e + -1 by omega, Int.ne_of_gt h, repeated_pos h,
      Int.sub_eq_add_neg]

/-- It yields this row, for some copies. -/
def May (s : Scan) (params : List Int) (m : List Cell) : Prop := ∃ k j, s.Yields ⟨k, j, params⟩ m

theorem may_through (suit : ∀ c ∈ u, test c) (before : lacks v done)
    (after : lacks v (.block u n :: rest)) (others : ∀ z ∈ zeros, z.coefficient v = 0) :
    May ⟨.star v [.change test x] :: ops, done, .block u n :: rest, zeros⟩ params m ↔
    ∃ t ∈ through v test x ops done u n rest zeros, t.May params m := by
  have suits i c (h : c ∈ repeated i u) := suit c (mem_repeated h)
  simp only [through, List.mem_cons, exists_eq_or_imp, List.mem_map, List.mem_range]
  constructor
  · rintro ⟨k, j, passed, natural, zero, _, runs, rfl⟩
    dsimp only at passed natural zero
    rw [natural_block] at natural
    obtain ⟨_, _, m, cut, more, runs, rfl⟩ | ⟨m, later, rfl⟩ := (runs_through (suits _)).1 runs
    · obtain ⟨i, offset, low, high, small, rfl, rfl⟩ := cut_repeated cut more
      have ⟨own, after⟩ : n.coefficient v = 0 ∧ lacks v rest := by simpa [lacks, counts] using after
      have may {t : Scan} {m} (h : t.Yields (Values.set ⟨k, j, params⟩ v i) m) :
        t.May params m := by
        cases v <;> exact ⟨_, _, h⟩
      refine .inr ⟨_, ⟨offset, small, rfl⟩, may ⟨?_, ?_, fun z hz => ?_, m, ?_, ?_⟩⟩
      · simp [lacks_spec before, passed, low]
      · simp [lacks_spec after, natural, Count.value_set own]; omega
      · rw [Count.value_set (others z hz), zero z hz]
      · simpa [lacks_spec after, Count.value_set own, Int.sub_eq_add_neg] using runs
      · simp [lacks_spec before, map_repeated]
    · exact .inl ⟨k, j, by simp [passed, natural], natural.2, zero, m, later,
        by simp [map_repeated]⟩
  · rintro (⟨k, j, passed, natural, zero, m, runs, rfl⟩ |
      ⟨_, ⟨offset, small, rfl⟩, k, j, passed, natural, zero, m, runs, rfl⟩)
    · simp at passed
      exact ⟨k, j, passed.1, by simp [passed, natural], zero, _,
        (runs_through (suits _)).2 (.inr ⟨m, runs, rfl⟩), by simp [map_repeated]⟩
    · simp at passed natural runs
      generalize copy : (Count.copy v).value ⟨k, j, params⟩ = i at passed natural runs
      refine ⟨k, j, passed.1, by simp [natural]; omega, zero, _, (runs_through (suits _)).2 (.inl
        ⟨repeated i u ++ u.take offset, u.drop offset ++
          repeated (n.value ⟨k, j, params⟩ + -i + -1) u,
          m, ?_, by simp; omega, by simpa using runs, rfl⟩), by simp [map_repeated, copy]⟩
      rw [List.append_assoc, ← List.append_assoc (u.take _), List.take_append_drop,
        ← Int.sub_eq_add_neg (b := 1), ← repeated_pos (i := _ + -i) (by omega),
        ← repeated_add passed.2 (by omega)]
      congr 1; omega

theorem may_next : s.May params m ↔ ∃ t ∈ s.next, t.May params m := by
  have each {s : Scan} {l : List Scan} (h : ∀ e, s.Yields e m ↔ ∃ t ∈ l, t.Yields e m) :
      s.May params m ↔ ∃ t ∈ l, t.May params m := by simp only [May, h]; grind
  fun_cases next s
  case case8 | case10 => exact each fun _ => yields_unrolled
  case case9 h => simp at h; exact may_through h.1.1.1 h.1.1.2 h.1.2 h.2
  case case11 =>
    refine each fun e => ?_
    simp only [List.mem_cons, List.not_mem_nil, or_false, exists_eq_or_imp, exists_eq_left, Yields]
    conv => lhs; enter [2, 2, 2, 1, m, 1]; rw [runs_star]
    grind
  all_goals refine each fun e => ?_; simp [Yields, runs_put, runs_change, runs_drop, *] <;> grind

def finished : Nat → Scan → List Scan
  | 0, s => [s]
  | fuel + 1, s => bif s.ops.isEmpty then [s] else s.next.flatMap (finished fuel)

theorem may_finished (fuel) : s.May params m ↔ ∃ t ∈ finished fuel s, t.May params m := by
  induction fuel generalizing s with
  | zero => simp [finished]
  | succ fuel ih =>
    rw [finished]
    cases s.ops.isEmpty
    · simp only [cond, List.mem_flatMap]; rw [may_next]
      exact ⟨fun ⟨t, h, k⟩ => have ⟨u, i, j⟩ := ih.1 k; ⟨u, ⟨t, h, i⟩, j⟩,
        fun ⟨u, ⟨t, h, i⟩, j⟩ => ⟨t, h, ih.2 ⟨u, i, j⟩⟩⟩
    · simp

end Scan

/-- The fuel is ample for the longest word that the kernel accepts. -/
def RowRule.matches (r : RowRule) (w : Word) : List Scan :=
  Scan.finished 10000 ⟨r.program, [], w, []⟩

theorem RowRule.may_matches : (∃ s ∈ r.matches w, s.May params m) ↔
    ∃ k j, Natural ⟨k, j, params⟩ w ∧ r.Step (text ⟨k, j, params⟩ w) m := by
  rw [«matches», ← Scan.may_finished]; simp [Scan.May, Scan.Yields, runs]

/-! ## Words in which a rule has no match -/

/-- Any copies that the word mentions become parameters. -/
def RowRule.misses (r : RowRule) (w : Word) : Bool :=
  (r.matches (mapped id (fun n => ⟨n.constant, 0, 0, n.start :: n.stop :: n.params⟩) w)).isEmpty

theorem RowRule.no_step (h : r.misses w) (natural : Natural e w) : ¬ r.Step (text e w) m := by
  have ⟨same, counts⟩ := mapped_spec (e := e) (d := ⟨0, 0, e.start :: e.stop :: e.params⟩)
    (f := fun n => ⟨n.constant, 0, 0, n.start :: n.stop :: n.params⟩) id w
    (by simp [Count.value, dot, Int.add_assoc])
  intro step
  have ⟨s, found, _⟩ := (r.may_matches (m := m)).2
    ⟨0, 0, counts.2 natural, by rwa [same, List.map_id]⟩
  simp [List.isEmpty_iff.1 h] at found

/-- The item also reads cell 0, which stands for any cell beyond the end of a word. -/
def Item.relaxed : Item → Item
  | change test _ | drop test => drop fun c => test c || c == 0
  | put c => put c

theorem Rewrites.relaxed (h : Rewrites is a b) (same : a ++ l = u ++ m)
    (room : width is ≤ u.length + n) :
    ∃ a b v, u ++ List.replicate n 0 = a ++ v ∧ Rewrites (is.map Item.relaxed) a b := by
  induction h generalizing u n m with
  | nil => exact ⟨[], [], _, rfl, .nil⟩
  | put c _ ih => have ⟨a, b, v, e, h⟩ := ih same room; exact ⟨a, _, v, e, .put c h⟩
  | change _ t _ ih | drop t _ ih =>
    rcases u with _ | ⟨c, u⟩
    · obtain ⟨n, rfl⟩ : ∃ k, n = k + 1 := ⟨n - 1, by simp [width] at room; omega⟩
      have ⟨a, b, v, e, h⟩ := ih (u := []) (n := n) rfl (by simpa [width] using room)
      exact ⟨0 :: a, b, v, congrArg (0 :: ·) e, .drop (by simp) h⟩
    · obtain ⟨rfl, others⟩ := List.cons.inj same
      have ⟨a, b, v, e, h⟩ := ih (u := u) (n := n) others (by simp [width] at room; omega)
      exact ⟨_ :: a, b, v, congrArg (_ :: ·) e, .drop (by simp [t]) h⟩

/-- The items before any run. -/
def RowRule.lead (r : RowRule) : List Item := bif r.run.isEmpty then r.head ++ r.tail else r.head

def RowRule.avoids (r : RowRule) (w : Word) : Bool :=
  RowRule.misses ⟨r.lead.map Item.relaxed, [], []⟩
    (w ++ fixed (List.replicate (width r.lead - 1) 0))

theorem RowRule.avoids_spec (h : r.avoids w) (natural : Natural e w) : r.Avoids (text e w) := by
  rintro z _ ⟨k, u, a, b, v, same, rfl, rewrites⟩
  rw [List.append_assoc] at same
  by_cases inside : u.length < (text e w).length
  · obtain ⟨y, whole⟩ :=
      List.prefix_of_prefix_length_le ⟨_, same.symm⟩ (List.prefix_append _ z) (by omega)
    obtain ⟨others, lead⟩ : ∃ others, r.items k = r.lead ++ others := by
      unfold lead items; cases r.run <;> simp
    obtain ⟨a, b, a', _, rfl, -, first, -⟩ := (lead ▸ rewrites).split
    rw [← whole] at same inside
    have ⟨a, b, v, cut, found⟩ := first.relaxed (l := a' ++ v) (u := y) (m := z)
      (n := width r.lead - 1) (by simpa using same.symm) (by simp at inside; omega)
    exact (no_step h (e := e) (by simpa) ⟨0, u, a, b, v, by simp [← whole, cut], rfl,
      by simpa [items] using found⟩).elim
  · obtain ⟨y, rfl⟩ := List.prefix_of_prefix_length_le ⟨_, same⟩ (List.prefix_append u _) (by omega)
    exact ⟨y ++ b ++ v, by simp, k, y, a, b, v, by simpa using same, rfl, rewrites⟩

end Cgt.Board
