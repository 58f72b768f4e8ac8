import Cgt.Nimbers
/-! All-small games. -/
namespace Cgt
variable {G H X : Game} {p : Player}

/-- A game is all-small if, in every position, a player can move whenever the other can. -/
theorem allSmall_def (G : Game) :
    AllSmall G ↔ ∀ p, ∀ X ∈ options p G, AllSmall X ∧ ∃ Y, Y ∈ options p.other G := by
  rw [AllSmall]
  simp only [List.eq_nil_iff_forall_not_mem, Player.forall, Player.other]
  grind

theorem AllSmall.option (h : AllSmall G) (k : X ∈ options p G) : AllSmall X :=
  ((allSmall_def G).1 h p X k).1

theorem AllSmall.can_move (h : AllSmall G) (k : X ∈ options p G) (q) : ∃ Y, Y ∈ options q G := by
  have := ((allSmall_def G).1 h p X k).2
  cases p <;> cases q <;> first | exact this | exact ⟨X, k⟩

theorem allSmall_zero : AllSmall 0 := by rw [allSmall_def]; simp

theorem eq_zero_or_option (G : Game) : G = 0 ∨ ∃ p X, X ∈ options p G :=
  Classical.or_iff_not_imp_right.2 fun h => ext fun p X => iff_of_false (h ⟨p, X, ·⟩) mem_zero

theorem AllSmall.add (g : AllSmall G) (h : AllSmall H) : AllSmall (G + H) := by
  induction G using ind generalizing H with | _ G ig =>
  induction H using ind with | _ H ih =>
  refine (allSmall_def _).2 fun p => forall_add.2 ⟨fun X k => ?_, fun X k => ?_⟩
  · have ⟨Y, m⟩ := g.can_move k p.other
    exact ⟨ig p X k (g.option k) h, _, mem_add.2 (.inl ⟨Y, m, rfl⟩)⟩
  · have ⟨Y, m⟩ := h.can_move k p.other
    exact ⟨ih p X k (h.option k), _, mem_add.2 (.inr ⟨Y, m, rfl⟩)⟩

/-- Play in `H` reaches `0` and leaves `G` alone. -/
theorem AllSmall.of_add (h : AllSmall (G + H)) : AllSmall G := by
  induction H using ind with | _ H ih =>
  obtain rfl | ⟨p, X, k⟩ := eq_zero_or_option H
  · rwa [add_zero] at h
  · exact ih p X k (h.option (mem_add.2 (.inr ⟨X, k, rfl⟩)))

theorem AllSmall.neg (h : AllSmall G) : AllSmall (-G) := by
  induction G using ind with | _ G ih =>
  refine (allSmall_def _).2 fun p => forall_neg.2 fun X k => ?_
  have ⟨Y, m⟩ := h.can_move k p.other.other
  exact ⟨ih _ X k (h.option k), _, mem_neg.2 ⟨Y, m, rfl⟩⟩

theorem Rule.all_small_num (x : Dyadic) : AllSmall (num x) ↔ x = 0 := by
  refine ⟨fun h => ?_, fun h => by rw [h, num_zero]; exact allSmall_zero⟩
  induction x using num_ind with | _ x lower upper =>
  obtain e | ⟨p, X, k⟩ := eq_zero_or_option (num x)
  · exact num_inj.1 (e.trans num_zero.symm)
  · -- Both players can move, and both their options would be 0.
    have ⟨A, a⟩ := h.can_move k .left
    have ⟨B, b⟩ := h.can_move k .right
    obtain ⟨l, rfl⟩ := mem_left_num.1 a
    obtain ⟨r, rfl⟩ := mem_right_num.1 b
    have lt := Std.lt_trans (sub_step_lt x) (lt_add_step x)
    rw [lower l (h.option a), upper r (h.option b)] at lt
    exact absurd lt Std.lt_irrefl

theorem Rule.all_small_nim (n : Int) : AllSmall (nim n) ↔ True := by
  refine iff_true_intro ?_
  induction e : nim n using ind generalizing n with | _ G ih =>
  subst e
  refine (allSmall_def _).2 fun p X h => ?_
  have ⟨k, _, e⟩ := mem_nim.1 h
  exact ⟨ih p X h k e, X, mem_nim.2 (mem_nim.1 h)⟩

theorem Rule.all_small_sum (G H : Game) : AllSmall (G + H) ↔ AllSmall G ∧ AllSmall H :=
  ⟨fun h => ⟨h.of_add, (add_comm G H ▸ h).of_add⟩, fun h => h.1.add h.2⟩

theorem Rule.all_small_negative (G : Game) : AllSmall (-G) ↔ AllSmall G :=
  ⟨fun h => neg_neg G ▸ h.neg, .neg⟩

theorem Rule.all_small_times (n : Int) (G : Game) : AllSmall (n • G) ↔ n = 0 ∨ AllSmall G := by
  induction n using int_ind with
  | zero => simp [allSmall_zero]
  | succ n h ih => rw [succ_smul h, all_small_sum, ih]; grind
  | pred n h ih => rw [pred_smul h, all_small_sum, all_small_negative, ih]; grind

theorem Rule.small_options (G : Game) :
    AllSmall G ↔ ((∃ X ∈ left G, True) ↔ (∃ X ∈ right G, True)) ∧
      (∀ X ∈ left G, AllSmall X) ∧ (∀ X ∈ right G, AllSmall X) := by
  rw [allSmall_def]
  simp only [Player.forall, Player.other]
  grind

end Cgt
