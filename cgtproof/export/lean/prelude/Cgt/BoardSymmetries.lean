import Cgt.BoardEnding
/-! A map that carries rules to rules keeps the form of a board, or negates it. -/
namespace Cgt.Board
variable {R : Ruleset} {r r' : Rule} {t u : Turn} {g h : Grid} {L : List Cell} {σ : Cell → Cell}

/-- `u`, and then `t`. -/
def Turn.comp (t u : Turn) : Turn :=
  ⟨u.flip ^^ bif u.transpose then t.mirror else t.flip,
    u.mirror ^^ bif u.transpose then t.flip else t.mirror, u.transpose ^^ t.transpose⟩

theorem Turn.place_place (t u : Turn) (o e x) :
    t.place o (u.place e x) = (t.comp u).place (t.place o e) x := by
  rcases t with ⟨_ | _, _ | _, _ | _⟩ <;> rcases u with ⟨_ | _, _ | _, _ | _⟩ <;>
    simp [place, comp, Int.add_assoc, Int.neg_add]

/-- An exchange of live cells. -/
structure Exchange (L : List Cell) (σ : Cell → Cell) : Prop where
  twice : ∀ c, σ (σ c) = c
  live : ∀ c, σ c ∈ L ↔ c ∈ L

theorem Exchange.id : Exchange L id := ⟨fun _ => rfl, fun _ => .rfl⟩

theorem Exchange.inj (e : Exchange L σ) : σ a = σ b ↔ a = b :=
  ⟨fun h => by rw [← e.twice a, h, e.twice], congrArg σ⟩

/-! ## A rule as a set of demands -/

inductive Demand
  | read (x : Place) (cells : List Cell) | wall (x : Place)
  | write (x : Place) (c : Cell) | copy (x source : Place)
deriving DecidableEq

def Demand.Holds (L : List Cell) (g h : Grid) : Demand → Prop
  | read x cells => g x ∈ cells
  | wall x => g x ∉ L
  | write x c => h x = c
  | copy x source => h x = g source

/-- The demands hold, and nothing changes that is not read. -/
def Obeys (L : List Cell) (D : List Demand) (g h : Grid) : Prop :=
  (∀ d ∈ D, d.Holds L g h) ∧ ∀ x, (∀ cells, .read x cells ∉ D) → h x = g x

def Rule.demands (r : Rule) (k : Nat) (f : Place → Place) : List Demand :=
  (r.before.spots k).map (fun s => .read (f s.1) s.2) ++
  (r.after.spots k).map (fun s => s.2.elim (.copy (f s.1) (f (s.1.1, s.1.2 - r.shift)))
    (.write (f s.1))) ++
  (if r.edgeBefore then [.wall (f (0, -1))] else []) ++
  if r.edgeAfter then [.wall (f (0, (r.before.top k).length))] else []

def Pattern.map (f : α → β) (p : Pattern α) : Pattern β :=
  ⟨p.head.map f, p.run.map f, p.tail.map f, p.below.map (·.map f)⟩

theorem Pattern.top_map (f : α → β) (p : Pattern α) (k) : (p.map f).top k = (p.top k).map f := by
  simp [top, map]

theorem Pattern.spots_map (f : α → β) (p : Pattern α) (k) :
    (p.map f).spots k = (p.spots k).map fun s => (s.1, f s.2) := by
  rw [spots_eq, top_map]
  simp [spots_eq, map, line, block, List.zipIdx_map, List.flatMap_map, List.map_flatMap,
    Function.comp_def]

/-- The rule with its cells exchanged, and each choice in the order of `L`. -/
def Rule.recolour (r : Rule) (L : List Cell) (σ : Cell → Cell) : Rule :=
  ⟨r.before.map fun cells => L.filter (σ · ∈ cells), r.after.map (·.map σ),
    r.edgeBefore, r.edgeAfter, .one⟩

theorem Rule.shift_recolour : (r.recolour L σ).shift = r.shift := by
  simp [shift, recolour, Pattern.map]

theorem Rule.read_mem {f : Place → Place} :
    (∃ cells, .read y cells ∈ r.demands k f) ↔ y ∈ (r.area k).map f := by
  have (c : Option Cell) a x cells : c.elim (Demand.copy x a) (.write x) ≠ .read y cells := by
    cases c <;> simp
  simpa [demands, this, area, places, -Prod.exists] using
    ⟨fun ⟨_, s, hs, e, _⟩ => ⟨s, hs, e⟩, fun ⟨s, hs, e⟩ => ⟨_, s, hs, e, rfl⟩⟩

theorem Rule.holds_iff (e : Exchange (live R) σ) (m : r ∈ side R p) {f : Place → Place} :
    (∀ d ∈ (r.recolour (live R) σ).demands k f, d.Holds (live R) g h) ↔
    r.Fits (live R) k (σ ∘ g ∘ f) ∧
      ∀ s ∈ r.after.spots k, σ (h (f s.1)) = s.2.getD (σ (g (f (s.1.1, s.1.2 - r.shift)))) := by
  have read c s (hs : s ∈ r.before.spots k) : c ∈ (live R).filter (σ · ∈ s.2) ↔ σ c ∈ s.2 := by
    simpa using fun hc => (e.live c).1 (mem_live m hs hc)
  have write (c : Option Cell) x y :
      ((c.map σ).elim (Demand.copy x y) (.write x)).Holds (live R) g h ↔
        σ (h x) = c.getD (σ (g y)) := by
    cases c with
    | none => exact e.inj.symm
    | some c => exact e.inj.symm.trans (by rw [e.twice]; rfl)
  have wall (b : Bool) x : (∀ d ∈ if b then [Demand.wall x] else [], d.Holds (live R) g h) ↔
      (b → g x ∉ live R) := by cases b <;> simp [Demand.Holds]
  simp only [demands, shift_recolour, List.forall_mem_append, List.forall_mem_map, wall]
  simp only [recolour, Pattern.spots_map, List.forall_mem_map, write]
  simp +contextual only [Demand.Holds, read, Fits, Function.comp, e.live, Pattern.top_map,
    List.length_map]
  exact ⟨fun ⟨⟨⟨a, b⟩, c⟩, d⟩ => ⟨⟨a, c, d⟩, b⟩, fun ⟨⟨a, c, d⟩, b⟩ => ⟨⟨⟨a, b⟩, c⟩, d⟩⟩

def Rule.Rewrites (r : Rule) (L : List Cell) (k : Nat) (g h : Grid) : Prop :=
  r.Fits L k g ∧ h = r.result k g

theorem Rule.rewrites_iff (e : Exchange (live R) σ) (m : r ∈ side R p) (v : r.Valid) :
    r.Rewrites (live R) k (σ ∘ g ∘ t.place o) (σ ∘ h ∘ t.place o) ↔
      Obeys (live R) ((r.recolour (live R) σ).demands k (t.place o)) g h := by
  have area : (r.recolour (live R) σ).area k = r.area k := by
    simp [area, places, recolour, Pattern.spots_map]
  simp only [Rewrites, Obeys, holds_iff e m, v.eq_result, ← not_exists, read_mem, area, and_assoc]
  refine and_congr_right' (and_congr_right' ⟨fun same y hy => ?_, fun same x hx => ?_⟩)
  · simpa [e.inj] using same (t.undo o y) fun hx => hy (List.mem_map.2 ⟨_, hx, by simp⟩)
  · exact congrArg σ (same _ (by simpa only [List.mem_map, Turn.place_inj, exists_eq_right]))

