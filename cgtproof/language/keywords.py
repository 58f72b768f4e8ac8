"""The words that the language keeps for itself."""

DECLARATIONS = frozenset({"theorem", "lemma", "def", "import", "ruleset"})
KEYWORDS = frozenset(
    {"forall", "exists", "not", "and", "or", "if", "then", "else", "for", "in", "mod", "has"}
    | {"by", "using", "proof", "qed"}
)
# These are keywords only between `proof` and `qed`.
STEPS = ("have", "obtain", "consider")
# These are operators only after an operand.
WORD_OPERATORS = {"implies": "->", "iff": "<->"}

# Functions that are kernel operators of the same name.
PREDICATES = (
    *("infinitesimal", "all_small", "is_number"),
    *("left_wins_first", "left_wins_second", "right_wins_first", "right_wins_second"),
)
OPERATORS = (
    *("abs", "min", "max", "simplest", "LS", "RS", "birthday"),
    *("canonical", "ordinal_sum", "outcome", *PREDICATES),
)
DOMAINS = ("left", "right", "day")
BUILT_IN = frozenset({*OPERATORS, *DOMAINS, "tiny", "miny"})

# Printed proofs need these, but a user's own definition or variable takes the name over.
SPARE_FUNCTIONS = ("step", "integer", "formal_birthday")
SPARE_CLAIMS = {"true": "and", "false": "or"}

# What `import rulesets` brings. These are not reserved.
SHIPPED_RULESETS = (
    *("push", "shove", "toads_and_frogs", "toppling_dominoes", "hackenbush"),
    *("domineering", "cram", "clobber", "konane"),
)

OUTCOMES = ("L", "R", "N", "P")

TYPE_NAMES = {
    **dict.fromkeys(("nat", "natural", "n"), "nat"),
    **dict.fromkeys(("int", "integer", "z"), "int"),
    **dict.fromkeys(("number", "dyadic"), "number"),
    "game": "game",
}

# What people call things elsewhere, and what to write here.
OTHER_NAMES = {
    "up": "↑",
    "down": "↓",
    "star": "*",
    "nim": "*n",
    "nimber": "*n",
    "o": "outcome(G)",
    "left_stop": "LS(G)",
    "leftstop": "LS(G)",
    "right_stop": "RS(G)",
    "rightstop": "RS(G)",
    "canonical_form": "canonical(G)",
    "canonicalform": "canonical(G)",
    "dicot": "all_small(G)",
    "dicotic": "all_small(G)",
    "floor": "x // 1",
    "pow": "2^j",
}
