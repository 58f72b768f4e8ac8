"""The lines of an argument, in words."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from cgtproof.explain.arguments.derivation import parts_of
from cgtproof.explain.arguments.lines import Line
from cgtproof.explain.claims import plainly
from cgtproof.explain.document import Block, Text, joined, with_values
from cgtproof.kernel.build import FALSE, TRUE, ZERO_GAME, and_
from cgtproof.kernel.certificate import Hypothesis, Instance, Rule
from cgtproof.kernel.terms import GAME, TYPES, Term, make, rebuild, subterms
from cgtproof.kernel.theory import Theory

# What a reader calls each rule. Any other is cited by its name, and stated after the proof.
_PHRASES = {
    "order": "the definition of ≤",
    "identity": "the definition of ≅",
    "winner": "the definition of winning",
    "copies": "the definition of a multiple",
    "equals_number": "the definition of is_number",
    "stops": "the definition of the stops",
    "below_numbers": "the definition of infinitesimal",
    "small_options": "the definition of all_small",
    "group": "adding comparisons and cancelling",
    "congruence": "substitution",
    "evaluate": "calculation",
}
_SUMS = ("sum", "negative", "times", "num")
_SILENT = ("instance", "born_after")
# What two comparisons of the same games say together, by whether G ≤ H and whether H ≤ G.
_BOTH = {("<=", "<="): "=", ("<=", "|>"): "<", ("|>", "<="): ">", ("|>", "|>"): "||"}


class Wording:
    """`cite` words an instance that is no rule: a lemma, or a comparison that is played."""

    def __init__(
        self, theory: Theory, written: Iterable[Term], cite: Callable[[Instance], Text], level: int
    ) -> None:
        self._cite, self._level = cite, level
        calls = [term for term in subterms(*written) if term.op == "call"]
        self._calls = {
            theory.simplify(t): t for t in calls if not theory.definitions.is_recursive(t)
        }
        self._labels: dict[Line, str] = {}
        self.unexplained: dict[str, None] = {}  # the rules that are cited by name

    def blocks(self, lines: Sequence[Line], prefix: str = "") -> tuple[Block, ...]:
        blocks = []
        for number, line in enumerate(lines, 1):
            self._labels[line] = label = f"{prefix}{number}"
            text, inner = self._text(line), self.blocks(line.lines, f"{label}.")
            blocks.append(Block("line", text, inner, label, level=self._level))
        return tuple(blocks)

    def _text(self, line: Line) -> Text:
        claim = self._stated(line.claim, line.is_written)
        match line.kind:
            case "assume" | "suppose":
                return f"{line.kind.title()} ", claim, "."
            case "deny":
                return "Suppose, for a contradiction, that ", claim, "."
            case "conclude":
                return *self._references(line, "So "), " is impossible, and ", claim, "."
            case "case":
                return "Case: ", claim, "."
            case "take":
                return "Take any ", *_named(line.names, line.claim)[0], "."
            case "choose":
                names, rest = _named(line.names, line.claim)
                so = () if rest is TRUE else (" with ", self._stated(rest, line.is_written))
                return "Choose ", *names, *so, *self._reasons(line), "."
        if line.lines:
            return claim, ". For:"
        if line.claim is FALSE and not line.causes and len(line.premises) > 1:
            return *self._references(line, ""), " contradict each other."
        opening = ("This is a contradiction",) if line.claim is FALSE else (claim,)
        return *opening, *(self._reasons(line) or (", by logic and arithmetic",)), "."

    def _stated(self, claim: Term, is_written: bool) -> Term:
        return claim if is_written else _paired(plainly(self._folded(claim)))

    def _folded(self, term: Term) -> Term:
        """With the definitions that simplifying wrote out."""
        if term.op != "variable" and term in self._calls:
            return self._calls[term]
        return rebuild(term, map(self._folded, term.args))

    def _reasons(self, line: Line) -> Text:
        causes = sorted(line.causes, key=lambda c: isinstance(c, Rule) and c.name == "expand")
        phrases = list(dict.fromkeys(filter(None, map(self._phrase, causes))))
        by = (", by ", *joined(phrases, ", ", " and ")) if phrases else ()
        return *by, *self._references(line, ", from ")

    def _references(self, line: Line, lead: str) -> Text:
        labels = sorted({self._labels[each] for each in line.premises}, key=_in_order)
        return (lead, *joined([(f"({x})",) for x in labels], ", ", " and ")) if labels else ()

    def _phrase(self, cause: Instance) -> Text:
        match cause:
            case Hypothesis(values):
                return "the induction hypothesis", *with_values(values)
            case Rule("unfold", (use,)):
                return "the definition of ", use
            case Rule("expand", (claim,)) if claim.args[1].op in ("left", "right"):
                game = claim.args[1].args[0]
                return () if game is ZERO_GAME else ("the options of ", self._stated(game, False))
            case Rule("group", claims) if not any(t.op in _SUMS for t in subterms(*claims)):
                return ("transitivity" if len(claims) > 1 else "reflexivity",)
            case Rule(name, _) if name in _PHRASES:
                return (_PHRASES[name],)
            case Rule(name, _) if name not in (*_SILENT, "expand"):
                self.unexplained[name] = None
                return (f"the rule {name}",)
        return () if isinstance(cause, Rule) else self._cite(cause)


def _in_order(label: str) -> list[int]:
    return list(map(int, label.split(".")))


def _named(names: Sequence[Term], claim: Term) -> tuple[Text, Term]:
    """Each name with its domain, and the rest of what is said of them."""
    parts, texts = list(parts_of("and", claim)), list[Text]()
    for name in names:
        inside = next((p for p in parts if p.op == "in" and p.args[0] is name), None)
        parts = [part for part in parts if part is not inside]
        if inside and inside.args[1].op not in TYPES:
            texts.append((plainly(inside),))
        else:
            texts.append((f"{inside.args[1].op if inside else name.sort.value} ", name))
    return joined(texts, ", ", " and "), parts[0] if len(parts) == 1 else and_(*parts)


def _paired(claim: Term) -> Term:
    """`G ≤ H and H ⧐ G` as `G < H`, and the like."""
    if claim.op not in ("and", "or", "forall", "exists", "->"):
        return claim
    parts = [_paired(arg) for arg in claim.args]
    if claim.op != "and":
        return rebuild(claim, parts)
    merged = list(_merged(parts))
    return merged[0] if len(merged) == 1 else and_(*merged)


def _merged(parts: list[Term]) -> Iterator[Term]:
    while parts:
        first = parts.pop(0)
        pairs = [
            (other, _BOTH[first.op, other.op])
            for other in parts
            if (first.op, other.op) in _BOTH and first.args == other.args[::-1]
        ]
        if pairs and first.args[0].sort is GAME:
            parts.remove(pairs[0][0])
            first = make(pairs[0][1], *first.args)
        yield first
