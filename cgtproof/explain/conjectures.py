"""A conjecture as text that a theorem file accepts, and the values behind it."""

from collections.abc import Mapping
from typing import NamedTuple

from cgtproof.engine import CanonicalGame, Value
from cgtproof.explain import values
from cgtproof.kernel.build import FALSE, TRUE, and_
from cgtproof.kernel.terms import CLAIM, OUTCOME, Term, literal, make
from cgtproof.language import show
from cgtproof.language.errors import Source
from cgtproof.language.operators import A_GAME_IN
from cgtproof.language.parse.declarations import parse_expression
from cgtproof.language.parse.lexer import tokenize
from cgtproof.prover.conjecture.observations import Observations
from cgtproof.prover.conjecture.search import Conjecture

_SHOWN = 60  # values
_AS_TYPED = str.maketrans({"≥": ">=", "≤": "<=", "≠": "!=", "−": "-", "→": "->", "↔": "<->"})
_LETTERS = {game: letter for letter, game in A_GAME_IN.items()}


class Written(NamedTuple):
    claim: str
    formula: str
    where: str


def written(expression: str, found: Conjecture, starts: Mapping[Term, int]) -> Written:
    """The expression stays as its author typed it."""
    types = {x: "nat" if starts[x] >= 0 else "int" for x in starts}
    lows = [(x, low) for x, low in found.lows.items() if low or types[x] == "int"]
    conditions = [*[make(">=", x, literal(low)) for x, low in lows], *found.needs]
    where = show(and_(*conditions)).translate(_AS_TYPED)
    is_outcome = found.term.sort is OUTCOME
    formula = _outcome(found.formula.args[0]) if is_outcome else show(found.formula)
    formula = formula.translate(_AS_TYPED)
    if len(set(types.values())) == 1:
        binders = f"{', '.join(x.name for x in types)}: {next(iter(types.values()))}"
    else:
        binders = ", ".join(f"{x.name}: {kind}" for x, kind in types.items())
    body = _related(_on_one_line(expression), found, formula)
    if conditions:
        body = f"{where} -> " + (f"({body})" if found.term.sort is CLAIM else body)
    return Written(f"forall {binders}, {body}", formula, where)


def _related(expression: str, found: Conjecture, formula: str) -> str:
    if found.formula is TRUE or found.formula is FALSE:
        return expression if found.formula is TRUE else f"not ({expression})"
    relation = "<->" if found.term.sort is CLAIM else "="
    bare = f"{expression} {relation} {formula}"
    # The expression is a side of the whole unless it reaches into what follows, as an `if` does.
    first, *_ = parse_expression(Source(f"{expression} {relation} 0", "")).args
    is_closed = first.end == len(expression) and found.term.op not in ("->", "<->")
    return bare if is_closed else f"({expression}) {relation} {formula}"


def _on_one_line(text: str) -> str:
    """Without its comments, which would swallow what follows."""
    tokens = [token for token in tokenize(text) if token.end > token.start]
    ends = [0, *[token.end for token in tokens]]
    spaced = [
        " " * (t.start > end) + text[max(t.start, end) : t.end]
        for t, end in zip(tokens, ends, strict=False)
    ]
    return "".join(spaced).strip()


def _outcome(game: Term) -> str:
    match game.op, game.args:
        case "if", (condition, yes, no):
            return f"if {show(condition)} then {_outcome(yes)} else {_outcome(no)}"
        case "item", (index, items):
            return f"[{', '.join(map(_outcome, items.args))}][{show(index)}]"
    return _LETTERS[game]


def evidence(seen: Observations) -> str:
    return f"It fits every value that was calculated, for {_extent(seen)}."


def no_pattern(seen: Observations) -> str:
    if not seen.values:
        return "No value could be calculated in time; --timeout allows longer."
    places = sorted(list(seen.values)[:_SHOWN])
    texts = {place: _abridged(seen.values[place]) for place in places}
    heading = f"No pattern was found, for {_extent(seen)}."
    if len(seen.variables) == 1:
        more = ", …" * (len(seen.values) > len(places))
        first = f"{seen.variables[0].name} = {places[0][0]}"
        return f"{heading}\nFrom {first}, the values are {', '.join(texts.values())}{more}"
    rows: dict[tuple[int, ...], list[str]] = {}
    for place, text in texts.items():
        rows.setdefault(place[:-1], []).append(text)
    lines = [
        ", ".join(f"{x.name} = {v}" for x, v in zip(seen.variables, key, strict=False))
        + f":  {', '.join(row)}"
        for key, row in rows.items()
    ]
    return "\n".join([f"{heading} As {seen.variables[-1].name} grows, the values are:", *lines])


def _abridged(value: Value) -> str:
    if isinstance(value, CanonicalGame):
        return values.abridged(value, 16)
    return values.written(value)


def _extent(seen: Observations) -> str:
    spans = zip(seen.variables, seen.corner, strict=True)
    return " and ".join(f"{x.name} from {low} to {low + seen.side - 1}" for x, low in spans)
