"""The code of an octal game, such as `"0.77"`, as the lists that the library's `octal` takes."""

import re

from cgtproof.kernel.terms import Term, literal, make
from cgtproof.language.elaborate.scope import Scope
from cgtproof.language.limits import MAX_LIST_LENGTH
from cgtproof.language.parse.syntax import Node


def read_octal_code(scope: Scope, node: Node) -> tuple[Term, ...]:
    """How many counters may be taken so as to leave no heap, one heap, and two."""
    match = re.fullmatch(r"([04]?)[.·]([0-7]*)", node.text) if node.kind == "string" else None
    if not match or len(node.text) > MAX_LIST_LENGTH:
        fix = 'Write it in quotation marks, as `"0.77"`: 0 or 4, a point, and digits up to 7.'
        raise scope.error(node, f"`{scope.quote(node)}` is not the code of an octal game", fix)
    digits = [int(digit) for digit in (match[1] or "0") + match[2]]
    return tuple(
        make("list", *[literal(taken) for taken, digit in enumerate(digits) if digit & bit])
        for bit in (1, 2, 4)
    )
