"""The words that the language keeps for itself."""

from cgtproof.kernel.terms import CLAIM, DOMAIN, SIGNATURES
from cgtproof.language.operators import BUILTINS

DECLARATIONS = frozenset({"theorem", "lemma", "def", "import", "ruleset"})
KEYWORDS = frozenset(
    {"forall", "exists", "not", "and", "or", "if", "then", "else", "for", "in", "mod", "has"}
    | {"by", "using", "proof", "qed"}
)
# These are keywords only between `proof` and `qed`.
STEPS = ("have", "obtain", "consider")
# These are operators only after an operand.
WORD_OPERATORS = {"implies": "->", "iff": "<->", "xor": "⊕"}
# These are keywords only after a definition's body.
CLAUSES = ("requires", "decreasing")
# These take the clauses that braces do, as in `sum(k for k in 1..n)`.
AGGREGATE_NAMES = ("min", "max", "mex", "sum", "count")

# Functions that are kernel operators of the same name.
FUNCTIONS = tuple(op for op, builtin in BUILTINS.items() if builtin.word)
_RESERVED = [op for op in FUNCTIONS if BUILTINS[op].word == "reserved"]
PREDICATES = tuple(op for op in _RESERVED if SIGNATURES[op][-1] is CLAIM)
DOMAINS = tuple(op for op in _RESERVED if SIGNATURES[op][-1] is DOMAIN)
BUILT_IN = frozenset({*_RESERVED, "tiny", "miny"})

# A user's own definition or variable takes these names over.
SPARE_FUNCTIONS = tuple(op for op in FUNCTIONS if op not in _RESERVED)
SPARE_CLAIMS = {"true": "and", "false": "or"}

# What other sources call a built-in. These are spare too.
ALIASES = {"o": "outcome", "Tiny": "tiny", "Miny": "miny"}

# Notation, and the library's definition that it stands for.
LIBRARY_NOTATION = {
    "⊕": "xor",
    "misere_outcome": "misere",
    "<<": "far_below",
    "^<>": "up_nth",
    "^[]": "up_sum",
}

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
