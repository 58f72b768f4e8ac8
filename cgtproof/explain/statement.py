"""What a certificate claims."""

from collections.abc import Iterable, Iterator, Mapping

from cgtproof.explain.document import Block, Formula, Inline, Text, joined
from cgtproof.explain.shadowing import warnings
from cgtproof.kernel.build import ZERO, ZERO_GAME
from cgtproof.kernel.certificate import Certificate
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.terms import Term, fresh, make
from cgtproof.language import show, source
from cgtproof.language.operators import STOPS
from cgtproof.language.print.printer import source_parts, theorem_heading, tokens_of
from cgtproof.language.traversal import replaced
from cgtproof.stack import with_room_for

# The operators for which `illustrations` has something to say.
ILLUSTRATED = (*STOPS, "has_canonical_form", "canonical")


def theorem_file(certificate: Certificate) -> str:
    c = certificate
    return "\n".join([*_warning_lines(c), source(c.statement, _stated(c), c.name, c.title)])


def _warning_lines(certificate: Certificate) -> list[str]:
    return [f"# Warning: {warning}." for warning in warnings(certificate)]


def statement_lines(certificate: Certificate) -> list[str]:
    lines = [line for line in theorem_file(certificate).split("\n") if line]
    if certificate.verdict == "refuted":
        values = counterexample(certificate)
        lines.append(f"This is false at {assignment(values)}." if values else "This is false.")
    return lines


def statement_blocks(certificate: Certificate) -> Iterator[Block]:
    rulesets, definitions, claim = source_parts(certificate.statement, _stated(certificate))
    lines = "\n".join([*_warning_lines(certificate), *rulesets]).split("\n")
    yield from (Block("source", (line,)) for line in lines if line)
    yield from (Block("source", ("def ", Formula(tokens))) for tokens in definitions)
    # Beside its definitions, a statement's names may be spelt otherwise than they are alone.
    text = certificate.statement if claim == tokens_of(certificate.statement) else Formula(claim)
    yield Block("statement", (text,), label=theorem_heading(certificate.name))
    if certificate.verdict == "refuted":
        yield Block("note", ("This is false", *_place(certificate), "."))


def concluded(certificate: Certificate) -> Text:
    if certificate.verdict == "proved":
        return (certificate.statement,)
    return ("the statement is false", *_place(certificate))


def _place(certificate: Certificate) -> Text:
    values = counterexample(certificate)
    return (" at ", *assigned(values)) if values else ()


def assigned(values: Iterable[tuple[Term, Term]]) -> Text:
    return joined((x, " = ", as_form(value)) for x, value in values)


def as_form(value: Term) -> Inline:
    """The term; or its text, where printing it in the usual way would lose its form."""
    exact = tokens_of(term := plain_zeros(value), exact_form=True)
    return term if tokens_of(term) == exact else Formula(exact)


def counterexample(certificate: Certificate) -> list[tuple[Term, Term]]:
    """The statement's leading variables, each with the value at which it fails."""
    claim = certificate.statement
    pairs: list[tuple[Term, Term]] = []
    for value in certificate.counterexample:
        while claim.op == "->":
            claim = claim.args[1]
        bound, _, claim = claim.args
        pairs.append((fresh(bound, [x for x, _ in pairs]), value))  # a name may be bound twice
    return pairs


def counterexample_texts(certificate: Certificate) -> dict[str, str]:
    return {x.name: written_form(value) for x, value in counterexample(certificate)}


def written_form(value: Term) -> str:
    """Text that reads back as this very form, since a claim may tell it from equal ones."""
    return show(plain_zeros(value), exact_form=True)


def plain_zeros(term: Term) -> Term:
    """The options of nimbers include `*0`, which is the same form as 0."""
    return with_room_for(term.order[0], lambda: replaced(term, {make("nim", ZERO): ZERO_GAME}))


def assignment(values: Iterable[tuple[Term, Term]]) -> str:
    return equations({show(x): written_form(value) for x, value in values})


def equations(values: Mapping[str, str]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in values.items())


def _stated(certificate: Certificate) -> list[Definition]:
    """Shapes belong to the proof: no statement can call one."""
    return [definition for definition in certificate.definitions if not definition.word]
