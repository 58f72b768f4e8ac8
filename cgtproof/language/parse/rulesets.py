"""The clauses of a `ruleset` declaration. Their words are keywords here only."""

from cgtproof.language.errors import SourceError, suggest
from cgtproof.language.parse.cursor import Cursor
from cgtproof.language.parse.syntax import Node, RulesetSyntax, RuleSyntax, Ways

_PLAYERS = {"left": (0,), "right": (1,), "either": (0, 1)}
_CLAUSES = (*_PLAYERS, "walls", "read")
_WAYS: dict[str, Ways] = {"both": "both", "all": "all"}
_RULE_FIX = 'Write a rule as `left "L." -> ".L"`.'


class RulesetParser:
    def __init__(self, cursor: Cursor) -> None:
        self.cursor = cursor
        self.rules: list[RuleSyntax] = []
        self.walls: list[Node] = []
        self.spellings: list[tuple[Node, Node]] = []

    def ruleset(self, name: Node, start: int) -> RulesetSyntax:
        """Read from the colon after the name to the end of the declaration."""
        cursor = self.cursor
        cursor.expect(":", f"Write `ruleset {name.text}:`, then its rules; it has no parameters.")
        self._clause()
        while cursor.accept(",", ";", ".") or cursor.token.kind != "end":
            if cursor.token.kind != "end":
                self._clause()
        clauses = tuple(self.rules), tuple(self.walls), tuple(self.spellings)
        return RulesetSyntax(name.text, start, name.end, *clauses)

    def _word(self, ahead: int = 0) -> str:
        token = self.cursor.peek(ahead)
        return token.text.lower() if token.kind == "name" else ""

    def _accept(self, word: str) -> bool:
        return self._word() == word and self.cursor.accept("name")

    def _clause(self) -> None:
        word = self._word()
        if word not in _CLAUSES:
            raise self._no_clause()
        self.cursor.advance()
        self.cursor.accept(":")
        self._item(word)
        while self.cursor.token.kind == "," and self._starts_item(1):
            self.cursor.advance()
            self._item(word)

    def _starts_item(self, ahead: int) -> bool:
        return self.cursor.peek(ahead).kind == "string" or self._word(ahead) == "edge"

    def _no_clause(self) -> SourceError:
        word = self._word()
        fix = suggest(word, _CLAUSES) or _RULE_FIX
        if word in _WAYS or self._word(1) in ("way", "ways"):
            fix = "Write `both ways` or `all ways` after a rule, or `either` for both players."
        elif word == "edge" and self.cursor.peek().kind != "string":
            fix = 'Put `edge` beside the pattern, as in `"L" edge -> "."`.'
        elif self._starts_item(0) and self.rules:
            fix = "Put a comma between two rules for one player."
        return self.cursor.unexpected("`left`, `right`, `either`, `walls` or `read`", fix)

    def _item(self, clause: str) -> None:
        if clause in _PLAYERS:
            self.rules.append(self._rule(_PLAYERS[clause]))
        elif clause == "walls":
            self.walls.append(self._string("some cells", 'Write `walls "#"`.'))
        else:
            fix = 'Write `read "xX" as "L"`.'
            spellings = self._string("some spellings", fix)
            if not self._accept("as"):
                raise self.cursor.unexpected("`as`", fix)
            self.spellings.append((spellings, self._string("a cell", fix)))

    def _rule(self, players: tuple[int, ...]) -> RuleSyntax:
        cursor, first = self.cursor, self.cursor.token
        if self._word() in _CLAUSES or first.kind == "end":
            fix = "Leave out a player who has no rules, and write `either` for rules of both."
            raise cursor.unexpected("a rule", fix)
        at_start = self._accept("edge")
        before = self._string("a pattern", _RULE_FIX)
        edges = at_start, self._accept("edge")
        cursor.expect("->", _RULE_FIX)
        after = self._string("a replacement", f"{_RULE_FIX} Only a pattern takes `edge`.")
        ways: Ways = "one"
        if self._word() in _WAYS and self._word(1) == "ways":
            ways = _WAYS[cursor.advance(2).text.lower()]
        return RuleSyntax(players, before, after, edges, ways, cursor.node("rule", first))

    def _string(self, role: str, fix: str) -> Node:
        token = self.cursor.token
        if not self.cursor.accept("string"):
            raise self.cursor.unexpected(f"{role} in quotation marks", fix)
        return self.cursor.node("string", token, text=token.text)
