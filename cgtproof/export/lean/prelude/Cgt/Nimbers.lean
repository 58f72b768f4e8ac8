import Cgt.Numbers
/-! Nimbers and ups, and how they compare with numbers. -/
namespace Cgt
variable {G H : Game}

/-! ## Nimbers -/

theorem mem_nimbers {n X} : X ∈ nimbers n ↔ ∃ k < n, nim (k : Nat) = X := by
  induction n with
  | zero => simp [nimbers]
  | succ n ih => rw [Nat.exists_lt_succ_right, ← ih, nimbers, List.mem_cons, or_comm, eq_comm]; rfl

theorem mem_nim_nat {p X} {n : Nat} : X ∈ options p (nim n) ↔ ∃ k < n, nim (k : Nat) = X := by
  rw [← mem_nimbers]; cases p <;> simp [nim]

theorem mem_nim {p X} {n : Int} : X ∈ options p (nim n) ↔ ∃ k, (0 ≤ k ∧ k < n) ∧ nim k = X :=
  (mem_nim_nat (n := n.toNat)).trans
    ⟨fun ⟨k, h, e⟩ => ⟨k, by omega, e⟩, fun ⟨k, h, e⟩ => ⟨k.toNat, by omega, e⟩⟩

theorem forall_nim {p} {n : Nat} {P : Game → Prop} :
    (∀ X ∈ options p (nim n), P X) ↔ ∀ k < n, P (nim (k : Nat)) := by
  simp [mem_nim_nat]

theorem nim_nonpos {n : Int} (h : n ≤ 0) : nim n = 0 := by
  rw [nim, show n.toNat = 0 by omega]; rfl

theorem neg_nim (n : Int) : -nim n = nim n := by
  suffices ∀ n : Nat, -nim n = nim n from this n.toNat
  intro n
  induction n using Nat.strongRecOn with | _ n ih =>
  exact ext_forall fun p P => by simp +contextual only [forall_neg, forall_nim, ih]

theorem nim_le_nim {a b : Nat} : nim a ≤ nim b ↔ a = b := by
  refine ⟨fun h => ?_, fun h => h ▸ le_refl _⟩
  rcases Nat.lt_trichotomy a b with k | k | k
  · exact absurd h (right_gf (mem_nim_nat.2 ⟨a, k, rfl⟩))
  · exact k
  · exact absurd h (left_lf (mem_nim_nat.2 ⟨b, k, rfl⟩))

/-- The mex rule. -/
theorem nim_mex {n : Nat} (avoids : ∀ p, ∀ X ∈ options p G, ∃ k : Nat, k ≠ n ∧ nim k ≈ X)
    (reaches : ∀ p, ∀ k < n, ∃ X ∈ options p G, nim (k : Nat) ≈ X) : nim n ≈ G := by
  constructor <;> rw [le_def, forall_nim]
  · refine ⟨fun k h bad => ?_, fun X h bad => ?_⟩
    · have ⟨X, h, e⟩ := reaches .left k h; exact left_lf h (le_trans bad e.1)
    · have ⟨k, h, e⟩ := avoids _ X h; exact h (nim_le_nim.1 (le_trans e.1 bad))
  · refine ⟨fun X h bad => ?_, fun k h bad => ?_⟩
    · have ⟨k, h, e⟩ := avoids _ X h; exact h (nim_le_nim.1 (le_trans bad e.2)).symm
    · have ⟨X, h, e⟩ := reaches .right k h; exact right_gf h (le_trans e.2 bad)

theorem xor_xor_self (a b : Nat) : a ^^^ b ^^^ b = a := by simp [Nat.xor_assoc]

/-- Bouton's lemma: one move in a heap reaches any smaller nim-sum. -/
theorem lt_xor_cases {a b c : Nat} (h : c < a ^^^ b) : c ^^^ b < a ∨ c ^^^ a < b := by
  have := @Nat.xor_div_two a b; have := @Nat.xor_div_two c a; have := @Nat.xor_div_two c b
  by_cases high : c / 2 < a / 2 ^^^ b / 2
  · have := lt_xor_cases high; omega
  have e : c / 2 = a / 2 ^^^ b / 2 := by omega
  have : c / 2 ^^^ b / 2 = a / 2 := by rw [e, xor_xor_self]
  have : c / 2 ^^^ a / 2 = b / 2 := by rw [e, Nat.xor_comm (a / 2), xor_xor_self]
  have parity (x y : Nat) : (x ^^^ y) % 2 = (x + y) % 2 := by
    have := @Nat.xor_mod_two_eq_one x y; omega
  have := parity a b; have := parity c a; have := parity c b
  omega
termination_by a ^^^ b
decreasing_by omega

