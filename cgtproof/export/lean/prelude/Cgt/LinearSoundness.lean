import Cgt.Linear
/-! Constraints have no solution if the checker accepts a proof of that. -/
namespace Cgt.Linear
variable {z : List Int} {d : List Dyadic}

theorem total_insert (i c l) : total z d (insert i c l) = total z d l + c * valuation z d i := by
  fun_induction insert i c l <;> grind [total]

@[simp] theorem eval_plus (f g : Form) (k) :
    (f.plus k g).eval z d = f.eval z d + k * g.eval z d := by
  obtain ⟨c, l⟩ := g
  induction l <;> simp only [Form.plus, Form.eval, total, List.foldr, total_insert] at * <;> grind

@[simp] theorem eval_const (c) : Form.eval z d ⟨c, []⟩ = c := Rat.add_zero c

theorem eval_times {f g h : Form} (e : f.times g = some h) :
    h.eval z d = f.eval z d * g.eval z d := by
  obtain ⟨a, _ | _⟩ := f <;> obtain ⟨b, _ | _⟩ := g <;> simp [Form.times] at e <;> subst e <;>
    simp only [eval_plus, eval_const] <;> grind

theorem Whole.eval_form {a : Whole} {f} (h : a.form = some f) : f.eval z d = a.eval z := by
  induction a generalizing f <;>
    simp only [form, Option.bind_eq_some_iff, Option.map_eq_some_iff, Option.some.injEq] at h
  case nat => subst h; exact eval_const _
  case var i => subst h; simp [Form.eval, total, valuation, eval, Rat.add_zero, Rat.zero_add]
  case add ia ib => obtain ⟨_, p, _, q, rfl⟩ := h; simp [eval, ia p, ib q]
  case neg ia => obtain ⟨_, p, rfl⟩ := h; simp [eval, ia p]; grind
  case mul ia ib => obtain ⟨_, p, _, q, e⟩ := h; simp [eval, eval_times e, ia p, ib q]

theorem toRat_fraction (a j : Nat) :
    (OfNat.ofNat a / OfNat.ofNat (2 ^ j) : Dyadic).toRat = a / (2 ^ j : Nat) := by
  show ((a : Dyadic) * pow2 (-((2 ^ j : Nat) : Dyadic).toRat.num.toNat.log2)).toRat = _
  rw [Dyadic.toRat_mul, toRat_pow2, Dyadic.toRat_natCast, Dyadic.toRat_natCast, Rat.num_natCast,
    Int.toNat_natCast, Nat.log2_two_pow, Rat.zpow_neg, Rat.div_def]
  simp [Rat.zpow_natCast]

theorem Number.eval_form {a : Number} {f} (h : a.form = some f) :
    f.eval z d = (a.eval z d).toRat := by
  induction a generalizing f <;>
    simp only [form, Option.bind_eq_some_iff, Option.map_eq_some_iff, Option.some.injEq] at h
  case nat n => subst h; exact (eval_const _).trans (Dyadic.toRat_natCast n).symm
  case frac a j => subst h; exact (eval_const _).trans (toRat_fraction a j).symm
  case var i =>
    subst h
    simp [Form.eval, total, valuation, eval, Rat.add_zero, Rat.zero_add, Nat.mul_add_div]
  case cast => exact (Whole.eval_form h).trans (Dyadic.toRat_intCast _).symm
  case add ia ib => obtain ⟨_, p, _, q, rfl⟩ := h; simp [eval, ia p, ib q]
  case neg ia => obtain ⟨_, p, rfl⟩ := h; simp [eval, ia p]; grind
  case mul ia ib => obtain ⟨_, p, _, q, e⟩ := h; simp [eval, eval_times e, ia p, ib q]

theorem total_zero (l : List (Nat × Rat)) (h : l.all (·.2 = 0)) : total z d l = 0 := by
  fun_induction total z d l <;> grind

theorem Form.eval_zero {f : Form} (h : f.isZero) : f.eval z d = 0 := by
  simp only [isZero, Bool.and_eq_true, decide_eq_true_eq] at h
  rw [eval, h.1, total_zero _ h.2, Rat.add_zero]

theorem Relation.rows_hold {r : Relation} {f g : Form} (h : r.Holds (f.eval z d) (g.eval z d)) :
    ∀ row ∈ r.rows f g, row.Holds z d := by
  cases r <;> simp only [Holds] at h
  case notEq =>
    cases e : (f.plus (-1) g).isZero <;> simp [rows, e]
    have := Form.eval_zero (z := z) (d := d) e
    rw [eval_plus] at this; grind
  all_goals simp [rows, Row.Holds]; grind