/-! ## Rules that allow the same moves -/

/-- The same rule, turned alike; or without runs, the same demands somewhere. -/
def Rule.Like (r : Rule) (t : Turn) (r' : Rule) (u : Turn) (quick : Bool) : Bool :=
  if quick then t.mirror == u.mirror && t.transpose == u.transpose && decide (r = r') &&
    (t.flip == u.flip || r.before.below.isEmpty && r.after.below.isEmpty)
  else r.before.run.isEmpty && r.after.run.isEmpty && r'.before.run.isEmpty &&
    r'.after.run.isEmpty && ((r.area 0).map (t.place (0, 0))).any fun e =>
      let D := r.demands 0 (t.place (0, 0)); let E := r'.demands 0 (u.place e)
      E.all (· ∈ D) && D.all (· ∈ E)

theorem Rule.demands_fixed (before : r.before.run = []) (after : r.after.run = []) (k f) :
    r.demands k f = r.demands 0 f := by
  simp [demands, spots_fixed before k, spots_fixed after k, length_top, before]

theorem Rule.demands_row {f f' : Place → Place} (before : r.before.below = [])
    (after : r.after.below = []) (same : ∀ j, f (0, j) = f' (0, j)) :
    r.demands k f = r.demands k f' := by
  simp [demands, spots_eq, before, after, line, Function.comp_def, same]

theorem Rule.Like.demands (like : r.Like t r' u quick) :
    ∃ e, ∀ k d, d ∈ r.demands k (t.place (0, 0)) ↔ d ∈ r'.demands k (u.place e) := by
  cases quick <;> simp only [Like, ↓reduceIte, Bool.false_eq_true, Bool.and_eq_true, beq_iff_eq,
    Bool.or_eq_true, List.isEmpty_iff, List.any_eq_true, List.all_eq_true, decide_eq_true_eq,
    and_assoc] at like
  · obtain ⟨a, b, c, d, e, -, sup, sub⟩ := like
    exact ⟨e, fun k x => by rw [demands_fixed a b, demands_fixed c d]; exact ⟨sub x, sup x⟩⟩
  · obtain ⟨mirror, transpose, rfl, flip | ⟨before, after⟩⟩ := like
    · exact ⟨(0, 0), by cases t; cases u; simp_all⟩
    · refine ⟨(0, 0), fun k d => ?_⟩
      rw [demands_row before after (f' := u.place (0, 0)) (by simp [Turn.place, mirror, transpose])]

def Rule.Moves (r : Rule) (L : List Cell) (t : Turn) (g h : Grid) : Prop :=
  ∃ o k, r.Rewrites L k (g ∘ t.place o) (h ∘ t.place o)

theorem Rule.Like.moves (valid : Board.Valid R) (e : Exchange (live R) σ) (m : r ∈ side R p)
    (m' : r' ∈ side R q) (like : (r.recolour (live R) σ).Like t (r'.recolour (live R) id) u quick) :
    r.Moves (live R) t (σ ∘ g) (σ ∘ h) ↔ r'.Moves (live R) u g h := by
  have ⟨d, same⟩ := Like.demands like
  have at_place o k : r.Rewrites (live R) k ((σ ∘ g) ∘ t.place o) ((σ ∘ h) ∘ t.place o) ↔
      r'.Rewrites (live R) k (g ∘ u.place (plus o d)) (h ∘ u.place (plus o d)) := by
    have first := rewrites_iff (g := g ∘ plus o) (h := h ∘ plus o) (t := t) (o := (0, 0)) (k := k)
      e m (valid p r m)
    have second := rewrites_iff (g := g ∘ plus o) (h := h ∘ plus o) (t := u) (o := d) (k := k)
      .id m' (valid q r' m')
    have moved x : plus o (u.place d x) = u.place (plus o d) x := by grind [plus, Turn.place]
    simp only [Function.comp_def, ← Turn.place_eq, moved, Obeys, same, id] at first second ⊢
    exact first.trans second.symm
  refine ⟨fun ⟨o, k, h⟩ => ⟨_, k, (at_place o k).1 h⟩,
    fun ⟨o, k, h⟩ => ⟨(o.1 - d.1, o.2 - d.2), k, (at_place _ k).2 (by simpa [plus] using h)⟩⟩

theorem Rule.moves_turned :
    r.Moves L u (g ∘ t.place o) (h ∘ t.place o) ↔ r.Moves L (t.comp u) g h := by
  simp only [Moves, Function.comp_def, Turn.place_place]
  exact ⟨fun ⟨_, h⟩ => ⟨_, h⟩, fun ⟨e, h⟩ => ⟨t.undo o e, by simpa using h⟩⟩

/-! ## Symmetries -/

/-- A player's rules, each in each of its turns. -/
def turned (R : Ruleset) (p : Player) : List (Rule × Turn) :=
  (side R p).flatMap fun r => (turns.filter r.ways.allow).map (r, ·)

theorem mem_turned : a ∈ turned R p ↔ a.1 ∈ side R p ∧ a.1.ways.allow a.2 := by
  cases a; simp [turned, mem_turns]

theorem move_turned : Move R p g h ↔ ∃ a ∈ turned R p, a.1.Moves (live R) a.2 g h :=
  ⟨fun ⟨r, m, t, allowed, h⟩ => ⟨(r, t), mem_turned.2 ⟨m, allowed⟩, h⟩,
    fun ⟨a, m, h⟩ => ⟨a.1, (mem_turned.1 m).1, a.2, (mem_turned.1 m).2, h⟩⟩

/-- Each of these turned rules has its like among those. -/
def Covered (like : α → α → Bool → Bool) (these those : List α) : Bool :=
  these.all fun a => [true, false].any fun quick => those.any (like a · quick)

theorem Covered.exists {P Q : α → Prop} (c : Covered like these those)
    (step : ∀ a ∈ these, ∀ b ∈ those, ∀ quick, like a b quick → P a → Q b) :
    (∃ a ∈ these, P a) → ∃ b ∈ those, Q b := fun ⟨a, ha, h⟩ => by
  simp only [Covered, List.all_eq_true, List.any_eq_true] at c
  have ⟨quick, _, b, hb, like⟩ := c a ha
  exact ⟨b, hb, step a ha b hb quick like h⟩

/-- The image of the first turned rule is like the second. -/
def Maps (L : List Cell) (t : Turn) (σ : Cell → Cell) (a b : Rule × Turn) : Bool → Bool :=
  (a.1.recolour L σ).Like (t.comp a.2) (b.1.recolour L id) b.2

/-- These turned rules give all the moves of the player. -/
structure Gives (R : Ruleset) (p : Player) (rules : List (Rule × Turn)) : Prop where
  own : ∀ a ∈ rules, a.1 ∈ side R p
  move : ∀ g h, Move R p g h ↔ ∃ a ∈ rules, a.1.Moves (live R) a.2 g h

theorem gives (valid : Valid R) (listed : ∀ a ∈ rules, a ∈ turned R p)
    (all : Covered (Maps (live R) ⟨false, false, false⟩ id) (turned R p) rules) :
    Gives R p rules := by
  have own a (ha : a ∈ rules) := (mem_turned.1 (listed a ha)).1
  refine ⟨own, fun g h => move_turned.trans ⟨Covered.exists all fun a ha b hb _ like move => ?_,
    fun ⟨a, ha, move⟩ => ⟨a, listed a ha, move⟩⟩⟩
  exact (Rule.Like.moves valid .id (mem_turned.1 ha).1 (own b hb) like).1
    (by simpa [Turn.comp] using move)

/-- The turn and the exchange carry each player's moves to their own, or to the opponent's. -/
structure Carries (R : Ruleset) (t : Turn) (σ : Cell → Cell) (negate : Bool) : Prop where
  exchange : Exchange (live R) σ
  move : ∀ p o g h, Move R p (σ ∘ g ∘ t.place o) (σ ∘ h ∘ t.place o) ↔
    Move R (bif negate then p.other else p) g h

theorem carries {rules : Player → List (Rule × Turn)} (valid : Valid R)
    (gives : ∀ p, Gives R p (rules p)) (e : Exchange (live R) σ)
    (check : ∀ p, Covered (Maps (live R) t σ) (rules p) (rules (bif negate then p.other else p)) ∧
      Covered (flip (Maps (live R) t σ)) (rules (bif negate then p.other else p)) (rules p)) :
    Carries R t σ negate := by
  refine ⟨e, fun p o g h => ?_⟩
  show Move R p ((σ ∘ g) ∘ t.place o) ((σ ∘ h) ∘ t.place o) ↔ _
  simp only [(gives _).move, Rule.moves_turned]
  exact ⟨Covered.exists (check p).1 fun a ha b hb _ like =>
      (Rule.Like.moves valid e ((gives _).own a ha) ((gives _).own b hb) like).1,
    Covered.exists (check p).2 fun b hb a ha _ like =>
      (Rule.Like.moves valid e ((gives _).own a ha) ((gives _).own b hb) like).2⟩

theorem Carries.comp (a : Carries R t σ m) (b : Carries R u id n) :
    Carries R (t.comp u) σ (m ^^ n) := by
  refine ⟨a.exchange, fun p o g h => ?_⟩
  have := (b.move p (0, 0) _ _).trans (a.move _ o g h)
  simp only [Function.comp_def, Turn.place_place, Turn.place_zero, id] at this ⊢
  rw [this]; cases m <;> cases n <;> simp

noncomputable def signed (negate : Bool) (G : Game) : Game := bif negate then -G else G

theorem Ends.image (ends : Ends R) (c : Carries R t σ negate) (o g) :
    Finite R g → game R (σ ∘ g ∘ t.place o) = signed negate (game R g) := by
  have e := c.exchange
  refine ends.ind (P := fun g => game R (σ ∘ g ∘ t.place o) = signed negate (game R g))
    (fun g finite ih => ext fun p X => ?_) g
  have image : Finite R (σ ∘ g ∘ t.place o) := have ⟨S, hS⟩ := finite
    ⟨S.map (t.undo o), fun x hx => List.mem_map.2 ⟨_, hS _ ((e.live _).1 hx), t.undo_place o x⟩⟩
  have options : X ∈ options p (signed negate (game R g)) ↔
      ∃ h, Move R (bif negate then p.other else p) g h ∧ signed negate (game R h) = X := by
    cases negate <;> simp only [signed, cond, mem_neg, ends.mem_options finite]; grind
  rw [ends.mem_options image, options]
  refine ⟨fun ⟨h', move, hX⟩ => ?_,
    fun ⟨h, move, hX⟩ => ⟨_, (c.move p o _ _).2 move, (ih _ h move).trans hX⟩⟩
  obtain ⟨h, rfl⟩ : ∃ h : Grid, σ ∘ h ∘ t.place o = h' :=
    ⟨σ ∘ h' ∘ t.undo o, funext fun x => by simp [e.twice]⟩
  have move := (c.move p o _ _).1 move
  exact ⟨h, move, (ih _ h move).symm.trans hX⟩

end Cgt.Board
