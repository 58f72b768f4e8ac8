import Cgt.Simplest
/-! Every game has just one canonical form, and no equal form is born before it. -/
namespace Cgt
variable {F G H K X Y : Game} {p : Player}

/-! ## The order, as either player sees it -/

/-- For player `p`, `H` is at least as good as `G`. -/
def LeFor : Player → Game → Game → Prop
  | .left, G, H => G ≤ H
  | .right, G, H => H ≤ G

theorem leFor_def : LeFor p G H ↔
    (∀ X ∈ options p G, ¬ LeFor p H X) ∧ ∀ X ∈ options p.other H, ¬ LeFor p X G := by
  cases p
  · exact le_def G H
  · exact (le_def H G).trans and_comm

theorem leFor_other : LeFor p.other G H ↔ LeFor p H G := by cases p <;> rfl

theorem LeFor.refl (p G) : LeFor p G G := by cases p <;> exact le_refl G

theorem LeFor.trans (h : LeFor p G H) (k : LeFor p H K) : LeFor p G K := by
  cases p
  · exact le_trans h k
  · exact le_trans k h

theorem LeFor.antisymm (h : LeFor p G H) (k : LeFor p H G) : G ≈ H := by
  cases p
  · exact ⟨h, k⟩
  · exact ⟨k, h⟩

theorem LeFor.of_equiv (h : G ≈ H) : LeFor p G H := by
  cases p
  · exact h.1
  · exact h.2

theorem not_leFor_option (h : X ∈ options p G) : ¬ LeFor p G X :=
  (leFor_def.1 (.refl p G)).1 X h

/-! ## Uniqueness -/

/-- No option is dominated by another. -/
def Undominated (G : Game) : Prop := ∀ p, ∀ X ∈ options p G, ∀ Y ∈ options p G, X ≤ Y → X = Y

/-- No option is reversible. -/
def Irreversible (G : Game) : Prop :=
  ∀ p, ∀ X ∈ options p G, ∀ Y ∈ options p.other X, ¬ LeFor p Y G

theorem isCanonical_def (G : Game) :
    IsCanonical G ↔ Undominated G ∧ Irreversible G ∧ ∀ p, ∀ X ∈ options p G, IsCanonical X := by
  rw [IsCanonical, Irreversible]
  exact and_congr_right' (and_assoc.symm.trans (and_congr_left' (by rw [Player.forall]; rfl)))

theorem IsCanonical.undominated (h : IsCanonical G) : Undominated G := ((isCanonical_def G).1 h).1

theorem IsCanonical.irreversible (h : IsCanonical G) : Irreversible G :=
  ((isCanonical_def G).1 h).2.1

theorem IsCanonical.option (h : IsCanonical G) (k : X ∈ options p G) : IsCanonical X :=
  ((isCanonical_def G).1 h).2.2 p X k

theorem undominated_iff :
    Undominated G ↔ ∀ p, ∀ X ∈ options p G, ∀ Y ∈ options p G, LeFor p X Y → X = Y := by
  refine forall_congr' fun p => ?_
  cases p
  · rfl
  · constructor <;> exact fun h X x Y y le => (h Y y X x le).symm

/-- An option that does not reverse is matched or bettered in every equal form. -/
theorem Irreversible.exists_ge (g : Irreversible G) (e : G ≈ H) (x : X ∈ options p G) :
    ∃ Y ∈ options p H, LeFor p X Y :=
  Classical.byContradiction fun none => not_leFor_option x <| (LeFor.of_equiv e).trans <|
    leFor_def.2 ⟨fun Y y le => none ⟨Y, y, le⟩,
      fun Y y le => g p X x Y y (le.trans (.of_equiv (equiv_symm e)))⟩

theorem Undominated.exists_equiv (u : Undominated G) (g : Irreversible G) (h : Irreversible H)
    (e : G ≈ H) (x : X ∈ options p G) : ∃ Y ∈ options p H, X ≈ Y := by
  have ⟨Y, y, xy⟩ := g.exists_ge e x
  have ⟨Z, z, yz⟩ := h.exists_ge (equiv_symm e) y
  obtain rfl := undominated_iff.1 u p X x Z z (xy.trans yz)
  exact ⟨Y, y, xy.antisymm yz⟩