theorem nim_xor (a b : Nat) : nim (a ^^^ b : Nat) ≈ nim a + nim b := by
  induction a using Nat.strongRecOn generalizing b with | _ a ia =>
  induction b using Nat.strongRecOn with | _ b ib =>
  have cancel {x y z : Nat} (h : x ^^^ z = y ^^^ z) : x = y := by
    rw [← xor_xor_self x z, h, xor_xor_self]
  refine nim_mex (fun p => ?_) fun p k h => ?_
  · rw [forall_add, forall_nim, forall_nim]
    refine ⟨fun k h => ⟨_, fun e => ?_, ia k h b⟩, fun k h => ⟨_, fun e => ?_, ib k h⟩⟩
    · exact Nat.ne_of_lt h (cancel e)
    · rw [Nat.xor_comm a, Nat.xor_comm a] at e; exact Nat.ne_of_lt h (cancel e)
  rcases lt_xor_cases h with h | h
  · refine ⟨_, mem_add.2 (.inl ⟨_, mem_nim_nat.2 ⟨_, h, rfl⟩, rfl⟩), ?_⟩
    simpa only [xor_xor_self] using ia _ h b
  · refine ⟨_, mem_add.2 (.inr ⟨_, mem_nim_nat.2 ⟨_, h, rfl⟩, rfl⟩), ?_⟩
    simpa only [Nat.xor_comm a, xor_xor_self] using ib _ h

/-! ## Nimbers and ups are infinitesimal -/

theorem Infinitesimal.of_le (h : ∀ x, 0 < x → num (-x) ≤ G ∧ G ≤ num x) : Infinitesimal G := by
  intro x pos
  have ⟨y, hy, lt⟩ := exists_between pos
  refine ⟨⟨(h x pos).1, fun bad => ?_⟩, (h x pos).2, fun bad => ?_⟩
  · exact absurd (num_le_num.1 (le_trans (h y hy).1 bad)) (by grind only)
  · exact Dyadic.not_lt.2 lt (num_le_num.1 (le_trans bad (h y hy).2))

theorem Infinitesimal.zero : Infinitesimal 0 := fun x h => by
  rw [← num_zero, num_lt_num, num_lt_num]; grind

theorem Infinitesimal.neg (h : Infinitesimal G) : Infinitesimal (-G) := .of_le fun x pos =>
  ⟨num_neg x ▸ neg_le_neg.2 (h x pos).2.1, by simpa [num_neg] using neg_le_neg.2 (h x pos).1.1⟩

theorem Infinitesimal.add (h : Infinitesimal G) (k : Infinitesimal H) : Infinitesimal (G + H) := by
  refine .of_le fun x pos => ?_
  obtain ⟨y, rfl⟩ := exists_half x
  have pos : 0 < y := by grind only
  rw [show -(y + y) = -y + -y by grind only]
  exact ⟨le_trans (num_add _ _).1 (add_le_add (h y pos).1.1 (k y pos).1.1),
    le_trans (add_le_add (h y pos).2.1 (k y pos).2.1) (num_add _ _).2⟩

theorem Infinitesimal.smul (n : Int) (h : Infinitesimal G) : Infinitesimal (n • G) := by
  induction n using int_ind with
  | zero => exact .zero
  | succ n k ih => exact succ_smul k G ▸ ih.add h
  | pred n k ih => exact pred_smul k G ▸ ih.add h.neg

/-- A game is infinitesimal if both players can move, and only to infinitesimals. -/
theorem Infinitesimal.of_options (moves : ∀ p, ∃ X, X ∈ options p G)
    (small : ∀ p, ∀ X ∈ options p G, Infinitesimal X) : Infinitesimal G := by
  refine .of_le fun x pos => ?_
  have further : 0 < x + step x := Std.lt_trans pos (lt_add_step x)
  rw [le_def, le_def G, forall_left_num, forall_right_num, step_neg,
    show -x - step x = -(x + step x) by grind only]
  refine ⟨⟨fun _ bad => ?_, fun X h => (small _ X h x pos).1.2⟩,
    fun X h => (small _ X h x pos).2.2, fun _ bad => ?_⟩
  · have ⟨X, h⟩ := moves .left; exact left_lf h (le_trans bad (small _ X h _ further).1.1)
  · have ⟨X, h⟩ := moves .right; exact right_gf h (le_trans (small _ X h _ further).2.1 bad)

theorem Infinitesimal.nim (n : Int) : Infinitesimal (nim n) := by
  by_cases h : n ≤ 0
  · exact nim_nonpos h ▸ .zero
  refine .of_options (fun p => ⟨_, mem_nim.2 ⟨0, by omega, rfl⟩⟩) fun p X h => ?_
  obtain ⟨k, _, e⟩ := mem_nim.1 h
  exact e ▸ .nim k
