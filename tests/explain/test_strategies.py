"""Annotated rows say what the certificate's rows say, and point only at rows that it has."""

import pytest
from cli.running import REPOSITORY

from cgtproof.explain.strategies import AnnotatedRows
from cgtproof.explain.strategies.tables import TableRow
from cgtproof.kernel.certificate import Deduction
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.encoding import decode
from cgtproof.kernel.theory import Theory


@pytest.mark.parametrize("name", ["domineering/corner", "ups/multiples_of_up_star"])
def test_rows_keep_their_numbers_and_lead_to_rows(name):
    certificate = decode((REPOSITORY / "certificates" / f"{name}.json").read_bytes())
    given = [row for s in certificate.steps if not isinstance(s, Deduction) for row in s.rows]
    rows = AnnotatedRows(Theory(Definitions(certificate.definitions)), certificate.steps)
    assert len(rows) == len(given) > 0
    for number, own in reversed(list(enumerate(given))):
        row = rows[number]
        assert (row.game, row.first) == (own.game, own.first)
        if isinstance(row, TableRow):
            assert [r.targets for r in row.replies] == [r.parts for r in own.replies]
            assert all(r.move.kind == row.moves[r.index_of_move].kind for r in row.replies)
        else:
            assert all(e.row is None or e.row < number for e in row.exchanges)
