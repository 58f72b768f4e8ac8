"""The dialogue of `cgtproof play`: choose values, choose a game, and lose it."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from cgtproof.engine import Point, deadline
from cgtproof.explain.form_facts import PLAYERS
from cgtproof.explain.outline import Outline
from cgtproof.explain.statement import statement_lines, written_form
from cgtproof.kernel.certificate import Certificate
from cgtproof.kernel.terms import Term
from cgtproof.language import show
from cgtproof.play.games import WonGame
from cgtproof.play.match import Match, State
from cgtproof.play.messages import Messages
from cgtproof.play.parameters import BadValue, extended, given_texts
from cgtproof.play.setup import Playable
from cgtproof.prover.context import as_literal, show_point

# Shows a prompt and gives what was typed, or None at the end of the input.
Ask = Callable[[str], str | None]
# The simplest values often leave nothing to play, so the suggestion lies a little further on.
SUGGESTIONS = 4


class _Quit(Exception):
    pass


class Session:
    def __init__(
        self, certificate: Certificate, ask: Ask, say: Callable[..., None], timeout: float
    ) -> None:
        """The certificate must have been verified. `timeout` is for each reply of ours."""
        self._certificate, self._ask, self._say, self._timeout = certificate, ask, say, timeout
        self._playable, outline = Playable(certificate), Outline(certificate)
        self._words = Messages(outline.tidy, outline.numbers)

    def run(self, assignments: Sequence[str]) -> None:
        """Raises `BadValue` for a bad assignment, and `OutOfTime` or `LimitReached`."""
        texts = given_texts(self._playable, assignments)
        self._say(*statement_lines(self._certificate))
        with suppress(_Quit):
            point = self._choose_values(texts)
            with deadline(self._timeout):
                games = self._playable.games(point)
            if point:
                self._say(f"With {show_point(point)}: {show(self._playable.claim_at(point))}")
            if not games:
                self._say("", "This is about numbers alone, so there is no game to play.")
            while games:
                self._play(self._choose_game(games), len(games) > 1)

    def _typed(self, prompt: str) -> str:
        text = self._ask(prompt)
        if text is None or text.strip().lower() in ("q", "quit"):
            raise _Quit
        return text.strip()

    def _choose_values(self, texts: dict[Term, str]) -> Point:
        point: Point = {}
        for x in self._playable.variables:
            while x not in point:
                text = texts[x] if x in texts else self._asked_value(x, point)
                try:
                    with deadline(self._timeout):
                        point = extended(self._playable, point, x, text)
                except BadValue as error:
                    if x in texts:
                        raise
                    self._say(f"No: {error}.")
        return point

    def _asked_value(self, x: Term, point: Point) -> str:
        with deadline(self._timeout):
            examples = self._playable.examples(SUGGESTIONS, point)
        default = written_form(as_literal(examples[-1][x])) if examples else ""
        hint = f" [{default}]" if default else ""
        return self._typed(f"Choose {show(x)}{hint}: ") or default

    def _choose_game(self, games: Sequence[WonGame]) -> WonGame:
        if len(games) == 1:
            return games[0]
        self._say("", "Choose a game, and take the losing side:")
        self._say(*[f"{i:3}  {self._words.claim(c)}" for i, c in enumerate(games, 1)])
        while (index := _index(self._typed("Game: "), len(games))) is None:
            self._say(f"Type a number from 1 to {len(games)}, or q to quit.")
        return games[index]

    def _play(self, won: WonGame, has_others: bool) -> None:
        """Returns when the user asks for a new game."""
        keys = f"u to undo, n for {'another' if has_others else 'a new'} game, or q to quit"
        self._say("", f"{self._words.claim(won)}. You are {PLAYERS[1 - won.winner]}.")
        self._say(f"Type the number of a move, {keys}.")
        with deadline(self._timeout):
            match, start = self._playable.begin(won)
        history = [self._shown(match, start, is_new=True)]
        while True:
            moves = match.moves(history[-1])
            text = self._typed("Your move: " if moves else "Now: ").lower()
            if text in ("n", "new"):
                return
            if text in ("u", "undo") and len(history) > 1:
                history.pop()
                self._shown(match, history[-1], is_new=False)
            elif (index := _index(text, len(moves))) is not None:
                self._say(f"You play {self._words.move(moves[index])}.")
                with deadline(self._timeout):
                    state = match.play(history[-1], moves[index])
                history.append(self._shown(match, state, is_new=True))
            elif text in ("u", "undo"):
                self._say("There is no move to undo.")
            else:
                self._say(f"Type {f'a number from 1 to {len(moves)}, ' * bool(moves)}{keys}.")

    def _shown(self, match: Match, state: State, is_new: bool) -> State:
        words, winner = self._words, PLAYERS[match.winner]
        if is_new and state.last and state.reason:
            self._say(f"{winner} plays {words.move(state.last)} [{words.reason(state.reason)}].")
        self._say("", *words.position(state.position))
        self._say(*words.moves(match.moves(state)) or [f"You have no move, so {winner} wins."])
        return state


def _index(text: str, count: int) -> int | None:
    is_number = text.isascii() and text.isdigit() and len(text) < 10
    return int(text) - 1 if is_number and 1 <= int(text) <= count else None
