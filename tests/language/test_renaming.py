"""What a statement means does not hang on the names of its bound variables."""

import re
from random import Random

import pytest

from cgtproof.kernel.terms import BINDERS
from cgtproof.language import Fault, read_source

DEFINITIONS = "def c = 2 def f(n: int) = n + 1 theorem t: "
WORDS = "c f n t L N P true false nat int iff implies there all such step integer v left e3 𝑐"


class Claims:
    """Random claims, in which each binder has a name of its own."""

    def __init__(self, random):
        self.random = random
        self.scopes = {}  # each variable, and the text that sees it

    def fresh(self):
        name = f"k{len(self.scopes)}"
        self.scopes[name] = ""
        return name

    def integer(self, seen):
        a, b = self.random.choices([*seen, *seen, "c", "1"], k=2)
        return self.random.choice([a, a, f"{a} + {b}", f"f({a})", f"2·{a}"])

    def claim(self, seen, depth):
        kind = self.random.choice("qqqggan" if depth else "iiit")
        if kind == "q":
            name, end = self.fresh(), self.integer(seen)
            body = self.scopes[name] = self.claim([*seen, name], depth - 1)
            return f"({self.random.choice(['forall', 'exists'])} {name} in 0..{end}, {body})"
        if kind == "g":
            return self.random.choice(["{%s | } > 0", "outcome({%s | }) = L"]) % self.option(
                seen, depth - 1
            )
        if kind in "an":
            return f"({self.claim(seen, depth - 1)} and not {self.claim(seen, 0)})"
        return "true" if kind == "t" else f"{self.integer(seen)} > {self.integer(seen)}"

    def option(self, seen, depth):
        names = [self.fresh() for _ in range(self.random.randint(1, 2))]
        leading = self.claim([*seen, *names[: self.random.randint(0, 1)]], depth)
        clauses = []
        for name in names:
            clauses.append(f" for {name} in 0..{self.integer(seen)}")
            seen = [*seen, name]
            clauses.append(f" if {self.claim(seen, 0)}" * self.random.randint(0, 1))
        value = self.integer(seen)
        for at, name in enumerate(names):
            guard = leading * (name in words(leading))
            self.scopes[name] = " ".join([value, guard, *clauses[2 * at + 1 :]])
        return f"{value} if {leading}{''.join(clauses)}"


def words(text):
    return re.findall(r"\w+", text)


def nameless(term, bound=()):
    if term.op == "variable":
        return bound.index(term)
    if term.op in BINDERS:
        variable, domain, body = term.args
        return term.op, nameless(domain, bound), nameless(body, (variable, *bound))
    if not term.args:
        return term
    return term.op, term.name, *[nameless(arg, bound) for arg in term.args]


@pytest.mark.parametrize("seed", range(25))
def test_renaming_a_bound_variable_keeps_the_statement_or_is_an_error(seed):
    """The one exception is to hide a name from text that uses it, which the result then says."""
    random = Random(seed)
    claims = Claims(random)
    outer = claims.fresh()
    body = claims.scopes[outer] = (
        f"{claims.claim([outer], 2)} or {{{claims.option([outer], 1)} | }} = 0"
    )
    text = f"{DEFINITIONS}forall {outer} in 1..3, {body}"
    meaning = nameless(read_source(text)[-1].statement)
    for old, scope in claims.scopes.items():
        for new in [*claims.scopes, *random.sample(WORDS.split(), 6)]:
            renamed = read_source(re.sub(rf"\b{old}\b", new, text))[-1]
            if not isinstance(renamed, Fault) and nameless(renamed.statement) != meaning:
                plain = new.replace("𝑐", "c")
                assert plain in words(scope), (text, old, new)
                assert any(f"`{plain}` hides" in line for line in renamed.readings)