termination_by n.toNat
decreasing_by omega

theorem Infinitesimal.up : Infinitesimal up :=
  .of_options (by simp [Player.forall, Cgt.up])
    (by simp [Player.forall, Cgt.up, num_zero, Infinitesimal.zero, Infinitesimal.nim])

theorem Infinitesimal.num_le_add {x y} (h : Infinitesimal G) (lt : x < y) : num x ≤ num y + G := by
  rw [show x = y + -(y - x) by grind only]
  exact le_trans (num_add _ _).1 (add_le_add (le_refl _) (h _ (by grind only)).1.1)

theorem Infinitesimal.add_le_num {x y} (h : Infinitesimal G) (lt : x < y) : num x + G ≤ num y := by
  rw [show y = x + (y - x) by grind only]
  exact le_trans (add_le_add (le_refl _) (h _ (by grind only)).2.1) (num_add _ _).2

/-! ## Ups against nimbers -/

theorem zero_le_up : 0 ≤ up := by
  rw [le_def]; simpa [up, nim_nonpos] using mt (@nim_le_nim 1 0).1 (by decide)

theorem not_up_le_nim (m : Nat) : ¬ up ≤ nim m := fun bad => by
  obtain rfl : 0 = m := nim_le_nim.1 (le_trans zero_le_up bad)
  exact left_lf (mem_left_form.2 (List.mem_singleton.2 num_zero.symm)) bad

theorem nim_le_up {m : Nat} : nim m ≤ up ↔ m ≠ 1 := by
  rw [le_def, forall_nim, and_iff_right fun k _ => not_up_le_nim k]
  simpa [up, eq_comm] using not_congr (@nim_le_nim 1 m)

theorem nim_le_up_add_up (m : Nat) : nim m ≤ up + up := by
  by_cases h : m = 1
  · subst h
    exact le_trans (nim_xor 2 3).1 (add_le_add (nim_le_up.2 (by decide)) (nim_le_up.2 (by decide)))
  · simpa using add_le_add (nim_le_up.2 h) zero_le_up

theorem smul_le_smul {m n : Int} (pos : 0 ≤ G) (h : m ≤ n) : m • G ≤ n • G := by
  obtain ⟨k, rfl⟩ := Int.le.dest h
  induction k with
  | zero => simpa using le_refl _
  | succ k ih =>
    have := add_le_add (ih (by omega)) pos
    rw [← value_le, value_smul, value_smul, Int.natCast_succ, ← Int.add_assoc, Value.succ_smul]
    rwa [add_zero] at this

theorem nim_le_ups {n : Int} {m : Nat} :
    nim m ≤ n • up ↔ 1 < n ∨ n = 1 ∧ m ≠ 1 ∨ n = 0 ∧ m = 0 := by
  rcases (by omega : n ≤ -1 ∨ n = 0 ∨ n = 1 ∨ 1 + 1 ≤ n) with h | rfl | rfl | h
  · refine iff_of_false (fun bad => not_up_le_nim m ?_) (by omega)
    have := le_trans bad (smul_le_smul zero_le_up h)
    rwa [neg_smul, one_smul, ← neg_nim, neg_le_neg] at this
  · exact (nim_le_nim (b := 0)).trans (by omega)
  · rw [one_smul, nim_le_up]; omega
  · refine iff_of_true (le_trans ?_ (smul_le_smul zero_le_up h)) (by omega)
    rw [succ_smul (by omega), one_smul]; exact nim_le_up_add_up m

/-- When Left wins `x + n·↑ + *m` moving second. -/
theorem nonneg_iff (x : Dyadic) (n : Int) (m : Nat) :
    0 ≤ num x + n • up + nim m ↔ 0 < x ∨ x = 0 ∧ (1 < n ∨ n = 1 ∧ m ≠ 1 ∨ n = 0 ∧ m = 0) := by
  have small := (Infinitesimal.up.smul n).add (.nim m)
  rw [add_assoc]
  rcases Std.lt_trichotomy x 0 with h | rfl | h
  · have ⟨y, lt, neg⟩ := exists_between h
    refine iff_of_false (fun bad => Dyadic.not_lt.2 neg ?_) (by grind only)
    exact num_le_num.1 (num_zero ▸ le_trans bad (small.add_le_num lt))
  · rw [or_iff_right Std.lt_irrefl, and_iff_right rfl, ← nim_le_ups, num_zero, zero_add]
    rw [← value_le, ← value_le, ← Value.sub_nonneg (a := value _) (b := value (n • up)),
      ← value_sub, sub_def, neg_nim, value_zero]
  · exact iff_of_true (num_zero ▸ small.num_le_add h) (.inl h)

end Cgt
