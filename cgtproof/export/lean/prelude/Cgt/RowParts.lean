import Cgt.Rows
/-! The game of a row: its parts, its images and its dead ends. Rectangles that are turned. -/
namespace Cgt.Board
variable {R : Ruleset} {T : Table} {l u v : List Cell} {t : Turn}

noncomputable def strip (R : Ruleset) (l : List Cell) : Game := game R (row l)

theorem Ends.finite_row (e : Ends R) (l) : Finite R (row l) :=
  ⟨(range 0 l.length).map (0, ·), fun x hx =>
    have := row_inside (l := l) (x := x) fun wall => e.outside (wall ▸ hx)
    List.mem_map.2 ⟨x.2, mem_range.2 (by omega), by grind⟩⟩

theorem Ends.strip_nil (e : Ends R) : strip R [] = 0 :=
  e.dead fun x => by simpa [row] using e.outside

theorem carries_id : Carries R .id id false := ⟨.id, fun p o g h => by
  simp only [move_turned]
  exact exists_congr fun a => and_congr_right' <|
    Rule.moves_turned.trans (by simp [Turn.comp, Turn.id])⟩

theorem Ends.strip_wall (e : Ends R) (u v) : strip R (u ++ 32 :: v) = strip R u + strip R v := by
  have outside := e.outside
  have moved := e.image carries_id (0, -(u.length + 1)) _ (e.finite_row v)
  rw [strip, e.split (down := true) (across := true) (A := fun x => x.2 < u.length)
    (by simp [Spans, Rule.Spans]) (e.finite_row _)]
  · refine congr (congrArg _ (congrArg _ ?_)) ((congrArg _ ?_).trans moved) <;> funext x
    · grind [only, row]
    · by_cases later : u.length < x.2
      · obtain ⟨i, j⟩ := x
        obtain ⟨n, rfl⟩ : ∃ n : Nat, j = (u.length + (n + 1) : Nat) :=
          ⟨(j - u.length - 1).toNat, by omega⟩
        have shifted : -(u.length + 1 : Int) + (u.length + (n + 1) : Nat) = n := by omega
        simp only [only, row, Function.comp, Turn.place, Turn.id, id, Bool.false_eq_true, if_false,
          shifted, Int.toNat_natCast]
        grind
      · simp only [only, row, Function.comp, Turn.place, Turn.id, id]; grind
  · intro x y hx hy next
    have wall (x : Place) (h : x.2 = u.length) : row (u ++ 32 :: v) x = 32 := by grind [row]
    have := wall y
    grind

/-- All walls as spaces. -/
def plain (live : List Cell) (c : Cell) : Cell := bif live.contains c then c else 32

theorem row_map {σ : Cell → Cell} : row (l.map σ) x = σ (row l x) ∨
    row (l.map σ) x = 32 ∧ row l x = 32 := by grind [row]

theorem Ends.strip_plain (e : Ends R) (l) : strip R (l.map (plain (live R))) = strip R l :=
  e.agree (e.finite_row _) fun x => by
    have := row_map (l := l) (σ := plain (live R)) (x := x)
    grind [plain, e.outside]

theorem Ends.strip_image (e : Ends R) (c : Carries R t σ negate) (flat : t.transpose = false) (l) :
    strip R l = signed negate (strip R ((facing t.mirror l).map σ)) := by
  have image := e.image c (0, bif t.mirror then l.length - 1 else 0) _ (e.finite_row l)
  rw [row_turned flat rfl] at image
  have same : strip R ((facing t.mirror l).map σ) = game R (σ ∘ row (facing t.mirror l)) :=
    e.agree (e.finite_row _) fun x => by
      have := row_map (l := facing t.mirror l) (σ := σ) (x := x)
      have := c.exchange.live 32
      grind [e.outside]
  rw [same, image]; cases negate <;> simp [signed, strip]

/-! ## Dead ends -/

/-- `G` gives each row the form that these rules do. -/
structure Plays (rules : Player → List RowRule) (G : List Cell → Game) : Prop where
  options : ∀ p l X, X ∈ options p (G l) ↔ ∃ r ∈ rules p, ∃ M, r.Step (padded l) M ∧ G M = X
  front : ∀ l, G (32 :: l) = G l
  back : ∀ l, G (l ++ [32]) = G l

theorem Sound.plays (s : Sound R T) (flat : T.Flat) : Plays T.along (strip R) := by
  have e := s.ends
  have front l : strip R (32 :: l) = strip R l := by simpa [e.strip_nil] using e.strip_wall [] l
  have back l : strip R (l ++ [32]) = strip R l := by simp [e.strip_wall, e.strip_nil]
  refine ⟨fun p l X => ?_, front, back⟩
  rw [← back, ← front, ← padded, strip, e.mem_options (e.finite_row _)]
  simp only [s.move_row flat]
  exact ⟨fun ⟨_, ⟨r, m, M, step, h⟩, k⟩ => ⟨r, m, M, step, by rwa [h] at k⟩,
    fun ⟨r, m, M, step, k⟩ => ⟨_, ⟨r, m, M, step, rfl⟩, k⟩⟩

