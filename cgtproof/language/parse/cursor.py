"""A position in the tokens of one declaration."""

from cgtproof.language.errors import Source, SourceError
from cgtproof.language.keywords import DECLARATIONS, KEYWORDS
from cgtproof.language.limits import MAX_DEPTH, TOO_DEEP, TOO_DEEP_FIX
from cgtproof.language.parse.suggestions import suggestion_at
from cgtproof.language.parse.syntax import Node, Token

Place = Token | Node

_CLOSERS = {"(": ")", "[": "]", "{": "}", "⟨": "⟩", "<": ">"}


class Cursor:
    def __init__(self, source: Source, tokens: list[Token]) -> None:
        end = tokens[-1].end if tokens else 0
        self.source = source
        self.tokens = [*tokens, Token("end", "", end, end, True)]
        self.index = self.depth = 0
        self.token = self.previous = self.tokens[0]

    def descend(self) -> None:
        self.depth += 1
        if self.depth > 2 * MAX_DEPTH:
            raise self.error(self.token, TOO_DEEP, TOO_DEEP_FIX)

    def peek(self, ahead: int = 1) -> Token:
        return self.tokens[min(self.index + ahead, len(self.tokens) - 1)]

    def advance(self, count: int = 1) -> Token:
        """Move past some tokens, and return the first of them."""
        first = self.token
        self.index = min(self.index + count, len(self.tokens) - 1)
        self.previous, self.token = self.tokens[self.index - 1], self.tokens[self.index]
        return first

    def accept(self, *kinds: str) -> bool:
        found = self.token.kind in kinds
        if found:
            self.advance()
        return found

    def accept_words(self, *words: str) -> bool:
        """Move past these words, which are keywords in this place only."""
        found = all(self.peek(i).text == word for i, word in enumerate(words))
        if found:
            self.advance(len(words))
        return found

    def expect(self, kind: str, fix: str = "") -> None:
        if not self.accept(kind):
            raise self.unexpected(f"`{kind}`", fix)

    def close(self, opener: Token) -> None:
        closer = _CLOSERS[opener.kind]
        if self.accept(closer):
            return
        kinds = [token.kind for token in self.tokens]
        is_closed_later = closer != ">" and kinds.count(closer) >= kinds.count(opener.kind)
        if is_closed_later or self.token.kind == "error":
            fix = "Parts are joined by commas or operators, and an option cannot be a claim."
            raise self.unexpected(f"`{closer}`", fix)
        fix = f"Add `{closer}` before {self.describe(self.token)}."
        raise self.error(opener, f"this `{opener.kind}` is never closed", fix)

    def name(self, role: str) -> Node:
        """Read a name that is being declared."""
        token, written = self.token, self.quote(self.token)
        if token.kind == "arrow" and written.startswith("v"):
            message = f"`{written}` cannot be a name, because `v` is how to type ↓ (down)"
            raise self.error(token, message, "Choose another letter.")
        if token.kind in KEYWORDS and written.isalpha():
            raise self.error(token, f"`{written}` is a keyword", "Choose another name.")
        if token.kind == "class":
            raise self.error(token, f"`{written}` is an outcome class", "Choose another letter.")
        if not self.accept("name"):
            raise self.unexpected(role)
        return Node("name", (), token.start, token.end, token.text)

    def node(self, kind: str, first: Place, *args: Node, text: str = "") -> Node:
        """A node that runs from `first` to the token just read."""
        return Node(kind, args, first.start, self.previous.end, text)

    def quote(self, first: Place, last: Place | None = None) -> str:
        return self.source.quote(first.start, (last or first).end)

    def describe(self, token: Token) -> str:
        return "the end of the text" if token.kind == "end" else f"`{self.quote(token)}`"

    def error(
        self, first: Place, message: str, fix: str = "", last: Place | None = None
    ) -> SourceError:
        last = last or first
        suggestion = suggestion_at(self.source, last.start) if isinstance(last, Token) else None
        return suggestion or SourceError(message, self.source.span(first.start, last.end), fix)

    def unexpected(self, wanted: str, fix: str = "") -> SourceError:
        token = self.token
        if token.kind == "error":
            message, fix = token.text.split("\n", 1)
            return self.error(token, message, fix)
        if token.kind == "name" and token.text.lower() in KEYWORDS:
            fix = f"Write `{token.text.lower()}` in lower case."
        elif token.kind in DECLARATIONS:
            fix = f"`{token.kind}` is a keyword, which starts a declaration in a file."
        return self.error(token, f"expected {wanted}, but found {self.describe(token)}", fix)
