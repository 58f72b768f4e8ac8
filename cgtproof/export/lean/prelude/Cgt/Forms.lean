import Cgt.Definitions
/-! A form is its two sets of options. The options of sums, negatives and multiples. -/
namespace Cgt

theorem choose_pos {c : Prop} {a b : α} (h : c) : (If c then a else b) = a := if_pos h
theorem choose_neg {c : Prop} {a b : α} (h : ¬ c) : (If c then a else b) = b := if_neg h

@[simp] theorem Player.other_left : Player.left.other = .right := rfl
@[simp] theorem Player.other_right : Player.right.other = .left := rfl
@[simp] theorem Player.other_other (p : Player) : p.other.other = p := by cases p <;> rfl

theorem Player.forall {P : Player → Prop} : (∀ p, P p) ↔ P .left ∧ P .right :=
  ⟨fun h => ⟨h _, h _⟩, fun h p => by cases p <;> simp [h]⟩

@[simp] theorem mem_range {a b k : Int} : k ∈ range a b ↔ a ≤ k ∧ k ≤ b := by
  simp only [range, List.mem_map, List.mem_range]
  exact ⟨by omega, fun h => ⟨(k - a).toNat, by omega⟩⟩

@[simp] theorem mem_when {c l X} : X ∈ when c l ↔ c ∧ X ∈ l := by
  by_cases h : c <;> simp [when, choose, h]

@[simp] theorem mem_each {D : List α} {f X} : X ∈ each D f ↔ ∃ k ∈ D, X ∈ f k := List.mem_flatMap

namespace Tree

theorem same_def (s t : Tree) : Same s t ↔ ∀ p, (∀ x ∈ s.options p, ∃ y ∈ t.options p, Same x y) ∧
    ∀ y ∈ t.options p, ∃ x ∈ s.options p, Same x y := by
  rw [Same]; simp

theorem ind {P : Tree → Prop} (step : ∀ t, (∀ p, ∀ x ∈ t.options p, P x) → P t) (t) : P t :=
  step t fun _ x _ => ind step x
termination_by sizeOf t
decreasing_by exact size_lt ‹_›

theorem Same.refl (t : Tree) : Same t t := by
  induction t using ind with | _ t ih => rw [same_def]; grind

theorem Same.symm {s t : Tree} (h : Same s t) : Same t s := by
  induction s using ind generalizing t with | _ s ih =>
  rw [same_def] at *
  exact fun p => ⟨fun y hy => have ⟨x, hx, e⟩ := (h p).2 y hy; ⟨x, hx, ih p x hx e⟩,
    fun x hx => have ⟨y, hy, e⟩ := (h p).1 x hx; ⟨y, hy, ih p x hx e⟩⟩

theorem Same.trans {s t u : Tree} (h : Same s t) (k : Same t u) : Same s u := by
  induction s using ind generalizing t u with | _ s ih =>
  rw [same_def] at *
  refine fun p => ⟨fun x hx => ?_, fun z hz => ?_⟩
  · have ⟨y, hy, e⟩ := (h p).1 x hx; have ⟨z, hz, f⟩ := (k p).1 y hy
    exact ⟨z, hz, ih p x hx e f⟩
  · have ⟨y, hy, f⟩ := (k p).2 z hz; have ⟨x, hx, e⟩ := (h p).2 y hy
    exact ⟨x, hx, ih p x hx e f⟩

def game (t : Tree) : Game := Quot.mk _ t

theorem game_eq {s t : Tree} : s.game = t.game ↔ Same s t := by
  refine ⟨fun h => ?_, Quot.sound⟩
  let near := Quot.lift (r := Same) (Same s) fun _ _ e => propext ⟨(·.trans e), (·.trans e.symm)⟩
  exact (congrArg near h).mp (Same.refl s)

end Tree

@[simp] theorem Game.game_tree (G : Game) : G.tree.game = G := G.has_tree.choose_spec.1