def mirrored (rules : Player → List RowRule) (p : Player) := (rules p).map RowRule.mirrored

theorem Plays.mirrored (h : Plays rules G) : Plays (mirrored rules) (G ·.reverse) := by
  refine ⟨fun p l X => ?_, by simp [h.back], by simp [h.front]⟩
  have pads : padded l.reverse = (padded l).reverse := by simp [padded]
  simp only [h.options, pads, Board.mirrored, List.mem_map]
  exact ⟨fun ⟨r, m, M, step, e⟩ =>
      ⟨_, ⟨r, m, rfl⟩, M.reverse, by simpa using step.reverse, by simpa⟩,
    fun ⟨_, ⟨r, m, same⟩, M, step, e⟩ => ⟨r, m, _, RowRule.step_mirrored.1 (same ▸ step), e⟩⟩

/-- No match starts within `u`, whatever follows it. -/
def RowRule.Avoids (r : RowRule) (u : List Cell) : Prop :=
  ∀ z M, r.Step (u ++ z) M → ∃ N, M = u ++ N ∧ r.Step z N

theorem Plays.walls (h : Plays rules G) (walls : ∀ c ∈ u, c = 32) (v) : G (u ++ v) = G v := by
  induction u with
  | nil => rfl
  | cons c u ih => rw [List.forall_mem_cons] at walls; simp [walls.1, h.front, ih walls.2]

theorem Plays.dead (h : Plays rules G) (dead : ∀ p, ∀ r ∈ rules p, r.Avoids [32] ∧ r.Avoids u) (v) :
    G (u ++ v) = G v := by
  induction e : G v using ind generalizing v with | _ H ih =>
  subst e
  refine ext fun p X => ?_
  have same {r N} (m : r ∈ rules p) (step : r.Step (v ++ [32]) N) : G (u ++ N) = G N :=
    ih p _ ((h.options ..).2 ⟨r, m, _, step.after [32], h.front N⟩) N rfl
  simp only [h.options]
  refine exists_congr fun r => and_congr_right fun m => ⟨?_, ?_⟩ <;> rintro ⟨M, whole, rfl⟩ <;>
    obtain ⟨N, rfl, step⟩ := (dead p r m).1 _ _ whole
  · obtain ⟨N, rfl, rest⟩ := (dead p r m).2 (v ++ [32]) N (by simpa using step)
    exact ⟨_, rest.after [32], by simp [h.front, same m rest]⟩
  · exact ⟨32 :: (u ++ N), by simpa [padded] using (step.after u).after [32],
      by simp [h.front, same m step]⟩

/-! ## Words and rectangles -/

theorem word_eq {b : Cells} (check : b.rows = 1 ∧ (List.range b.columns).map (fun j : Nat =>
    b.grid (0, j)) = if ∀ b ∈ blocks, 0 ≤ b.2
      then blocks.flatMap fun b => repeated b.2 (b.1.toList.map Char.toNat) else []) :
    word R blocks = board R b := by
  rw [word, ← check.2]
  refine congrArg _ (funext fun ⟨i, j⟩ => ?_)
  by_cases h : i = 0 ∧ 0 ≤ j ∧ j < b.columns
  · obtain ⟨j, rfl⟩ := Int.eq_ofNat_of_zero_le h.2.1
    simp [row, h.1, show j < b.columns by omega]
  · rw [show b.grid (i, j) = 32 from if_neg (by omega)]; grind [row]

theorem rectangle_row (R n) : rectangle R 1 n = word R [(".", n)] := by
  have free : (".".toList.map Char.toNat) = [46] := by decide +kernel
  refine congrArg (game R) (funext fun x => ?_)
  by_cases h : 0 ≤ n <;> simp only [List.forall_mem_singleton, h, free, repeated, framed, row,
    List.flatMap_singleton, List.flatten_replicate_singleton, Char.reduceToNat] <;> grind

theorem Symmetry.rectangle (s : Symmetry R t pairs negate) (e : Ends R) (m n)
    (check : t.transpose ∧ swap pairs 46 = 46) :
    rectangle R m n = signed negate (rectangle R n m) := by
  have outside := e.outside
  have finite m n : Finite R (framed m n fun _ => '.'.toNat) :=
    ⟨(range 0 m).flatMap fun i => (range 0 n).map (i, ·), fun x hx => by
      simp only [List.mem_flatMap, List.mem_map, mem_range]
      exact ⟨x.1, by grind [framed], x.2, by grind [framed], rfl⟩⟩
  refine (e.agree (finite m n) fun x => ?_).trans
    (e.image s (if t.mirror then n - 1 else 0, if t.flip then m - 1 else 0) _ (finite n m))
  have := s.exchange.live 32
  simp only [Function.comp, framed, Turn.place, check.1, Char.reduceToNat]
  grind

end Cgt.Board