/-- Equal canonical forms are identical. -/
theorem IsCanonical.unique (g : IsCanonical G) (h : IsCanonical H) (e : G ≈ H) : G = H := by
  induction G using ind generalizing H with | _ G ih =>
  refine ext fun p X => ⟨fun x => ?_, fun x => ?_⟩
  · have ⟨Y, y, e⟩ := g.undominated.exists_equiv g.irreversible h.irreversible e x
    rwa [ih p X x (g.option x) (h.option y) e]
  · have ⟨Y, y, e⟩ := h.undominated.exists_equiv h.irreversible g.irreversible (equiv_symm e) x
    rwa [← ih p Y y (g.option y) (h.option x) (equiv_symm e)]

/-! ## Existence

Rather than simplify `G` step by step, give each player the best of all the earlier canonical forms
that could serve as an option. -/

/-- An earlier canonical form that, as an option for `p`, would neither change `G` nor reverse. -/
structure Candidate (p : Player) (G X : Game) : Prop where
  canonical : IsCanonical X
  earlier : formalBirthday X < formalBirthday G
  harmless : ¬ LeFor p G X
  irreversible : ∀ Y ∈ options p.other X, ¬ LeFor p Y G

/-- In a finite set of games, each is at most some maximal one. -/
theorem exists_maximal (p : Player) (l : List Game) (X : Game) :
    ∃ Y ∈ X :: l, LeFor p X Y ∧ ∀ Z ∈ l, LeFor p Y Z → LeFor p Z Y := by
  induction l generalizing X with
  | nil => exact ⟨X, by simp, .refl p X, by simp⟩
  | cons A l ih =>
    have ⟨Y, y, xy, max⟩ := ih X
    by_cases ya : LeFor p Y A
    · have ⟨Z, z, az, max⟩ := ih A
      exact ⟨Z, .tail _ z, xy.trans (ya.trans az), List.forall_mem_cons.2 ⟨fun _ => az, max⟩⟩
    · exact ⟨Y, List.cons_subset_cons X (List.subset_cons_self A l) y, xy,
        List.forall_mem_cons.2 ⟨(absurd · ya), max⟩⟩

theorem exists_best_candidates (G : Game) (p : Player) : ∃ best : List Game,
    (∀ X ∈ best, Candidate p G X) ∧ (∀ X, Candidate p G X → ∃ Y ∈ best, LeFor p X Y) ∧
    ∀ X ∈ best, ∀ Y ∈ best, LeFor p X Y → X = Y := by
  have ⟨l, all⟩ := exists_list (P := Candidate p G) _ fun X h => Int.le_of_lt h.earlier
  have ⟨best, _, mem⟩ := exists_sublist l fun Y => ∀ Z ∈ l, LeFor p Y Z → LeFor p Z Y
  have candidate X (x : X ∈ best) := (all X).1 ((mem X).1 x).1
  refine ⟨best, candidate, fun X x => ?_, fun X x Y y le => ?_⟩
  · have ⟨Y, y, le, max⟩ := exists_maximal p l X
    exact ⟨Y, (mem Y).2 ⟨List.cons_subset.2 ⟨(all X).2 x, List.Subset.refl l⟩ y, max⟩, le⟩
  · exact (candidate X x).canonical.unique (candidate Y y).canonical
      (le.antisymm (((mem X).1 x).2 Y ((mem Y).1 y).1 le))