theorem mem_options {p G X} : X ∈ options p G ↔ ∃ x ∈ G.tree.options p, x.game = X := List.mem_map

theorem Tree.mem_game {p X} {t : Tree} :
    X ∈ Cgt.options p t.game ↔ ∃ x ∈ t.options p, x.game = X := by
  have h := (same_def _ _).1 (game_eq.1 t.game.game_tree) p
  simp only [← game_eq] at h
  grind [mem_options]

theorem ext {G H : Game} (h : ∀ p X, X ∈ options p G ↔ X ∈ options p H) : G = H := by
  rw [← G.game_tree, ← H.game_tree, Tree.game_eq, Tree.same_def]
  simp only [← Tree.game_eq, mem_options] at *
  exact fun p => ⟨fun x hx => by have := (h p x.game).1 ⟨x, hx, rfl⟩; grind,
    fun y hy => (h p y.game).2 ⟨y, hy, rfl⟩⟩

@[simp] theorem mem_left_form {l r X} : X ∈ options .left (form l r) ↔ X ∈ l := by
  refine Tree.mem_game.trans ⟨?_, fun h => ⟨_, List.mem_map_of_mem h, X.game_tree⟩⟩
  rintro ⟨x, hx, rfl⟩; obtain ⟨Y, h, rfl⟩ := List.mem_map.1 hx; simpa

@[simp] theorem mem_right_form {l r X} : X ∈ options .right (form l r) ↔ X ∈ r := by
  refine Tree.mem_game.trans ⟨?_, fun h => ⟨_, List.mem_map_of_mem h, X.game_tree⟩⟩
  rintro ⟨x, hx, rfl⟩; obtain ⟨Y, h, rfl⟩ := List.mem_map.1 hx; simpa

@[simp] theorem mem_ofOptions {p moves X} : X ∈ options p (ofOptions moves) ↔ X ∈ moves p := by
  cases p <;> simp [ofOptions]

theorem eq_form {G l r} (hl : ∀ X, X ∈ left G ↔ X ∈ l) (hr : ∀ X, X ∈ right G ↔ X ∈ r) :
    G = form l r :=
  ext fun p X => by cases p <;> simp [hl, hr]

theorem exists_without_repeats (f : α → β) (l : List α) :
    ∃ m : List α, m.Sublist l ∧ (m.map f).Nodup ∧ ∀ y, y ∈ m.map f ↔ y ∈ l.map f := by
  induction l with
  | nil => exact ⟨[], by simp⟩
  | cons a l ih =>
    have ⟨m, sub, nodup, same⟩ := ih
    by_cases h : f a ∈ m.map f
    · exact ⟨m, sub.cons a, nodup, fun y => by rw [List.map_cons, List.mem_cons, ← same]; grind⟩
    · exact ⟨a :: m, sub.cons_cons a, List.nodup_cons.2 ⟨h, nodup⟩,
        fun y => by simp only [List.map_cons, List.mem_cons, same]⟩

/-- A smallest tree lists no option twice. -/
theorem nodup_options (p G) : (options p G).Nodup := by
  have smaller {m l : List Tree} (h : m.Sublist l) : m = l ∨ sizeOf m < sizeOf l := by
    induction h <;> grind [List.cons.sizeOf_spec]
  have least := G.has_tree.choose_spec.2
  have own := G.game_tree
  change ∀ s : Tree, s.game = G → sizeOf G.tree ≤ sizeOf s at least
  unfold options
  generalize G.tree = t at least own
  obtain ⟨l, r⟩ := t
  have ⟨l', subl, nodupl, samel⟩ := exists_without_repeats Tree.game l
  have ⟨r', subr, nodupr, samer⟩ := exists_without_repeats Tree.game r
  have size := least (.node l' r') <| own ▸ ext fun p X => by
    simp only [Tree.mem_game, ← List.mem_map]; cases p; exact samel X; exact samer X
  obtain ⟨rfl, rfl⟩ : l' = l ∧ r' = r := by
    have := smaller subl; have := smaller subr; grind [Tree.node.sizeOf_spec]
  cases p <;> assumption

