"""Values for a theorem's variables, as a user types them."""

from collections.abc import Sequence
from typing import Any

from cgtproof.engine import Calculator, Point, as_term
from cgtproof.kernel.build import num
from cgtproof.kernel.terms import GAME, INT, NUMBER, Term, fits, make
from cgtproof.language import SourceError, read_expression, show
from cgtproof.language.print.arithmetic import readable
from cgtproof.play.setup import Playable
from cgtproof.prover import IllDefined, check_defined
from cgtproof.prover.context import show_point

_KINDS = {INT: "an integer", NUMBER: "a number", GAME: "a game"}
_PATIENCE = 10.0  # seconds, to see that a value is defined


class BadValue(ValueError):
    """A value cannot be read, or the theorem says nothing of it."""


def given_texts(playable: Playable, assignments: Sequence[str]) -> dict[Term, str]:
    """From arguments such as `n=3`."""
    names, texts = {show(x): x for x in playable.variables}, {}
    for text in assignments:
        name, equals, value = (part.strip() for part in text.partition("="))
        if not names:
            raise BadValue(f"`{text}` is not wanted: there are no values to choose")
        if not equals or name not in names:
            raise BadValue(f"`{text}` is not NAME=VALUE for one of {', '.join(names)}")
        if names[name] in texts:
            raise BadValue(f"{name} is given twice")
        texts[names[name]] = value
    return texts


def extended(playable: Playable, point: Point, x: Term, text: str) -> Point:
    """The point with a value for one more variable, which meets the hypotheses so far."""
    wider = {**point, x: _value(playable, x, text)}
    if (objection := playable.objection(wider)) is not None:
        needed = show(readable(objection))
        raise BadValue(f"the theorem needs {needed}, which fails at {show_point(wider)}")
    return wider


def _value(playable: Playable, x: Term, text: str) -> Any:
    try:
        term = read_expression(text).term
        check_defined((), term, _PATIENCE)
    except (SourceError, IllDefined) as error:
        raise BadValue(f"the value of {show(x)} cannot be read: {error}") from None
    if x.sort is GAME and (term.sort is GAME or fits(term, NUMBER)):
        game = term if term.sort is GAME else num(term)
        return _canonical(playable, game) if playable.variables[x].op == "day" else game
    if x.sort is not GAME and fits(term, NUMBER):
        value = Calculator().value(term)
        if x.sort is NUMBER or value.denominator == 1:
            return value
    raise BadValue(f"{show(x)} must be {_KINDS[x.sort]}, and `{text}` is not")


def _canonical(playable: Playable, game: Term) -> Term:
    """The games born by a day are canonical forms, which few would care to type out."""
    named = as_term(Calculator().value(game))
    canonical = playable.theory.simplify(make("canonical", named))
    return named if playable.theory.evaluator.identical(named, canonical) else canonical
