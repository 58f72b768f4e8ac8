import Cgt.Nimbers
/-! Stops and infinitesimals. -/
namespace Cgt
variable {G E X : Game} {x : Dyadic}

/-! ## The recursion for stops -/

theorem stop_of_equiv (p) (h : G ≈ num x) : stop p G = x := by
  have number : IsNumber G := ⟨x, h⟩
  rw [stop, choose_pos number]
  exact num_equiv_num.1 (equiv_trans (equiv_symm (Classical.epsilon_spec number)) h)

theorem LS_greatest (h : ¬ IsNumber G) (hX : X ∈ left G) :
    (∃ Y ∈ left G, RS Y = LS G) ∧ RS X ≤ LS G := by
  have e : LS G = ((left G).map RS).max?.getD 0 := by rw [LS, stop, choose_neg h]; simp
  have mem := List.mem_map_of_mem (f := RS) hX
  have ⟨x, hx⟩ := Option.isSome_iff_exists.1 (List.isSome_max?_of_mem mem)
  have ⟨attained, bound⟩ := List.max?_eq_some_iff.1 hx
  rw [e, hx]; exact ⟨List.mem_map.1 attained, bound _ mem⟩

theorem RS_least (h : ¬ IsNumber G) (hX : X ∈ right G) :
    (∃ Y ∈ right G, LS Y = RS G) ∧ RS G ≤ LS X := by
  have e : RS G = ((right G).map LS).min?.getD 0 := by rw [RS, stop, choose_neg h]; simp
  have mem := List.mem_map_of_mem (f := LS) hX
  have ⟨x, hx⟩ := Option.isSome_iff_exists.1 (List.isSome_min?_of_mem mem)
  have ⟨attained, bound⟩ := List.min?_eq_some_iff.1 hx
  rw [e, hx]; exact ⟨List.mem_map.1 attained, bound _ mem⟩

/-! ## Stops and the order -/

/-- Number avoidance: in `G - x`, Left has a winning move in `G` if she has one at all. -/
theorem le_num_of_left (h : ¬ IsNumber G) (k : ∀ X ∈ left G, ¬ num x ≤ X) : G ≤ num x := by
  induction x using num_ind with | _ x _ ih =>
  refine (le_def _ _).2 ⟨k, forall_right_num.2 fun move bad => h ⟨_, ih move ?_, bad⟩⟩
  exact fun X hX le => k X hX (le_trans (num_lt_num.2 (lt_add_step x)).1 le)

theorem num_le_of_right (h : ¬ IsNumber G) (k : ∀ X ∈ right G, ¬ X ≤ num x) : num x ≤ G := by
  induction x using num_ind with | _ x ih _ =>
  refine (le_def _ _).2 ⟨forall_left_num.2 fun move bad => h ⟨_, bad, ih move ?_⟩, k⟩
  exact fun X hX le => k X hX (le_trans le (num_lt_num.2 (sub_step_lt x)).1)

/-- The stops decide how a game compares with every other number. -/
theorem stops_compare (G : Game) :
    (∀ x, LS G < x → G ≤ num x) ∧ (∀ x, x < RS G → num x ≤ G) ∧
    (∀ x, x < LS G → ¬ G ≤ num x) ∧ ∀ x, RS G < x → ¬ num x ≤ G := by
  induction G using ind with | _ G ih =>
  by_cases h : IsNumber G
  · have ⟨y, e⟩ := h
    simp only [stop_of_equiv _ e, le_congr e (equiv_refl _), le_congr (equiv_refl _) e, num_le_num]
    exact ⟨fun _ => Std.le_of_lt, fun _ => Std.le_of_lt, fun _ => Dyadic.not_lt.2,
      fun _ => Dyadic.not_lt.2⟩
  have above x (lt : LS G < x) : G ≤ num x := le_num_of_left h fun X hX =>
    (ih _ X hX).2.2.2 x (Std.lt_of_le_of_lt (LS_greatest h hX).2 lt)
  have below x (lt : x < RS G) : num x ≤ G := num_le_of_right h fun X hX =>
    (ih _ X hX).2.2.1 x (Std.lt_of_lt_of_le lt (RS_least h hX).2)
  -- A player with no move would make `G` a number.
  refine ⟨above, below, fun x lt bad => h ?_, fun x lt bad => h ?_⟩
  · refine ⟨_, le_num_of_left h fun X hX _ => ?_, below _ (sub_step_lt _)⟩
    have ⟨Y, hY, e⟩ := (LS_greatest h hX).1
    exact left_lf hY (le_trans bad ((ih _ Y hY).2.1 x (e ▸ lt)))
  · refine ⟨_, above _ (lt_add_step _), num_le_of_right h fun X hX _ => ?_⟩
    have ⟨Y, hY, e⟩ := (RS_least h hX).1
    exact right_gf hY (le_trans ((ih _ Y hY).1 x (e ▸ lt)) bad)

theorem le_num_of_LS_lt (h : LS G < x) : G ≤ num x := (stops_compare G).1 x h
theorem num_le_of_lt_RS (h : x < RS G) : num x ≤ G := (stops_compare G).2.1 x h

theorem LS_le (h : G ≤ num x) : LS G ≤ x := Dyadic.not_le.1 fun k => (stops_compare G).2.2.1 x k h
theorem le_RS (h : num x ≤ G) : x ≤ RS G := Dyadic.not_le.1 fun k => (stops_compare G).2.2.2 x k h