/-- Conway induction. -/
theorem ind {P : Game → Prop} (step : ∀ G, (∀ p, ∀ X ∈ options p G, P X) → P G) (G) : P G :=
  step G fun _ X _ => ind step X
termination_by G.size

@[simp] theorem mem_zero {p X} : X ∉ options p 0 := by
  show X ∉ options p (form [] []); cases p <;> simp

theorem mem_add {p X} {G H : Game} : X ∈ options p (G + H) ↔
    (∃ Y ∈ options p G, Y + H = X) ∨ ∃ Y ∈ options p H, G + Y = X := by
  show X ∈ options p (add G H) ↔ (∃ Y ∈ _, add Y H = X) ∨ ∃ Y ∈ _, add G Y = X
  rw [add]; simp

theorem mem_neg {p X} {G : Game} : X ∈ options p (-G) ↔ ∃ Y ∈ options p.other G, -Y = X := by
  show X ∈ options p (neg G) ↔ ∃ Y ∈ _, neg Y = X
  rw [neg]; simp

theorem mem_ordinalSum {p X G H} : X ∈ options p (ordinalSum G H) ↔
    X ∈ options p G ∨ ∃ Y ∈ options p H, ordinalSum G Y = X := by
  rw [ordinalSum]; simp

theorem forall_add {p} {G H : Game} {P : Game → Prop} : (∀ X ∈ options p (G + H), P X) ↔
    (∀ X ∈ options p G, P (X + H)) ∧ ∀ X ∈ options p H, P (G + X) := by
  simp only [mem_add]; grind

theorem forall_neg {p} {G : Game} {P : Game → Prop} :
    (∀ X ∈ options p (-G), P X) ↔ ∀ X ∈ options p.other G, P (-X) := by
  simp only [mem_neg]; grind

theorem sub_def (G H : Game) : G - H = G + -H := rfl

@[simp] theorem add_zero (G : Game) : G + 0 = G := by
  induction G using ind with | _ G ih => exact ext fun p X => by grind [mem_add, mem_zero]

theorem add_comm (G H : Game) : G + H = H + G := by
  induction G using ind generalizing H with | _ G ig =>
  induction H using ind with | _ H ih =>
  refine ext fun p X => ?_
  rw [mem_add, mem_add, or_comm]
  refine or_congr ?_ ?_ <;> refine exists_congr fun Y => and_congr_right fun h => ?_
  · rw [ih p Y h]
  · rw [ig p Y h]

@[simp] theorem zero_add (G : Game) : 0 + G = G := by rw [add_comm, add_zero]

/-- To show two forms identical, show that a claim about all options holds of both or neither. -/
theorem ext_forall {G H : Game}
    (h : ∀ p (P : Game → Prop), (∀ X ∈ options p G, P X) ↔ ∀ X ∈ options p H, P X) : G = H :=
  ext fun p X => ⟨(h p _).2 (fun _ h => h) X, (h p _).1 (fun _ h => h) X⟩

theorem add_assoc (G H K : Game) : G + H + K = G + (H + K) := by
  induction G using ind generalizing H K with | _ G ig =>
  induction H using ind generalizing K with | _ H ih =>
  induction K using ind with | _ K ik =>
  refine ext_forall fun p P => ?_
  simp +contextual only [forall_add, ig p, ih p, ik p, and_assoc]

instance : Std.Associative (α := Game) (· + ·) := ⟨add_assoc⟩
instance : Std.Commutative (α := Game) (· + ·) := ⟨add_comm⟩

@[simp] theorem neg_zero : -(0 : Game) = 0 := ext fun p X => by simp [mem_neg]

