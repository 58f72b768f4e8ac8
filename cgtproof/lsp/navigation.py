"""What stands at an offset in a parsed file. It makes no term, so the server itself may run it."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from cgtproof.language.modules import DEF, THEOREM, Module, Symbol
from cgtproof.language.parse.syntax import (
    Declaration,
    DefSyntax,
    Node,
    TheoremSyntax,
    free_names,
    unbracketed,
)

# The kinds of node that may have a value. Those of the first kinds say little by themselves.
_LITERALS = ("number", "arrows", "star", "/", "neg")
_VALUES = (
    *(*_LITERALS, "name", "call", "subscripted", "aggregate", "index", "let", "trail", "sum"),
    *("·", "//", "mod", "⊕", "power", "group", "±", "form", "if"),
)


class Reference(NamedTuple):
    """A name between two offsets, and the declaration or the variable that it means."""

    start: int
    end: int
    target: Symbol | Node


def extents(module: Module) -> Iterator[tuple[Symbol, int]]:
    """Each declaration, and where it ends: before the comments that lead to the next."""
    text = module.source.text
    starts = [symbol.syntax.start for symbol in module.symbols]
    for symbol, limit in zip(module.symbols, [*starts[1:], len(text)], strict=False):
        lines = text[symbol.syntax.start : limit].split("\n")
        while len(lines) > 1 and lines[-1].strip()[:1] in ("", "#"):
            lines.pop()
        yield symbol, max(symbol.syntax.end, symbol.syntax.start + len("\n".join(lines).rstrip()))


def name_start(symbol: Symbol) -> int:
    syntax = symbol.syntax
    heading = symbol.module.source.text[syntax.start : syntax.end]
    name = re.search(r"(?<=\s)\S+$", heading)
    return syntax.start + (name.start() if name else 0)


def statement(symbol: Symbol) -> str:
    """A declaration as it is written, with the comment above it and without its proof."""
    text, syntax = symbol.module.source.text, symbol.syntax
    end = dict(extents(symbol.module))[symbol]
    above = reversed(text[: syntax.start].split("\n")[:-1])
    comment = reversed(list(takewhile(lambda line: line.startswith("#"), above)))
    shown = syntax.claim.end if isinstance(syntax, TheoremSyntax) else end
    return "\n".join([*comment, text[syntax.start : shown]])


def symbol_at(module: Module, offset: int) -> Symbol | None:
    return next((s for s in reversed(module.symbols) if s.syntax.start <= offset), None)


def reference_at(module: Module, offset: int) -> Reference | None:
    if (symbol := symbol_at(module, offset)) is None:
        return None
    syntax = symbol.syntax
    if name_start(symbol) <= offset <= syntax.end:
        return Reference(name_start(symbol), syntax.end, symbol)
    cited = syntax.hints.cited() if isinstance(syntax, TheoremSyntax) else []
    names = [n for root in _roots(syntax) for n in root.walk() if n.kind in ("name", "call")]
    for space, node in [*[(THEOREM, n) for n in cited], *[(DEF, n) for n in names]]:
        end = min(node.end, node.start + len(node.text)) if node.kind == "call" else node.end
        if node.start <= offset <= end:
            variable = _binder(syntax, node) if (space, node.kind) == (DEF, "name") else None
            target = variable or next(iter(module.candidates(space, node.text)), None)
            return Reference(node.start, end, target) if target else None
    return None


def closed_term_at(module: Module, offset: int) -> Node | None:
    """The smallest around the offset that is more than a literal, or else the literal."""
    if (symbol := symbol_at(module, offset)) is None:
        return None
    found = None
    for node in reversed(_around(symbol.syntax, offset)):
        if any(_binder(symbol.syntax, name) for name in free_names(node)):
            break
        if node.kind in _VALUES:
            found = node
            if node.kind not in _LITERALS:
                break
    return found


def _roots(syntax: Declaration) -> list[Node]:
    if isinstance(syntax, DefSyntax):
        return [*[name for name, _ in syntax.parameters], *syntax.parts]
    if isinstance(syntax, TheoremSyntax):
        hints = syntax.hints
        return [syntax.claim, *hints.terms(), *hints.induction, *hints.serves]
    return []


def _around(syntax: Declaration, offset: int) -> list[Node]:
    """The nodes that cover the offset, outermost first."""
    return [n for root in _roots(syntax) for n in root.walk() if n.start <= offset < n.end]


def _binder(syntax: Declaration, name: Node) -> Node | None:
    """Where the variable is bound, if the name is that of one."""
    binds = [part for node in _around(syntax, name.start) for part in node.args]
    variables: list[Node] = []
    if isinstance(syntax, DefSyntax):
        variables += [parameter for parameter, _ in syntax.parameters]
    elif isinstance(syntax, TheoremSyntax) and name.start >= syntax.claim.end:
        obtained = [s.term for s in syntax.hints.proof if s.term and s.kind == "obtain"]
        earlier = [part for term in obtained if term.end <= name.start for part in term.args]
        binds = [*_leading(syntax.claim), *earlier, *binds]
    for bind in binds:
        if bind.kind == "bind" and name not in bind.args[0].walk():
            variables += bind.args[1:]
    return next((each for each in reversed(variables) if each.text == name.text), None)


def _leading(claim: Node) -> Iterator[Node]:
    """What the `forall`s at the start of a claim bind, which its hints may use."""
    while (claim := unbracketed(claim)).kind in ("forall", "->"):
        yield from claim.args[:-1]
        claim = claim.args[-1]