theorem RS_le_LS (G : Game) : RS G ≤ LS G := Dyadic.not_le.1 fun h =>
  have ⟨_, lo, hx⟩ := exists_between h
  have ⟨_, lt, hi⟩ := exists_between hx
  Dyadic.not_lt.2 lt (num_le_num.1 (le_trans (num_le_of_lt_RS hi) (le_num_of_LS_lt lo)))

/-- The left stop ignores infinitesimals. -/
theorem LS_near (small : Infinitesimal E) :
    (G ≤ num x + E → LS G ≤ x) ∧ (G ≤ num x + E ∨ x ≤ LS G) := by
  refine ⟨fun h => Dyadic.not_le.1 fun lt => ?_, Classical.or_iff_not_imp_right.2 fun h => ?_⟩
  · have ⟨y, lo, hi⟩ := exists_between lt
    exact Dyadic.not_lt.2 hi (LS_le (le_trans h (small.add_le_num lo)))
  · have ⟨y, lo, hi⟩ := exists_between (Dyadic.not_lt.1 h)
    exact le_trans (le_num_of_LS_lt lo) (small.num_le_add hi)

/-- The right stop ignores infinitesimals. -/
theorem RS_near (small : Infinitesimal E) :
    (num x + E ≤ G → x ≤ RS G) ∧ (num x + E ≤ G ∨ RS G ≤ x) := by
  refine ⟨fun h => Dyadic.not_le.1 fun lt => ?_, Classical.or_iff_not_imp_right.2 fun h => ?_⟩
  · have ⟨y, lo, hi⟩ := exists_between lt
    exact Dyadic.not_lt.2 lo (le_RS (le_trans (small.num_le_add hi) h))
  · have ⟨y, lo, hi⟩ := exists_between (Dyadic.not_lt.1 h)
    exact le_trans (small.add_le_num lo) (num_le_of_lt_RS hi)

/-! ## The kernel's rules -/

theorem Rule.left_stop_at (G : Game) (x : Dyadic) :
    (G ≤ num x → LS G ≤ x) ∧ (G ≤ num x ∨ x ≤ LS G) := by
  simpa only [add_zero] using LS_near (G := G) (x := x) .zero

theorem Rule.right_stop_at (G : Game) (x : Dyadic) :
    (num x ≤ G → x ≤ RS G) ∧ (num x ≤ G ∨ RS G ≤ x) := by
  simpa only [add_zero] using RS_near (G := G) (x := x) .zero

theorem Rule.stops (G : Game) :
    (IsNumber G → (G ≤ num (LS G) ∧ num (LS G) ≤ G) ∧ LS G = RS G) ∧
    (IsNumber G ∨ (∀ X ∈ left G, RS X ≤ LS G) ∧
      ((∃ X ∈ left G, True) → (∃ X ∈ left G, RS X = LS G))) ∧
    (IsNumber G ∨ (∀ X ∈ right G, LS X ≥ RS G) ∧
      ((∃ X ∈ right G, True) → (∃ X ∈ right G, LS X = RS G))) := by
  refine ⟨fun ⟨x, e⟩ => ?_, (Classical.em _).imp_right fun h => ?_,
    (Classical.em _).imp_right fun h => ?_⟩
  · rw [LS, RS, stop_of_equiv _ e, stop_of_equiv _ e]; exact ⟨e, rfl⟩
  · exact ⟨fun _ hX => (LS_greatest h hX).2, fun ⟨_, hX, _⟩ => (LS_greatest h hX).1⟩
  · exact ⟨fun _ hX => (RS_least h hX).2, fun ⟨_, hX, _⟩ => (RS_least h hX).1⟩

theorem Rule.below_numbers (G : Game) :
    Infinitesimal G ↔ (∀ x : Dyadic, 0 < x → num (-x) < G ∧ G < num x) := .rfl

theorem Rule.left_stop (G : Game) (x : Dyadic) (n : Int) :
    (G ≤ num x + n • up → LS G ≤ x) ∧ (G ≤ num x + n • up ∨ x ≤ LS G) := LS_near (.smul n .up)

theorem Rule.right_stop (G : Game) (x : Dyadic) (n : Int) :
    (num x + n • up ≤ G → x ≤ RS G) ∧ (num x + n • up ≤ G ∨ RS G ≤ x) := RS_near (.smul n .up)

theorem Rule.number (G : Game) (x : Dyadic) :
    (G ≤ num x ∧ num x ≤ G → IsNumber G ∧ LS G = x ∧ RS G = x) ∧
    (IsNumber G ∧ LS G = x → G ≤ num x ∧ num x ≤ G) :=
  ⟨fun e => ⟨⟨x, e⟩, stop_of_equiv _ e, stop_of_equiv _ e⟩,
    fun ⟨h, e⟩ => e ▸ ((Rule.stops G).1 h).1⟩

theorem Rule.infinitesimal (G : Game) : Infinitesimal G ↔ LS G = 0 ∧ RS G = 0 := by
  refine ⟨fun h => ?_, fun ⟨l, r⟩ => .of_le fun x pos => ?_⟩
  · have e : num 0 + G = G := by rw [num_zero, zero_add]
    have l : LS G ≤ 0 := (LS_near h).1 (equiv_of_eq e).2
    have r : 0 ≤ RS G := (RS_near h).1 (equiv_of_eq e).1
    have := RS_le_LS G
    grind only
  · exact ⟨num_le_of_lt_RS (by grind only), le_num_of_LS_lt (l ▸ pos)⟩

end Cgt