@[simp] theorem neg_neg (G : Game) : - -G = G := by
  induction G using ind with | _ G ih =>
  exact ext_forall fun p P => by simp +contextual [forall_neg, ih p]

theorem neg_add (G H : Game) : -(G + H) = -G + -H := by
  induction G using ind generalizing H with | _ G ig =>
  induction H using ind with | _ H ih =>
  refine ext_forall fun p P => ?_
  simp +contextual only [forall_add, forall_neg, ig p.other, ih p.other]

@[simp] theorem zero_smul (G : Game) : (0 : Int) • G = 0 := rfl

theorem succ_smul {n : Int} (h : 0 ≤ n) (G : Game) : (n + 1) • G = n • G + G := by
  show Nat.repeat _ _ _ = Nat.repeat _ _ _ + G
  rw [show (n + 1).natAbs = n.natAbs + 1 by omega, if_pos h, if_pos (by omega)]; rfl

@[simp] theorem one_smul (G : Game) : (1 : Int) • G = G := by
  simpa using succ_smul (Int.le_refl 0) G

theorem neg_smul_eq (n : Int) (G : Game) : -n • G = n • -G := by
  show Nat.repeat _ _ _ = Nat.repeat _ _ _
  rcases Int.lt_trichotomy n 0 with h | rfl | h
  · rw [Int.natAbs_neg, if_pos (by omega), if_neg (by omega), neg_neg]
  · rfl
  · rw [Int.natAbs_neg, if_neg (by omega), if_pos (by omega)]

theorem pred_smul {n : Int} (h : n ≤ 0) (G : Game) : (n - 1) • G = n • G + -G := by
  rw [show n - 1 = -(-n + 1) by omega, neg_smul_eq, succ_smul (by omega), neg_smul_eq, neg_neg]

/-- Induction outwards from 0. -/
theorem int_ind {P : Int → Prop} (zero : P 0) (succ : ∀ n, 0 ≤ n → P n → P (n + 1))
    (pred : ∀ n, n ≤ 0 → P n → P (n - 1)) (n : Int) : P n := by
  have both (k : Nat) : P k ∧ P (-k) := by
    induction k with
    | zero => exact ⟨zero, zero⟩
    | succ k ih => exact ⟨succ _ (by omega) ih.1, by have := pred _ (by omega) ih.2; grind⟩
  rcases Int.natAbs_eq n with h | h <;> rw [h] <;> simp only [both]

theorem smul_neg (n : Int) (G : Game) : n • -G = -(n • G) := by
  induction n using int_ind <;> simp_all [succ_smul, pred_smul, neg_add]

theorem neg_smul (n : Int) (G : Game) : -n • G = -(n • G) := by rw [neg_smul_eq, smul_neg]

theorem mem_smul {p X} {n : Int} {G : Game} : X ∈ options p (n • G) ↔
    (1 ≤ n ∧ ∃ Y ∈ options p G, (n - 1) • G + Y = X) ∨
    (n ≤ -1 ∧ ∃ Y ∈ options p.other G, (n + 1) • G + -Y = X) := by
  induction n using int_ind generalizing X with
  | zero => simp
  | succ n h ih =>
    have swap Y (h : 1 ≤ n) : (n - 1) • G + Y + G = n • G + Y := by
      have := succ_smul (n := n - 1) (by omega) G
      rw [Int.sub_add_cancel] at this; rw [this]; ac_rfl
    simp only [succ_smul h, mem_add, ih, Int.add_sub_cancel]; grind
  | pred n h ih =>
    have swap Y (h : n ≤ -1) : (n + 1) • G + -Y + -G = n • G + -Y := by
      have := pred_smul (n := n + 1) (by omega) G
      rw [Int.add_sub_cancel] at this; rw [this]; ac_rfl
    simp only [pred_smul h, mem_add, mem_neg, ih, Int.sub_add_cancel]; grind

end Cgt
