"""The weights and limits of the search. Work is counted in the engine's units."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    # Scheduling
    slice_work: int = 200_000  # the unit in which interleaved methods are given work
    lead_share: int = 12  # of the first method still running, against the schedule's shares
    overrun: int = 4  # the factor by which one step may exceed its slice, before a fresh start
    last_short_round: int = 1  # for a claim that a direct method has found to be out of reach
    max_restarts: int = 20  # after a point that the samples had missed
    unasked_lemma_work: int = 3_000_000  # on proving a lemma that the user did not name

    # Sampling
    # The rounds before which samples are tried, each with their number and their work.
    sampling: tuple[tuple[int, ...], ...] = (0, 24, 60_000), (1, 400, 250_000), (3, 1500, 1_000_000)
    long_range: int = 400  # a longer range is sampled like an infinite one
    point_work: int = 250_000
    shrinking_work: int = 400_000  # on making a counterexample smaller

    # z3
    smt_limit: int = 3_000_000  # well below the kernel's, so that it accepts what is found
    query_work: int = 400
    # The engine must evaluate games at a model, so it is drawn into the smallest box that has one.
    model_boxes: tuple[int, ...] = (6, 14, 40, 150, 1 << 12, 1 << 24)
    model_grids: tuple[int, ...] = (0, 1, 2, 3, 5, 8, 16, 32, 64, 256)  # binary places
    max_facts: int = 120  # about steps, powers and products

    # Finite strategies. A small comparison is proved by moves alone, without arithmetic.
    small_moves: int = 100  # that Left must answer
    small_number: int = 150
    small_boards: int = 9  # live cells in all
    many_copies: int = 12  # more of one summand may be better served by a table
    finite_rows: int = 3000  # beyond which a table is tried instead
    part_rows: int = 30  # for a closed part of a table's position, beyond which it is a family

    # Deductions
    seeds: int = 36  # the samples that a table starts from
    cases: int = 40  # the longest range taken case by case, and the most single points
    finite_cases: int = 5000  # the same, without tables
    max_unfolding: int = 3

    # Tables
    max_cases: int = 160
    max_answers: int = 120  # for one task
    task_samples: int = 24
    long_run: int = 260  # of a longer run of options, only a few are tried
    few_copies: int = 3  # of a call: these are separate summands, whose arguments may diverge
    max_powers: int = 3  # of two, with a slot for each exponent
    most_literal: int = 8  # a constant argument up to this is part of a shape, and needs no slot
    tidying_work: int = 150_000  # on shortening guards

    # Guards
    guard_parts: int = 8  # beyond which a shorter proof is sought
    shortening_work: int = 600_000
    max_cubes: int = 14
    region_samples: int = 64
    max_planes: int = 12  # fitted to the stops at a case's losing points
    max_hints: int = 40  # linear forms
    max_coefficient: int = 64
    short_scan: int = 20  # points on a line, in the search for a period
    long_scan: int = 340
    near: int = 140  # below this, what a periodic table misses is a base case
    far: range = range(170, 234)  # where a periodic table is learned

    # The search for instances
    batch: int = 50  # instances added in a round
    max_depth: int = 7
    max_clauses: int = 96  # of one disjunction in a lemma
    max_new: int = 60  # instances of one clause that are worked out in a round
    max_joined: int = 3000  # partial matches of one set of triggers
    few_comparisons: int = 24  # up to this many true ones, two pairs are added together
    max_contradictions: int = 12  # by the rule `group`, in a round
    played_rows: int = 2000  # for a closed comparison
    step_patience: int = 80_000  # work on a proof step, before samples and tables are tried
    step_table_work: int = 500_000

    # Words
    max_shapes: int = 40
    max_counts: int = 6  # in one shape
    max_block: int = 4  # cells in a block that play creates
    max_widenings: int = 60

    # Fitted sections
    section_depth: int = 8  # moves played out before a sum is bounded by its summands
    max_expanded: int = 1500  # positions played out
    max_threshold: int = 12  # beyond which no count is a case of its own
    max_refits: int = 40
    section_samples: int = 600
    section_values: tuple[int, ...] = (0, 0, 0, 1, 1, 1, 2, 2, 3, 4, 5, 7)
    max_heap: int = 1400  # that is calculated to confirm the period of heaps that split

    # Generalising
    huge: int = 2000
    huge_spread: int = 100  # literals up to this much above a huge one vary with it
    generalising_scans: tuple[int, ...] = (24, 340)
    generalising_work: int = 2_500_000

    # Conjectures. A box of values has these sides, by its number of variables.
    first_sides: tuple[int, ...] = (54, 12, 8)
    last_sides: tuple[int, ...] = (1400, 40, 14)
    observation_work: int = 60_000  # before the first fit; it doubles for each later one
    fitting_work: int = 400_000
    guessing_work: int = 1_500_000  # on a conjecture that a proof might use
    induction_work: int = 1_500_000  # on the side claims of an induction on one integer
    guessed_proof_work: int = 6_000_000

    # Closed forms, "it holds exactly when", and termination
    closed_form_work: int = 100_000
    condition_work: int = 200_000
    condition_seconds: float = 3
    condition_parts: int = 5
    condition_tries: int = 4
    max_measures: int = 600  # tried for definitions that call each other


DEFAULT_TUNING = Tuning()
