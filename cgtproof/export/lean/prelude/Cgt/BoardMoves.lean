import Cgt.BoardSymmetries
/-! The options of a written board, by a computation that is cheap for Lean's kernel.

The kernel is fastest on recursors and on the operations of `Nat`, so the inner loops use those. -/
namespace Cgt.Board
noncomputable section
variable {R : Ruleset} {r : Rule} {t : Turn} {b : Cells} {i j : Nat}

/-! ## Loops -/

def every (l : List α) (f : α → Bool) : Bool := l.rec true fun a _ rest => (f a).rec false rest

def among (c : Nat) (l : List Nat) : Bool := l.rec false fun a _ rest => (c.beq a).rec rest true

def keep (l : List α) (f : α → Bool) : List α :=
  l.rec [] fun a _ rest => (f a).rec rest (a :: rest)

/-- `l.map f ++ more`. -/
def onto (l : List α) (f : α → β) (more : List β) : List β := l.rec more fun a _ rest => f a :: rest

theorem rec_eq {c : Bool} {no yes : α} : (c.rec no yes : α) = if c then yes else no := by
  cases c <;> rfl

@[simp] theorem every_iff {f : α → Bool} : every l f ↔ ∀ a ∈ l, f a := by
  induction l <;> simp_all [every, rec_eq]

@[simp] theorem among_eq : among c l = decide (c ∈ l) := by
  induction l <;> simp_all [among, rec_eq]

@[simp] theorem keep_eq {f : α → Bool} : keep l f = l.filter f := by
  induction l <;> simp_all [keep, rec_eq, List.filter_cons]

@[simp] theorem onto_eq {f : α → β} : onto l f more = l.map f ++ more := by
  induction l <;> simp_all [onto]

/-! ## Reading and writing cells -/

def digit (code n : Nat) : Nat := Nat.mod (Nat.shiftRight code (Nat.mul 21 n)) 2097152

def setDigit (code n c : Nat) : Nat :=
  Nat.xor code (Nat.shiftLeft (Nat.xor (digit code n) c) (Nat.mul 21 n))

theorem testBit_digit : (digit code n).testBit i = (i < 21 && code.testBit (21 * n + i)) := by
  show (code >>> (21 * n) % 2 ^ 21).testBit i = _
  rw [Nat.testBit_mod_two_pow, Nat.testBit_shiftRight]

theorem digit_lt : digit code n < 2 ^ 21 := Nat.mod_lt _ (by decide)

theorem digit_setDigit (small : c < 2 ^ 21) :
    digit (setDigit code n c) m = if m = n then c else digit code m := by
  have high i (h : 21 ≤ i) : c.testBit i = false :=
    Nat.testBit_lt_two_pow (Nat.lt_of_lt_of_le small (Nat.pow_le_pow_right (by decide) h))
  refine Nat.eq_of_testBit_eq fun i => ?_
  rw [testBit_digit, show setDigit code n c = code ^^^ (digit code n ^^^ c) <<< (21 * n) from rfl]
  split <;> simp only [Nat.testBit_xor, Nat.testBit_shiftLeft, testBit_digit] <;> grind

/-- `n + d`, or `limit` if that is negative. -/
def nudge (n limit : Nat) (d : Int) : Nat :=
  d.rec (Nat.add n) fun m => (Nat.ble n m).rec (Nat.sub n m.succ) limit

theorem nudge_eq : nudge n limit d = if 0 ≤ n + d then (n + d).toNat else limit := by
  cases d <;> simp only [nudge, rec_eq, Nat.ble_eq, Nat.add_eq, Nat.sub_eq] <;> grind

def Cells.Has (b : Cells) (x : Place) : Prop := 0 ≤ x.1 ∧ x.1 < b.rows ∧ 0 ≤ x.2 ∧ x.2 < b.columns

instance : Decidable (Cells.Has b x) := inferInstanceAs (Decidable (_ ∧ _))

/-- The number of a place, when rows start `stride` apart. -/
def index (stride : Nat) (x : Place) : Nat := x.1.toNat * stride + x.2.toNat