/-- If `F` matches the candidates of `G`, it also answers the forms that reverse through them. -/
theorem not_leFor_of_candidates (sound : ∀ p, ∀ X ∈ options p F, Candidate p G X)
    (complete : ∀ X, Candidate p G X → ∃ Y ∈ options p F, LeFor p X Y) (c : IsCanonical X)
    (earlier : formalBirthday X < formalBirthday G) (h : ¬ LeFor p G X) : ¬ LeFor p F X := by
  induction X using birthday_ind with | _ X ih =>
  intro bad
  have irreversible Y (y : Y ∈ options p.other X) (le : LeFor p Y G) : False := by
    refine (leFor_def.1 bad).2 Y y (leFor_def.2 ⟨fun Z z => ?_, fun Z z k => ?_⟩)
    · have lt := Int.lt_trans (formalBirthday_lt z) (formalBirthday_lt y)
      exact ih Z lt ((c.option y).option z) (Int.lt_trans lt earlier) ((leFor_def.1 le).1 Z z)
    · exact (sound _ Z z).harmless (leFor_other.2 (k.trans le))
  have ⟨Y, y, le⟩ := complete X ⟨c, earlier, h, irreversible⟩
  exact not_leFor_option y (bad.trans le)

theorem exists_canonical (G : Game) :
    ∃ F, G ≈ F ∧ IsCanonical F ∧ formalBirthday F ≤ formalBirthday G := by
  induction G using ind with | _ G ih =>
  have ⟨best, spec⟩ := Classical.axiomOfChoice (exists_best_candidates G)
  simp only [← mem_ofOptions (moves := best), forall_and] at spec
  generalize ofOptions best = F at spec
  have ⟨sound, complete, undominated⟩ := spec
  have le p : LeFor p G F := by
    refine leFor_def.2 ⟨fun X x bad => ?_, fun X x => mt leFor_other.2 (sound _ X x).harmless⟩
    have ⟨Y, e, c, born⟩ := ih p X x
    exact not_leFor_of_candidates sound (complete p) c
      (Int.lt_of_le_of_lt born (formalBirthday_lt x))
      (fun k => not_leFor_option x (k.trans (.of_equiv (equiv_symm e)))) (bad.trans (.of_equiv e))
  have irreversible : Irreversible F := fun p X x Y y k =>
    (sound p X x).irreversible Y y (k.trans (leFor_other.1 (le _)))
  exact ⟨F, ⟨le .left, le .right⟩, (isCanonical_def F).2
      ⟨undominated_iff.2 undominated, irreversible, fun p X x => (sound p X x).canonical⟩,
    formalBirthday_le.2 ⟨formalBirthday_nonneg G, fun p X x => (sound p X x).earlier⟩⟩

/-! ## The canonical form -/

theorem canonical_spec (G : Game) : G ≈ canonical G ∧ IsCanonical (canonical G) :=
  have ⟨F, e, c, _⟩ := exists_canonical G
  Classical.epsilon_spec (p := fun F => G ≈ F ∧ IsCanonical F) ⟨F, e, c⟩

theorem equiv_canonical (G : Game) : G ≈ canonical G := (canonical_spec G).1
theorem isCanonical_canonical (G : Game) : IsCanonical (canonical G) := (canonical_spec G).2

/-- `canonical G` is the only canonical form equal to `G`. -/
theorem canonical_eq_iff : canonical G = F ↔ G ≈ F ∧ IsCanonical F :=
  ⟨(· ▸ canonical_spec G), fun ⟨e, c⟩ =>
    (isCanonical_canonical G).unique c (equiv_trans (equiv_symm (equiv_canonical G)) e)⟩

theorem canonical_eq_self : canonical G = G ↔ IsCanonical G :=
  canonical_eq_iff.trans (and_iff_right (equiv_refl G))

/-- No form equal to `G` is born before its canonical form. -/
theorem birthday_le (h : G ≈ H) : birthday G ≤ formalBirthday H := by
  have ⟨F, e, c, born⟩ := exists_canonical H
  rwa [birthday, canonical_eq_iff.2 ⟨equiv_trans h e, c⟩]

theorem day_spec (n : Int) :
    (day n).Nodup ∧ ∀ G, G ∈ day n ↔ IsCanonical G ∧ formalBirthday G ≤ n := by
  have ⟨l, h⟩ := exists_list (P := fun G => IsCanonical G ∧ formalBirthday G ≤ n) n fun _ h => h.2
  have ⟨m, _, k⟩ := exists_without_repeats id l
  exact Classical.epsilon_spec (p := fun games : List Game =>
    games.Nodup ∧ ∀ G, G ∈ games ↔ IsCanonical G ∧ formalBirthday G ≤ n) ⟨m, by simpa [h] using k⟩

