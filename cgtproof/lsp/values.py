"""Calculates the value of the term under the cursor, in a worker."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path

from cgtproof.kernel.terms import CLAIM
from cgtproof.language import SourceError
from cgtproof.language.loader import read_node
from cgtproof.language.modules import Importer, Workspace
from cgtproof.language.parse.syntax import Node


def prepare() -> None:
    import_module("cgtproof.api.evaluation")


def value_lines(path: Path, buffers: Mapping[Path, str], node: Node, seconds: float) -> list[str]:
    """As `eval` prints it. A claim gets none, since only the kernel gives verdicts."""
    # Not at the top, or the server would load the prover too.
    from cgtproof.api.evaluation import Calculation
    from cgtproof.engine import OutOfTime, deadline
    from cgtproof.explain import values
    from cgtproof.kernel.errors import Rejected
    from cgtproof.prover import IllDefined, Undecided

    try:
        expression = read_node(Importer(Workspace(buffers)).file(path), node, {}, lists=False)
        if expression.term.sort is CLAIM:
            return []
        with deadline(seconds):
            value = Calculation(expression, seconds).value({})
            return list(values.summary_lines(values.summary(value)))
    except SourceError:  # which has a diagnostic of its own
        return []
    except OutOfTime:
        return [too_slow(seconds)]
    except (IllDefined, Undecided, Rejected) as error:
        return [f"no value: {error}"]


def too_slow(seconds: float) -> str:
    return f"no value within {seconds:g} s; `cgtproof eval` allows longer"
