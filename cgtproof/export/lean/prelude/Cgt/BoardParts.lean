import Cgt.BoardEnding
/-! A board is the sum of two regions, if no rule reaches from one to the other. -/
namespace Cgt.Board
variable {R : Ruleset} {r : Rule} {t : Turn} {A : Place → Bool} {g : Grid} {L : List Cell}

/-- The region `A` of a grid, with walls everywhere else. -/
def only (A : Place → Bool) (g : Grid) : Grid := fun x => if A x then g x else 32

/-- Live neighbours in these directions are both in `A`, or both outside it. -/
def Apart (L : List Cell) (down across : Bool) (A : Place → Bool) (g : Grid) : Prop :=
  ∀ x y, g x ∈ L → g y ∈ L →
    down ∧ y.1 = x.1 + 1 ∧ y.2 = x.2 ∨ across ∧ y.1 = x.1 ∧ y.2 = x.2 + 1 → A x = A y

def Rule.tall (r : Rule) : Bool := r.before.below.length > 0
def Rule.wide (r : Rule) : Bool := (r.before.top 1).length > 1 || r.edgeBefore || r.edgeAfter

/-- The turned rule spans several places only in these directions. -/
abbrev Rule.Spans (r : Rule) (t : Turn) (down across : Bool) : Prop :=
  (r.tall → if t.transpose then across else down) ∧ (r.wide → if t.transpose then down else across)

abbrev Spans (R : Ruleset) (down across : Bool) : Prop :=
  ∀ r ∈ R.left ++ R.right, ∀ t ∈ turns, r.ways.allow t → r.Spans t down across

theorem Apart.turned (h : Apart L down across A g) (spans : r.Spans t down across) (o) :
    Apart L r.tall r.wide (A ∘ t.place o) (g ∘ t.place o) := by
  intro x y hx hy next
  have forwards := h _ _ hx hy
  have backwards := h _ _ hy hx
  clear h hx hy
  rcases t with ⟨_ | _, _ | _, _ | _⟩ <;> simp [Turn.place, Rule.Spans] at * <;> grind

/-- A match lies on one side. -/
theorem Apart.area (h : Apart L r.tall r.wide A g) (v : r.Valid) (live : ∀ x ∈ r.area k, g x ∈ L)
    (hx : x ∈ r.area k) : A x = A (0, 0) := by
  induction n : (x.1 + x.2).toNat using Nat.strongRecOn generalizing x with | _ n ih =>
  have box := v.before.mem.1 hx
  have step y (hy : y ∈ r.area k) (less : y.1 + y.2 < x.1 + x.2) next : A x = A (0, 0) :=
    (h y x (live y hy) (live x hx) next).symm.trans
      (ih _ (by have := v.before.mem.1 hy; omega) hy rfl)
  by_cases top : 0 < x.1
  · exact step (x.1 - 1, x.2) (v.before.mem.2 (by omega)) (by omega) (by grind [Rule.tall])
  by_cases first : 0 < x.2
  · have : 1 < (r.before.top 1).length := by
      have := v.sizes.1
      by_cases run : r.before.run.length = 0 <;> simp only [length_top, run] at box ⊢ <;> omega
    exact step (x.1, x.2 - 1) (v.before.mem.2 (by omega)) (by omega) (by simp [Rule.wide, this])
  · exact congrArg A (Prod.ext (by omega) (by omega))

theorem Apart.fits (h : Apart (live R) r.tall r.wide A g) (e : Ends R) (m : r ∈ side R p) :
    r.Fits (live R) k (only A g) ↔ r.Fits (live R) k g ∧ A (0, 0) := by
  have v := e.valid p r m
  have live_only x : only A g x ∈ live R ↔ A x ∧ g x ∈ live R := by grind [only, e.outside]
  have last : (0, ((r.before.top k).length : Int) - 1) ∈ r.area k := by
    have := v.before.mem.1 (v.origin k)
    exact v.before.mem.2 (by omega)
  constructor
  · intro f
    have inside x (hx : x ∈ r.area k) := (live_only x).1 (f.live m hx)
    have ⟨first, first_live⟩ := inside _ (v.origin k)
    refine ⟨⟨fun s hs => ?_, fun edge bad => ?_, fun edge bad => ?_⟩, first⟩
    · simpa [only, inside _ (List.mem_map_of_mem hs)] using f.1 s hs
    · have := h _ _ bad first_live (by simp [Rule.wide, edge])
      exact f.2.1 edge ((live_only _).2 ⟨this ▸ first, bad⟩)
    · have := h _ _ (inside _ last).2 bad (by simp [Rule.wide, edge])
      exact f.2.2 edge ((live_only _).2 ⟨this ▸ (inside _ last).1, bad⟩)
  · refine fun ⟨f, first⟩ => ⟨fun s hs => ?_, fun edge bad => f.2.1 edge ((live_only _).1 bad).2,
      fun edge bad => f.2.2 edge ((live_only _).1 bad).2⟩
    simpa [only, h.area v (fun _ => f.live m) (List.mem_map_of_mem hs), first] using f.1 s hs

/-- A move changes only the side on which it is made. -/
theorem Rule.Valid.only_play (v : r.Valid) (side : ∀ x ∈ r.area k, A (t.place o x) = A o) :
    only A (r.play t o k g) = if A o then r.play t o k (only A g) else only A g := by
  funext y
  by_cases inside : t.undo o y ∈ r.area k
  · have same : A y = A o := by simpa using side _ inside
    cases ho : A o
    · simp [only, same, ho]
    · simpa [only, same, ho, Rule.play] using
        v.result_congr (fun x hx => by simp [only, side x hx, ho]) inside
  · split <;> simp [only, v.play_outside inside]

