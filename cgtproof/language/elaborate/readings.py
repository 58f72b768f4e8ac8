"""Notes on how text was read, where a newcomer could read it otherwise.

Text on which books and programs disagree is an error instead.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from cgtproof.language.errors import printable
from cgtproof.language.limits import MAX_READINGS
from cgtproof.language.modules import DEF, Module
from cgtproof.language.parse.syntax import DefSyntax, Node, scoped

_DOUBLES = {2: "⇑", -2: "⇓"}


def readings(module: Module, root: Node, variables: Iterable[str] = ()) -> list[str]:
    """A sentence for each such place under `root`, where `variables` are in scope."""
    writer = _NoteWriter(module)
    return [line for node, bound in scoped(root, variables) for line in writer.read(node, bound)]


def notes(lines: Iterable[str]) -> tuple[str, ...]:
    """The sentences as they are printed: each once, and only the first few."""
    distinct = [f"Note: {printable(line)}." for line in dict.fromkeys(lines)]
    if len(distinct) <= MAX_READINGS + 1:
        return tuple(distinct)
    rest = f"Note: {len(distinct) - MAX_READINGS} more places could be read in another way."
    return (*distinct[:MAX_READINGS], rest)


class _NoteWriter:
    def __init__(self, module: Module) -> None:
        self.module, self.text = module, module.source.text

    def read(self, node: Node, bound: frozenset[str]) -> Iterator[str]:
        match node.kind, node.args:
            case "trail", (left, suffix):
                yield from self._trail(node, left, suffix)
            case "·", _ if _is_counted(node):
                yield self._says(node, node, self._suffix(node))
            case "·", (number, factor) if number.end == factor.start and "/" in self._quote(number):
                yield self._says(node, node, f"({self._quote(number)})·{self._quote(factor)}")
            case "sum", summands:
                for sign, (a, b) in zip(node.text[1:], pairwise(summands), strict=True):
                    yield from self._summands(a, sign, b)
            case "<->", (left, right) if left.kind == "->":
                yield self._says(node, node, f"({self._quote(left)}) <-> {self._quote(right)}")
            case "bind", (_, *names):
                yield from self._hidden(names, bound)

    def _trail(self, node: Node, left: Node, suffix: Node) -> Iterator[str]:
        a, b = self._quote(left), self._suffix(suffix)
        number, has_index = _literal(left), suffix.kind == "star" and bool(suffix.args)
        if left.kind == "·" and not _is_counted(left):
            count, game = map(self._quote, left.args)
            other = f"; the multiple is {count}·({game}{b})" * (left.args[1].kind == "arrows")
            yield self._says(node, node, f"({a}) + {b}{other}")
        elif left.kind == "±" or (left.kind == "call" and not self.text[left.start].isalpha()):
            yield self._says(node, node, f"({a}) + {b}")
        elif has_index:
            index = self._quote(suffix.args[0])
            other = f"; the product is {a}·{index}" if number else ""
            other = f"; the multiple is {index}·{a}" if left.kind == "arrows" else other
            yield self._says(node, node, f"{a} + {b}{other}")
        elif suffix.kind != "star" and (not number or number.value.denominator == 1):
            is_count = number and suffix.kind == "arrows"
            yield self._says(
                node, node, f"{a} + {b}" + f"; the multiple is {a}·{b}" * bool(is_count)
            )

    def _summands(self, a: Node, sign: str, b: Node) -> Iterator[str]:
        last = a.args[1] if a.kind == "trail" else a
        if b.kind == "mod":
            yield self._says(a, b, f"{self._quote(a)} {sign} ({self._quote(b)})")
        if last.kind != "star" or b.kind == "±" or self.text[b.start - 1].isspace():
            return
        if not last.args and a is not last and sign == "-":  # `2*-1`
            yield self._says(a, b, f"({self._quote(a.args[0])} + *) - {self._quote(b)}")
        elif last.args and last.args[0].kind == "name" and b.kind in ("number", "name"):  # `*n-1`
            yield self._says(last, b, f"({self._quote(last)}) {sign} {self._quote(b)}")

    def _hidden(self, names: list[Node], bound: frozenset[str]) -> Iterator[str]:
        for name in (each.text for each in names):
            found = [symbol.syntax for symbol in self.module.candidates(DEF, name)]
            if name in bound:
                yield f"`{name}` is bound again, and the inner `{name}` hides the outer one"
            elif any(isinstance(each, DefSyntax) and not each.parameters for each in found):
                yield f"the variable `{name}` hides the definition `{name}`"

    def _suffix(self, node: Node) -> str:
        if _is_counted(node):
            return f"{node.args[0].value}·{self._suffix(node.args[1])}"
        if node.kind != "arrows" or node.args:
            return self._quote(node)
        count = int(node.value)
        return _DOUBLES.get(count) or "↑" * count or "↓" * -count

    def _says(self, first: Node, last: Node, reading: str) -> str:
        return f"`{self._quote(first, last)}` is read as {reading}"

    def _quote(self, first: Node, last: Node | None = None) -> str:
        return self.module.source.quote(first.start, (last or first).end)


def _is_counted(node: Node) -> bool:
    """Whether this is a multiple written as `↑5`."""
    return node.kind == "·" and node.args[1].kind == "arrows" and node.args[1].start == node.start


def _literal(node: Node) -> Node | None:
    node = node.args[0] if node.kind == "neg" else node
    return node if node.kind == "number" else None