theorem mem_day {n : Int} : G ∈ day n ↔ IsCanonical G ∧ formalBirthday G ≤ n := (day_spec n).2 G

theorem num_option_unique {x} (h : X ∈ options p (num x)) (k : Y ∈ options p (num x)) : X = Y := by
  cases p
  · rw [(mem_left_num.1 h).2, (mem_left_num.1 k).2]
  · rw [(mem_right_num.1 h).2, (mem_right_num.1 k).2]

theorem num_option_eq_num {x} (h : X ∈ options p (num x)) : ∃ y, X = num y := by
  cases p
  · exact ⟨_, (mem_left_num.1 h).2⟩
  · exact ⟨_, (mem_right_num.1 h).2⟩

/-- A reversing move would lie between the options of `x`, and be born before `x`. -/
theorem irreversible_num (x : Dyadic) : Irreversible (num x) := by
  intro p A a B b le
  obtain ⟨y, rfl⟩ := num_option_eq_num a
  obtain ⟨z, rfl⟩ := num_option_eq_num b
  have own X (h : X ∈ options p (num x)) : ¬ LeFor p (num z) X :=
    num_option_unique a h ▸ mt leFor_other.2 (not_leFor_option b)
  have other := (leFor_def.1 le).2
  have between : x = z ∨ formalBirthday (num x) < formalBirthday (num z) := by
    cases p
    · exact born_first_between_options own other
    · exact born_first_between_options other own
  have := Int.lt_trans (formalBirthday_lt b) (formalBirthday_lt a)
  obtain rfl | _ := between <;> omega

theorem isCanonical_num (x : Dyadic) : IsCanonical (num x) := by
  induction e : num x using ind generalizing x with | _ G ih =>
  subst e
  refine (isCanonical_def _).2
    ⟨fun p X h Y k _ => num_option_unique h k, irreversible_num x, fun p X h => ?_⟩
  have ⟨y, e⟩ := num_option_eq_num h
  exact ih p X h y e.symm

theorem HasCanonicalForm.equiv (h : HasCanonicalForm G F) : G ≈ F := by
  have le p : LeFor p (canonical G) F := by
    refine leFor_def.2 ⟨fun Y y bad => ?_, fun X x bad => ?_⟩
    · have ⟨X, x, e⟩ := (h p).2.1 Y y
      exact not_leFor_option x (bad.trans (.of_equiv (equiv_symm e)))
    · have ⟨Y, y, e⟩ := (h _).1 X x
      exact not_leFor_option y ((leFor_other.2 bad).trans (.of_equiv e))
  exact equiv_trans (equiv_canonical G) ⟨le .left, le .right⟩

theorem HasCanonicalForm.undominated (h : HasCanonicalForm G F) : Undominated F := by
  intro p X x Y y le
  have ⟨A, a, xa⟩ := (h p).1 X x
  have ⟨B, b, yb⟩ := (h p).1 Y y
  obtain rfl := (isCanonical_canonical G).undominated p A a B b ((le_congr xa yb).1 le)
  exact (h p).2.2 X x Y y (equiv_trans xa (equiv_symm yb))

theorem hasCanonicalForm_of (e : G ≈ F) (u : Undominated F) (f : Irreversible F) :
    HasCanonicalForm G F := by
  have c := isCanonical_canonical G
  have e := equiv_trans (equiv_symm e) (equiv_canonical G)
  refine fun p => ⟨fun X => u.exists_equiv f c.irreversible e, fun Y y => ?_,
    fun X x Y y k => u p X x Y y k.1⟩
  have ⟨X, x, k⟩ := c.undominated.exists_equiv c.irreversible f (equiv_symm e) y
  exact ⟨X, x, equiv_symm k⟩

/-! ## The kernel's rules -/

theorem undominated_iff_sides : Undominated F ↔
    (∀ A ∈ left F, ∀ B ∈ left F, A = B ∨ ¬ A ≤ B) ∧
    (∀ A ∈ right F, ∀ B ∈ right F, A = B ∨ ¬ A ≤ B) := by
  simp only [Undominated, Player.forall, Classical.or_iff_not_imp_right, Classical.not_not]