theorem index_inj (hx : b.Has x) (hy : b.Has y) (wide : b.columns ≤ stride) :
    index stride x = index stride y ↔ x = y := by
  refine ⟨fun h => ?_, congrArg _⟩
  have column := congrArg (· % stride) h
  unfold Cells.Has at hx hy
  simp only [index, Nat.mul_add_mod_self_right] at column h
  rw [Nat.mod_eq_of_lt (by omega), Nat.mod_eq_of_lt (by omega)] at column
  have := Nat.eq_of_mul_eq_mul_right (m := stride) (n := x.1.toNat) (k := y.1.toNat)
  exact Prod.ext (by omega) (by omega)

theorem Cells.grid_eq (b : Cells) (x) :
    b.grid x = if b.Has x then digit b.code (index b.columns x) else 32 := rfl

/-- The index of the place `d` away from `(i, j)`. -/
def seek (stride i j : Nat) (d : Place) : Nat :=
  Nat.add (Nat.mul (nudge i 0 d.1) stride) (nudge j 0 d.2)

theorem seek_eq : seek stride i j d = index stride (plus (i, j) d) := by
  have (n : Nat) d : nudge n 0 d = (n + d).toNat := by rw [nudge_eq]; split <;> omega
  simp [seek, index, this, plus]

/-- The cell `d` away from `(i, j)`. -/
def Cells.near (b : Cells) (i j : Nat) (d : Place) : Cell :=
  b.rec fun rows columns code => d.rec fun down across =>
    (Nat.ble rows (nudge i rows down)).rec
      ((Nat.ble columns (nudge j columns across)).rec
        (digit code (Nat.add (Nat.mul (nudge i rows down) columns) (nudge j columns across))) 32) 32

@[simp] theorem Cells.near_eq : b.near i j d = b.grid (plus (i, j) d) := by
  rcases b with ⟨rows, columns, code⟩; rcases d with ⟨down, across⟩
  simp only [near, rec_eq, Nat.ble_eq, nudge_eq, grid_eq, Has, plus, index, Nat.add_eq, Nat.mul_eq]
  by_cases 0 ≤ i + down <;> by_cases 0 ≤ j + across <;> simp [*] <;> grind

theorem Cells.has (outside : 32 ∉ L) (h : b.grid x ∈ (L : List Cell)) : b.Has x := by
  grind [grid_eq]

/-- The places that hold one of the cells `L`. -/
def Cells.holding (b : Cells) (L : List Cell) : List (Nat × Nat) :=
  (Nat.mul b.rows b.columns).rec [] fun n rest =>
    (among (digit b.code n) L).rec rest ((Nat.div n b.columns, Nat.mod n b.columns) :: rest)

theorem Cells.holding_eq (b : Cells) (L) : b.holding L =
    (((List.range (b.rows * b.columns)).filter (digit b.code · ∈ L)).map
      fun n => (n / b.columns, n % b.columns)).reverse := by
  simp only [holding, Nat.mul_eq]
  induction b.rows * b.columns with
  | zero => rfl
  | succ n ih =>
    simp only [ih]
    by_cases h : digit b.code n ∈ L <;> simp [List.range_succ, h]; exact ⟨rfl, rfl⟩