theorem Finite.only (e : Ends R) (A) : Finite R g → Finite R (only A g) :=
  fun ⟨S, hS⟩ => ⟨S, fun x hx => hS x (by grind [Board.only, e.outside])⟩

theorem Apart.not (h : Apart L down across A g) : Apart L down across (!A ·) g :=
  fun x y hx hy next => congrArg (!·) (h x y hx hy next)

/-- What a use of a rule does to the two sides. -/
theorem Apart.play (h : Apart (live R) r.tall r.wide (A ∘ t.place o) (g ∘ t.place o)) (e : Ends R)
    (m : r ∈ side R p) (f : r.Fits (live R) k (g ∘ t.place o)) (ho : A o) :
    only A (r.play t o k g) = r.play t o k (only A g) ∧
      only (!A ·) (r.play t o k g) = only (!A ·) g := by
  have v := e.valid p r m
  have side x (hx : x ∈ r.area k) : A (t.place o x) = A o := by
    simpa using h.area v (fun _ => f.live m) hx
  simp [v.only_play side, v.only_play (A := (!A ·)) fun x hx => congrArg _ (side x hx), ho]

section
variable (e : Ends R) (spans : Spans R down across)
include e spans

/-- A move in a region is a move on the whole board. -/
theorem Apart.lift (h : Apart (live R) down across A g) (move : Move R p (only A g) part) :
    ∃ g', Move R p g g' ∧ only A g' = part ∧ only (!A ·) g' = only (!A ·) g := by
  obtain ⟨r, m, t, allowed, o, k, f, rfl⟩ := move_iff.1 move
  have h := h.turned (spans r (mem_side m) t (mem_turns t) allowed) o
  have ⟨f, ho⟩ := (h.fits e m).1 f
  exact ⟨_, move_iff.2 ⟨r, m, t, allowed, o, k, f, rfl⟩, h.play e m f (by simpa using ho)⟩

/-- A move on the whole board is a move in one of the two regions. -/
theorem Apart.project (h : Apart (live R) down across A g) (move : Move R p g g') :
    Move R p (only A g) (only A g') ∧ only (!A ·) g' = only (!A ·) g ∨
      Move R p (only (!A ·) g) (only (!A ·) g') ∧ only A g' = only A g := by
  obtain ⟨r, m, t, allowed, o, k, f, rfl⟩ := move_iff.1 move
  have within {A} (h : Apart (live R) down across A g) (ho : A o) :=
    have h := h.turned (spans r (mem_side m) t (mem_turns t) allowed) o
    And.imp_left (fun same => (move_iff (g := only A g)).2
      ⟨r, m, t, allowed, o, k, (h.fits e m).2 ⟨f, by simpa using ho⟩, same⟩) (h.play e m f ho)
  cases ho : A o
  · exact .inr (by simpa using within h.not (by simp [ho]))
  · exact .inl (within h ho)

theorem Ends.split (finite : Finite R g) : Apart (live R) down across A g →
    game R g = game R (only A g) + game R (only (!A ·) g) := by
  refine e.ind (P := fun g => Apart (live R) down across A g →
    game R g = game R (only A g) + game R (only (!A ·) g)) (fun g finite ih h => ?_) g finite
  have ih p g' (m : Move R p g g') :=
    ih p g' m fun x y hx hy => h x y (m.live e.valid hx) (m.live e.valid hy)
  refine ext fun p X => ?_
  simp only [mem_add, e.mem_options finite, e.mem_options (finite.only e _)]
  constructor
  · rintro ⟨g', m, rfl⟩
    rw [ih p g' m]
    rcases h.project e spans m with ⟨m, same⟩ | ⟨m, same⟩
    · exact .inl ⟨_, ⟨_, m, rfl⟩, by rw [same]⟩
    · exact .inr ⟨_, ⟨_, m, rfl⟩, by rw [same]⟩
  · rintro (⟨_, ⟨part, m, rfl⟩, rfl⟩ | ⟨_, ⟨part, m, rfl⟩, rfl⟩)
    · have ⟨g', m, here, there⟩ := h.lift e spans m
      exact ⟨g', m, by rw [ih p g' m, here, there]⟩
    · have ⟨g', m, here, there⟩ := h.not.lift e spans m
      simp only [Bool.not_not] at there
      exact ⟨g', m, by rw [ih p g' m, here, there]⟩

end

/-- All walls are alike. -/
theorem Ends.agree {h : Grid} (e : Ends R) (finite : Finite R g)
    (same : ∀ x, g x ∈ live R ∨ h x ∈ live R → g x = h x) : game R g = game R h := by
  have bare g (finite : Finite R g) : game R g = game R (only (g · ∈ live R) g) := by
    rw [e.split (down := true) (across := true) (A := (g · ∈ live R))
      (by simp [Spans, Rule.Spans]) finite fun x y hx hy _ => by simp [hx, hy],
      e.dead (g := only (fun x => !decide (g x ∈ live R)) g) (by grind [only, e.outside]), add_zero]
  rw [bare g finite, bare h (finite.imp (by grind))]
  exact congrArg _ (funext fun x => by grind [only])

end Cgt.Board