theorem Rule.canonical_num (G : Game) (x : Dyadic) :
    G ≤ num x ∧ num x ≤ G → canonical G = num x :=
  fun e => canonical_eq_iff.2 ⟨e, isCanonical_num x⟩

theorem Rule.canonical_is (G F : Game) :
    (G ≤ F ∧ F ≤ G) ∧
    (∀ A ∈ left F, canonical A = A ∧ (∀ B ∈ left F, A = B ∨ ¬ A ≤ B) ∧ ∀ B ∈ right A, ¬ B ≤ F) ∧
    (∀ A ∈ right F, canonical A = A ∧ (∀ B ∈ right F, A = B ∨ ¬ A ≤ B) ∧ ∀ B ∈ left A, ¬ F ≤ B) →
    canonical G = F := by
  simp only [canonical_eq_self, imp_and, forall_and]
  exact fun ⟨e, ⟨cl, ul, il⟩, cr, ur, ir⟩ => canonical_eq_iff.2 ⟨e, (isCanonical_def F).2
    ⟨undominated_iff_sides.2 ⟨ul, ur⟩, Player.forall.2 ⟨il, ir⟩, Player.forall.2 ⟨cl, cr⟩⟩⟩

theorem Rule.one_for_one (G F : Game) :
    HasCanonicalForm G F ↔
      ((∀ A ∈ left F, ∃ B ∈ left (canonical G), A ≈ B) ∧
        (∀ B ∈ left (canonical G), ∃ A ∈ left F, A ≈ B) ∧
        ∀ A ∈ left F, ∀ B ∈ left F, A ≈ B → A = B) ∧
      (∀ A ∈ right F, ∃ B ∈ right (canonical G), A ≈ B) ∧
      (∀ B ∈ right (canonical G), ∃ A ∈ right F, A ≈ B) ∧
      ∀ A ∈ right F, ∀ B ∈ right F, A ≈ B → A = B :=
  Player.forall

theorem Rule.born_first (G : Game) (H : Game) :
    (G ≤ H ∧ H ≤ G → birthday G ≤ formalBirthday H) ∧ (G ≤ canonical G ∧ canonical G ≤ G) ∧
    birthday G = formalBirthday (canonical G) :=
  ⟨birthday_le, equiv_canonical G, rfl⟩

theorem Rule.canonical_unique (G H : Game) (h : G ≤ H ∧ H ≤ G) : canonical G = canonical H :=
  canonical_eq_iff.2 ⟨equiv_trans h (equiv_canonical H), isCanonical_canonical H⟩

theorem Rule.number_is_canonical (x : Dyadic) : birthday (num x) = formalBirthday (num x) := by
  rw [birthday, canonical_eq_self.2 (isCanonical_num x)]

theorem Rule.canonical_form (G : Game) (F : Game) :
    (HasCanonicalForm G F → (G ≤ F ∧ F ≤ G) ∧ (∀ A ∈ left F, ∀ B ∈ left F, A = B ∨ ¬ A ≤ B) ∧
      (∀ A ∈ right F, ∀ B ∈ right F, A = B ∨ ¬ A ≤ B)) ∧
    (((G ≤ F ∧ F ≤ G) ∧ (∀ A ∈ left F, ∀ B ∈ left F, A = B ∨ ¬ A ≤ B) ∧
        (∀ A ∈ right F, ∀ B ∈ right F, A = B ∨ ¬ A ≤ B)) ∧
      (∀ A ∈ left F, ∀ B ∈ right A, ¬ B ≤ G) ∧ (∀ A ∈ right F, ∀ B ∈ left A, ¬ G ≤ B) →
      HasCanonicalForm G F) := by
  rw [← undominated_iff_sides]
  exact ⟨fun h => ⟨h.equiv, h.undominated⟩, fun ⟨⟨e, u⟩, l, r⟩ => hasCanonicalForm_of e u <|
    Player.forall.2 ⟨fun A a B b k => l A a B b (le_trans k e.2),
      fun A a B b k => r A a B b (le_trans e.1 k)⟩⟩

end Cgt