theorem Cells.mem_holding (outside : 32 ∉ L) : (i, j) ∈ b.holding L ↔ b.grid (i, j) ∈ L := by
  simp only [holding_eq, List.mem_reverse, List.mem_map, List.mem_filter, List.mem_range,
    decide_eq_true_eq, Prod.mk.injEq]
  constructor
  · rintro ⟨n, ⟨lt, h⟩, rfl, rfl⟩
    have row := Nat.div_lt_of_lt_mul (Nat.mul_comm .. ▸ lt)
    have column := Nat.mod_lt n (Nat.pos_of_lt_mul_left lt)
    have has {i j : Nat} (_ : i < b.rows) (_ : j < b.columns) : b.Has (i, j) := by simp [Has, *]
    rwa [grid_eq, if_pos (has row column), index, Int.toNat_natCast, Int.toNat_natCast,
      Nat.div_add_mod']
  · intro h
    have has := has outside h
    rw [grid_eq, if_pos has] at h
    have ⟨row, column⟩ : i < b.rows ∧ j < b.columns := by simpa [Has] using has
    have := Nat.mul_le_mul_right b.columns row
    refine ⟨i * b.columns + j, ⟨by rw [Nat.succ_mul] at this; omega, h⟩, ?_,
      Nat.mul_add_mod_of_lt column⟩
    rw [Nat.mul_comm, Nat.mul_add_div (by omega), Nat.div_eq_of_lt column]; rfl

theorem Cells.holds (outside : 32 ∉ L) (h : b.grid x ∈ L) :
    ∃ o ∈ b.holding L, x = (↑o.1, ↑o.2) := by
  have has := has outside h
  have e : x = (↑x.1.toNat, ↑x.2.toNat) := by grind [Has]
  exact ⟨(_, _), (mem_holding outside).2 (e ▸ h), e⟩

theorem Cells.finite (e : Ends R) (b : Cells) : Finite R b.grid :=
  ⟨(b.holding (live R)).map fun o => (o.1, o.2), fun _ h =>
    have ⟨o, ho, e⟩ := holds e.outside h; List.mem_map.2 ⟨o, ho, e.symm⟩⟩

/-! ## Using a rule -/

/-- `t.place (0, 0) (i, j)`. -/
def Turn.offset (t : Turn) (i j : Nat) : Place := t.rec fun flip mirror transpose =>
  transpose.rec (flip.rec (.ofNat i) (.negOfNat i), mirror.rec (.ofNat j) (.negOfNat j))
    (mirror.rec (.ofNat j) (.negOfNat j), flip.rec (.ofNat i) (.negOfNat i))

@[simp] theorem Turn.offset_eq : t.offset i j = t.place (0, 0) (i, j) := by
  rcases t with ⟨_ | _, _ | _, _ | _⟩ <;> simp [offset, place, Int.negOfNat_eq]

/-- Lays a row from column `j`, and goes on from the column after it. -/
def Turn.lay (t : Turn) (i : Nat) (row : List α) (more : Nat → List (Place × α)) :
    Nat → List (Place × α) :=
  row.rec more fun a _ rest j => (t.offset i j, a) :: rest j.succ

theorem Turn.lay_eq {row : List α} : t.lay i row more j =
    (line i j row).map (fun s => (t.place (0, 0) s.1, s.2)) ++ more (j + row.length) := by
  induction row generalizing j <;> simp_all [lay, line_cons, Nat.add_assoc, Nat.add_comm 1]

/-- The spots of a turned pattern. -/
def Turn.spots (t : Turn) (p : Pattern α) (k : Nat) : List (Place × α) :=
  t.lay 0 p.head (k.rec (t.lay 0 p.tail fun _ =>
    p.below.rec (motive := fun _ => Nat → _) (fun _ => [])
      (fun row _ rest i => t.lay i row (fun _ => rest i.succ) 0) 1) fun _ => t.lay 0 p.run) 0

theorem Turn.spots_eq {p : Pattern α} :
    t.spots p k = (p.spots k).map fun s => (t.place (0, 0) s.1, s.2) := by
  have below i : p.below.rec (motive := fun _ => Nat → _) (fun _ => [])
      (fun row _ rest i => t.lay i row (fun _ => rest i.succ) 0) i =
      (block i p.below).map fun s => (t.place (0, 0) s.1, s.2) := by
    induction p.below generalizing i <;> simp_all [block_cons, lay_eq]
  have run more j : k.rec (motive := fun _ => Nat → _) more (fun _ => t.lay 0 p.run) j =
      t.lay 0 (List.replicate k p.run).flatten more j := by
    induction k generalizing j with
    | zero => rfl
    | succ k ih => simp [ih, lay_eq, List.replicate_succ, line_append, Nat.add_assoc]
  rw [spots, below]
  simp [run, lay_eq, Board.spots_eq, Pattern.top, line_append]

def Rule.fitsAt (r : Rule) (L : List Cell) (t : Turn) (k : Nat) (b : Cells) (i j : Nat) : Bool :=
  let wall (wanted : Bool) (d : Place) (rest : Bool) : Bool :=
    wanted.rec rest ((among (b.near i j d) L).rec rest false)
  wall r.edgeBefore (t.place (0, 0) (0, -1)) <|
  wall r.edgeAfter
    (t.offset 0 (r.before.head.length + k * r.before.run.length + r.before.tail.length)) <|
  every (t.spots r.before k) fun s => s.rec fun d cells => among (b.near i j d) cells

theorem Rule.fitsAt_iff : r.fitsAt L t k b i j ↔ r.Fits L k (b.grid ∘ t.place (i, j)) := by
  have wall (wanted c rest : Bool) :
      (wanted.rec rest (c.rec rest false) : Bool) = true ↔ (wanted → ¬ c) ∧ rest := by
    cases wanted <;> cases c <;> simp
  simp only [fitsAt, wall, every_iff, Turn.spots_eq, List.forall_mem_map, among_eq, Cells.near_eq,
    Turn.offset_eq, ← Turn.place_eq, decide_eq_true_eq, ← length_top]
  exact ⟨fun ⟨a, b, c⟩ => ⟨c, a, b⟩, fun ⟨c, a, b⟩ => ⟨a, b, c⟩⟩

/-- The code of a board after some writes. A kept cell is found `back` from its new place. -/
def Cells.write (b : Cells) (i j : Nat) (back : Place) (writes : List (Place × Option Cell)) :
    Nat :=
  writes.rec b.code fun s _ code => s.rec fun d c =>
    setDigit code (seek b.columns i j d) (c.rec (b.near i j (plus d back)) (Nat.mod · 2097152))

theorem Cells.grid_write (inside : ∀ s ∈ writes, b.Has (plus (i, j) s.1))
    (small : ∀ s ∈ writes, ∀ c ∈ s.2, c < 2 ^ 21) (d) :
    grid { b with code := b.write i j back writes } (plus (i, j) d) =
      match writes.lookup d with
      | some c => c.getD (b.grid (plus (i, j) (plus d back)))
      | none => b.grid (plus (i, j) d) := by
  induction writes with
  | nil => rfl
  | cons s writes ih =>
    rw [List.forall_mem_cons] at inside small
    rcases s with ⟨e, c⟩
    let new := c.getD (b.grid (plus (i, j) (plus e back)))
    have lt : new < 2 ^ 21 := by
      cases c with
      | none => simp only [new, Option.getD, grid_eq]; split; exact digit_lt; decide
      | some c => exact small.1 c rfl
    have step : b.write i j back ((e, c) :: writes) =
        setDigit (b.write i j back writes) (index b.columns (plus (i, j) e)) new := by
      rw [← seek_eq]
      cases c with
      | none => exact congrArg (setDigit _ _) near_eq
      | some c => exact congrArg (setDigit _ _) (Nat.mod_eq_of_lt lt)
    have grid code x : grid { b with code } x =
        if b.Has x then digit code (index b.columns x) else 32 := rfl
    rw [step, grid, digit_setDigit lt, List.lookup_cons]
    by_cases same : d = e
    · simp [same, inside.1, new]
    · rw [beq_false_of_ne same]
      refine .trans ?_ (ih inside.2 small.2)
      rw [grid]
      refine ite_congr rfl (fun has => if_neg ?_) fun _ => rfl
      rw [index_inj has inside.1 (Nat.le_refl _)]; grind [plus]

def Rule.playAt (r : Rule) (t : Turn) (k : Nat) (b : Cells) (i j : Nat) : Nat :=
  b.write i j (t.place (0, 0) (0, -r.shift)) (t.spots r.after k)

/-- Every cell that the rule writes is the code of a character. -/
abbrev Rule.Small (r : Rule) : Prop := ∀ c ∈ (r.after.spots 1).map (·.2), ∀ c' ∈ c, c' < 2 ^ 21

theorem Rule.grid_playAt (e : Ends R) (m : r ∈ side R p) (small : r.Small)
    (f : r.Fits (live R) k (b.grid ∘ t.place (i, j))) :
    Cells.grid { b with code := r.playAt t k b i j } = r.play t (i, j) k b.grid := by
  refine eq_play.1 (funext fun x => ?_)
  have inside s (hs : s ∈ r.after.spots k) : b.Has (t.place (i, j) s.1) :=
    Cells.has e.outside (f.live m ((e.valid p r m).mem_after.1 (List.mem_map_of_mem hs)))
  have lookup : (t.spots r.after k).lookup (t.place (0, 0) x) = (r.after.spots k).lookup x := by
    rw [Turn.spots_eq]; induction r.after.spots k <;> grind [Turn.place_inj]
  rw [Function.comp, t.place_eq, playAt, Cells.grid_write, lookup]
  · rw [← t.place_plus]
    simp only [result, ← Turn.place_eq, Function.comp]
    cases (r.after.spots k).lookup x <;> simp [plus, Int.sub_eq_add_neg]
  all_goals simp only [Turn.spots_eq, List.forall_mem_map, ← Turn.place_eq]
  · exact inside
  · exact fun s hs => small _ (mem_spots_one hs)

/-! ## All moves -/

/-- Whether a further copy of the run could start after `k` copies. -/
def Rule.goesOn (r : Rule) (t : Turn) (k : Nat) (b : Cells) (i j : Nat) : Bool :=
  among (b.near i j (t.offset 0 (r.before.head.length + k * r.before.run.length)))
    (r.before.run.headD [])

theorem Rule.Fits.goesOn (f : r.Fits L k (b.grid ∘ t.place (i, j))) (run : r.before.run ≠ [])
    (lt : n < k) : r.goesOn t n b i j := by
  obtain ⟨first, more, e⟩ := List.exists_cons_of_ne_nil run
  obtain ⟨m, rfl⟩ : ∃ m, k = n + (m + 1) := ⟨k - n - 1, by omega⟩
  have := f.1 ((0, (r.before.head.length + n * r.before.run.length : Nat)), first) (by
    simp [spots_eq, Pattern.top, ← List.replicate_append_replicate, List.replicate_succ,
      line_append, e, line_cons])
  simpa [Rule.goesOn, ← Turn.place_eq, e] using this

/-- The results of a rule at these origins, with `k` to `k + n - 1` copies of its run. -/
def Rule.search (r : Rule) (L : List Cell) (t : Turn) (b : Cells) (more : List Nat) (n : Nat) :
    Nat → List (Nat × Nat) → List Nat :=
  n.rec (fun _ _ => more) fun _ longer k origins => origins.rec more fun _ _ _ =>
    onto (keep origins fun o => o.rec (r.fitsAt L t k b)) (fun o => o.rec (r.playAt t k b))
      (r.before.run.rec more fun _ _ _ =>
        longer k.succ (keep origins fun o => o.rec (r.goesOn t k b)))

theorem Rule.mem_search : c ∈ r.search L t b more n k origins ↔ c ∈ more ∨
    ∃ o ∈ origins, ∃ m, k ≤ m ∧ m < k + n ∧ (r.before.run = [] → m = k) ∧
      r.Fits L m (b.grid ∘ t.place (o.1, o.2)) ∧ r.playAt t m b o.1 o.2 = c := by
  induction n generalizing k origins with
  | zero => exact ⟨.inl, (·.elim id fun ⟨_, _, _, _, _, _⟩ => by omega)⟩
  | succ n ih =>
    have step : r.search L t b more (n + 1) k origins = if origins = [] then more else
        onto (keep origins fun o => r.fitsAt L t k b o.1 o.2) (fun o => r.playAt t k b o.1 o.2)
          (if r.before.run = [] then more else
            r.search L t b more n (k + 1) (keep origins fun o => r.goesOn t k b o.1 o.2)) := by
      unfold search; cases origins; rfl; cases r.before.run <;> rfl
    have longer (o : Nat × Nat) m (f : r.Fits L m (b.grid ∘ t.place (o.1, o.2))) :=
      f.goesOn (n := k)
    rw [step]
    split
    · simp [*]
    split <;> simp only [onto_eq, keep_eq, List.mem_append, List.mem_map, List.mem_filter,
      fitsAt_iff, ih] <;> clear ih step
    · constructor
      · rintro (⟨o, ⟨ho, f⟩, e⟩ | h)
        · exact .inr ⟨o, ho, k, by omega, by omega, fun _ => rfl, f, e⟩
        · exact .inl h
      · rintro (h | ⟨o, ho, m, -, -, same, f, e⟩)
        · exact .inr h
        · cases same ‹_›; exact .inl ⟨o, ⟨ho, f⟩, e⟩
    · constructor
      · rintro (⟨o, ⟨ho, f⟩, e⟩ | h | ⟨o, ho, m, _, _, -, h⟩)
        · exact .inr ⟨o, ho, k, by omega, by omega, fun _ => rfl, f, e⟩
        · exact .inl h
        · exact .inr ⟨o, ho.1, m, by omega, by omega, (absurd · ‹_›), h⟩
      · rintro (h | ⟨o, ho, m, _, _, -, f, e⟩)
        · exact .inr (.inl h)
        by_cases same : m = k
        · cases same; exact .inl ⟨o, ⟨ho, f⟩, e⟩
        · exact .inr (.inr ⟨o, ⟨ho, longer o m f ‹_› (by omega)⟩, m, by omega, by omega,
            (absurd · ‹_›), f, e⟩)

/-- The codes of the boards that these turned rules lead to. -/
def results (L : List Cell) (rules : List (Rule × Turn)) (b : Cells) : List Nat :=
  rules.rec [] fun a _ more => a.rec fun r t =>
    r.search L t b more (Nat.mul b.rows b.columns).succ 0 (b.holding L)

theorem mem_results : c ∈ results L rules b ↔ ∃ a ∈ rules, ∃ o ∈ b.holding L, ∃ k,
    k ≤ b.rows * b.columns ∧ (a.1.before.run = [] → k = 0) ∧
      a.1.Fits L k (b.grid ∘ a.2.place (o.1, o.2)) ∧ a.1.playAt a.2 k b o.1 o.2 = c := by
  induction rules with
  | nil => simp [results]
  | cons a rules ih =>
    show c ∈ a.1.search L a.2 b (results L rules b) (b.rows * b.columns + 1) 0 (b.holding L) ↔ _
    simp only [Rule.mem_search, ih, List.mem_cons, exists_eq_or_imp, Nat.zero_le, true_and,
      Nat.zero_add, Nat.lt_succ_iff]
    exact or_comm

theorem Rule.Moves.found (e : Ends R) (m : r ∈ side R p) (move : r.Moves (live R) t b.grid h) :
    ∃ o ∈ b.holding (live R), ∃ k, k ≤ b.rows * b.columns ∧ (r.before.run = [] → k = 0) ∧
      r.Fits (live R) k (b.grid ∘ t.place (o.1, o.2)) ∧ h = r.play t (o.1, o.2) k b.grid := by
  obtain ⟨x, k, f, result⟩ := move
  have v := e.valid p r m
  obtain ⟨o, ho, rfl⟩ := Cells.holds (x := x) e.outside (by simpa using f.live m (v.origin k))
  by_cases run : r.before.run = []
  · rw [(v.fixed run k).1] at f; rw [(v.fixed run k).2] at result
    exact ⟨o, ho, 0, Nat.zero_le _, fun _ => rfl, f, eq_play.1 result⟩
  refine ⟨o, ho, k, Nat.le_trans (f.copies_le m v run
    (S := (b.holding (live R)).map fun o => (o.1, o.2)) fun y hy => ?_) ?_,
    (absurd · run), f, eq_play.1 result⟩
  · have ⟨o, ho, e⟩ := Cells.holds e.outside hy; exact List.mem_map.2 ⟨o, ho, e.symm⟩
  · simpa [Cells.holding_eq] using List.length_filter_le _ (List.range (b.rows * b.columns))

theorem move_results (e : Ends R) (small : ∀ r ∈ side R p, r.Small) (gives : Gives R p rules) :
    Move R p b.grid h ↔ ∃ code ∈ results (live R) rules b, Cells.grid { b with code } = h := by
  simp only [gives.move, mem_results]
  constructor
  · intro ⟨a, ha, move⟩
    have m := gives.own a ha
    obtain ⟨o, ho, k, le, run, f, rfl⟩ := move.found e m
    exact ⟨_, ⟨a, ha, o, ho, k, le, run, f, rfl⟩, Rule.grid_playAt e m (small _ m) f⟩
  · rintro ⟨_, ⟨a, ha, o, -, k, -, -, f, rfl⟩, rfl⟩
    have m := gives.own a ha
    exact ⟨a, ha, _, k, f, Rule.eq_play.2 (Rule.grid_playAt e m (small _ m) f)⟩

end
end Cgt.Board