theorem Constraint.rows_hold {c : Constraint} (h : c.Holds z d) :
    ∀ row ∈ c.rows, row.Holds z d := by
  fun_cases rows c <;> try simp
  next r _ _ _ _ p q =>
    apply Relation.rows_hold; rw [Whole.eval_form p, Whole.eval_form q]
    cases r <;> simp only [Holds, Relation.Holds] at * <;> exact_mod_cast h
  next r _ _ _ _ p q =>
    apply Relation.rows_hold; rw [Number.eval_form p, Number.eval_form q]
    cases r <;> simpa only [Holds, Relation.Holds, Dyadic.toRat_le_toRat_iff,
      Dyadic.toRat_lt_toRat_iff, Dyadic.toRat_inj] using h

theorem Row.scaled {r : Row} {k : Rat} (h : r.Holds z d) (positive : 0 < k) :
    0 ≤ k * r.form.eval z d ∧ (r.strict → 0 < k * r.form.eval z d) :=
  ⟨Rat.mul_nonneg (Rat.le_of_lt positive) h.1, fun s => Rat.mul_pos positive (h.2 s)⟩

theorem combine_holds {rows : List Row} (h : ∀ r ∈ rows, r.Holds z d) (copies) :
    (combine rows copies).Holds z d := by
  fun_induction combine rows copies with
  | case1 => simp [Row.Holds]
  | case2 i k _ r s ih =>
    have : r.Holds z d := by
      cases e : rows[i]? with
      | none => simp [r, e, Row.Holds]
      | some row => simpa [r, e] using h row (List.mem_of_getElem? e)
    have := Row.scaled this (Rat.natCast_pos.2 k.succ_pos)
    simp only [Row.Holds, eval_plus] at *; grind

theorem Row.not_holds {r : Row} (h : r.isFalse) : ¬ r.Holds z d := by
  simp only [isFalse, Bool.and_eq_true] at h
  simp only [Holds, Form.eval, total_zero _ h.1]; grind

theorem total_whole {f : Form} (h : f.isWhole) : ∃ n : Int, total z d f.terms = n := by
  obtain ⟨_, l⟩ := f
  induction l with
  | nil => exact ⟨0, rfl⟩
  | cons t l ih =>
    simp only [Form.isWhole, List.all_cons, Bool.and_eq_true, Bool.or_eq_true,
      decide_eq_true_eq] at h
    obtain ⟨n, e⟩ := ih h.2
    rcases h.1 with zero | ⟨even, whole⟩
    · exact ⟨n, by simp_all [total, Rat.zero_add]⟩
    · have : t.2 = t.2.num := Rat.ext rfl whole
      exact ⟨t.2.num * z.getD (t.1 / 2) 0 + n, by
        rw [total, e, valuation, if_pos even, Rat.intCast_add, Rat.intCast_mul, ← this]⟩

theorem Row.rounded_holds {r : Row} (whole : r.form.isWhole) (h : r.Holds z d) :
    r.rounded.Holds z d := by
  obtain ⟨n, e⟩ := total_whole (z := z) (d := d) whole
  simp only [Holds, Form.eval, rounded, e] at *
  refine ⟨?_, nofun⟩
  cases s : r.strict <;> simp only [cond] <;> norm_cast
  · have := (Rat.le_floor_iff (x := -n) (a := r.form.const)).2 (by push_cast; grind)
    omega
  · have := (Rat.floor_lt_iff (x := n) (a := -r.form.const)).2 (by grind)
    omega

theorem Proof.sound {proof : Proof} {rows} (ok : proof.check rows) : ¬ ∀ r ∈ rows, r.Holds z d := by
  intro h
  have more {r} (new : r.Holds z d) : ∀ s ∈ rows ++ [r], s.Holds z d := by grind
  cases proof <;> simp only [check, Bool.and_eq_true] at ok
  case sum copies => exact Row.not_holds ok (combine_holds h copies)
  case cut copies k _ =>
    have := Row.scaled (combine_holds h copies) (Rat.inv_pos.2 (Rat.natCast_pos.2 k.succ_pos))
    exact sound ok.2 (more (Row.rounded_holds ok.1 (by simpa [Row.Holds, Rat.zero_add] using this)))
  case split =>
    refine sound ok.1 (more ⟨Classical.byContradiction fun _ => sound ok.2 (more ?_), nofun⟩)
    simp only [Row.Holds, eval_plus, eval_const] at *; grind

theorem refute (z d) (constraints : List Constraint) (proof : Proof)
    (ok : proof.check (constraints.flatMap Constraint.rows)) : Absurd z d constraints := by
  have curry (l) (h : ¬ ∀ c ∈ l, Constraint.Holds z d c) : Absurd z d l := by
    induction l <;> simp only [Absurd] <;> grind
  refine curry _ fun h => Proof.sound (z := z) (d := d) ok fun r hr => ?_
  obtain ⟨c, hc, hr⟩ := List.mem_flatMap.1 hr
  exact Constraint.rows_hold (h c hc) r hr

end Cgt.Linear
