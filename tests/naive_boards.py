"""The moves of the shipped games, from their rules in words. Nothing here uses the package.

A board is a dict from (row, column) to a cell, and a move is a dict of the cells that change.
"""

LEFT, RIGHT = 0, 1
COMPASS = [(0, 1), (0, -1), (1, 0), (-1, 0)]


def options(game, text, player):
    """The boards that the player can move to."""
    rows = text.split("|")
    board = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
    moves = [move for r, c in board for move in MOVES[game](board, r, c, player)]
    return {
        "|".join(
            "".join(move.get((r, c), cell) for c, cell in enumerate(row))
            for r, row in enumerate(rows)
        )
        for move in moves
    }


def slid_left(board, r, first, last):
    """Columns first to last each move one left, and what leaves the board is lost."""
    return {(r, c - 1): board[r, c] for c in range(first, last + 1)} | {(r, last): "."}


def push(board, r, c, player):
    if board[r, c] == "LR"[player]:
        first = c
        while first > 0 and board[r, first - 1] != ".":
            first -= 1
        yield slid_left(board, r, first, c)


def shove(board, r, c, player):
    if board[r, c] == "LR"[player]:
        yield slid_left(board, r, 0, c)


def toads_and_frogs(board, r, c, player):
    own, other, ahead = ("T", "F", 1) if player == LEFT else ("F", "T", -1)
    landing = c + 2 * ahead if board.get((r, c + ahead)) == other else c + ahead
    if board[r, c] == own and board.get((r, landing)) == ".":
        yield {(r, c): ".", (r, landing): own}


def felled(board, r, c, ahead):
    gone = {}
    while board.get((r, c), "_") != "_":
        gone[r, c] = "_"
        c += ahead
    return gone


def toppling_dominoes(board, r, c, player):
    if board[r, c] in ("LR"[player], "E"):
        yield felled(board, r, c, -1)
        yield felled(board, r, c, 1)


def hackenbush(board, r, c, player):
    if board[r, c] in ("LR"[player], "E"):
        yield felled(board, r, c, 1)


def domineering(board, r, c, player):
    other = (r + 1, c) if player == LEFT else (r, c + 1)
    if board[r, c] == board.get(other) == ".":
        yield {(r, c): "#", other: "#"}


def cram(board, r, c, _):
    yield from domineering(board, r, c, LEFT)
    yield from domineering(board, r, c, RIGHT)


def clobber(board, r, c, player):
    own, other = "LR"[player], "RL"[player]
    for down, across in COMPASS:
        if board[r, c] == own and board.get((r + down, c + across)) == other:
            yield {(r, c): ".", (r + down, c + across): own}


def konane(board, r, c, player):
    own, other = "LR"[player], "RL"[player]
    for down, across in COMPASS if board[r, c] == own else ():
        emptied, (y, x) = {(r, c): "."}, (r, c)
        while True:
            over, landing = (y + down, x + across), (y + 2 * down, x + 2 * across)
            if board.get(over) != other or board.get(landing) != ".":
                break
            emptied[over], (y, x) = ".", landing
            yield emptied | {landing: own}


def coloured(board, r, c, player, barred):
    """The cell is taken, and its neighbours are closed to the player whose tint is `barred`."""
    if board[r, c] in "." + "lr"[player]:
        other = "rl"["lr".index(barred)]
        closed = {".": other, other: other, barred: "#", "#": "#"}
        beside = [place for place in ((r, c - 1), (r, c + 1)) if place in board]
        yield {(r, c): "#"} | {place: closed[board[place]] for place in beside}


def col(board, r, c, player):
    return coloured(board, r, c, player, "lr"[player])


def snort(board, r, c, player):
    return coloured(board, r, c, player, "rl"[player])


def kayles(board, r, c, _):
    if board[r, c] == ".":
        yield {(r, c): "#"}
        if board.get((r, c + 1)) == ".":
            yield {(r, c): "#", (r, c + 1): "#"}


MOVES = {
    moves.__name__: moves
    for moves in (
        *(push, shove, toads_and_frogs, toppling_dominoes, hackenbush),
        *(domineering, cram, clobber, konane, col, snort, kayles),
    )
}
