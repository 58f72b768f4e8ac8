"""What may follow a claim: hints, and a proof block."""

import re

from cgtproof.language.keywords import STEPS
from cgtproof.language.parse.parser import Parser
from cgtproof.language.parse.syntax import CitationSyntax, Hints, Node, StepKind, StepSyntax, Token

THEOREM_NAME = re.compile(r"\w[\w'.-]*")
_HINT_STARTS = ("by", "using", "proof")
_HINTS_FIX = (
    "The hints are `by play`, `by definition`, `by induction on n`, `using some_lemma`"
    " and `proof … qed`."
)
_STEPS_FIX = (
    "A step is `have CLAIM`, `obtain X in left(G) such that CLAIM` or `consider TERM`;"
    " the first two may end with `using some_lemma`."
)


class HintParser(Parser):
    def theorem_name(self) -> Node:
        """Read a name that is never part of an expression, and so may be `5.48` or `up-star`."""
        first = self.token
        parts: list[str] = []
        while not (parts and self.token.spaced):
            token = self.token
            part = token.text if token.kind == "name" else self.source.text[token.start : token.end]
            if not THEOREM_NAME.fullmatch(f"_{part}" if parts else part):
                break
            if parts and token.start == self.previous.start:
                part = ""  # `v5` is two tokens over the same text.
            if token.kind == "." and self.peek().spaced:
                break
            parts.append(part)
            self.advance()
        if not parts:
            raise self.unexpected("the theorem's name", "A theorem starts `theorem name:`.")
        return self.node("name", first, text="".join(parts))

    def hints(self) -> Hints:
        by_play = by_definition = False
        induction: list[Node] = []
        using: list[CitationSyntax] = []
        while True:
            if self.token.kind in (",", ".", ";") and self.peek().kind in _HINT_STARTS:
                self.advance()
            if self.accept_words("by", "play"):
                by_play = True
            elif self.accept_words("by", "definition") or self.accept_words("by", "definitions"):
                by_definition = True
            elif self.accept_words("by", "induction"):
                while self.accept_words("on") or (induction and self.accept("and")):
                    induction += self.names("a variable")
            elif self.token.kind == "using":
                using += self._citations()
            elif self.accept("by"):
                raise self.unexpected("`play`, `definition` or `induction on`", _HINTS_FIX)
            else:
                return Hints(by_play, by_definition, tuple(induction), tuple(using), self._proof())

    def _citations(self) -> tuple[CitationSyntax, ...]:
        if not self.accept("using"):
            return ()
        citations = [self._citation()]
        while self.peek().kind not in (*_HINT_STARTS, *STEPS, "qed") and self.accept(",", "and"):
            citations.append(self._citation())
        return tuple(citations)

    def _citation(self) -> CitationSyntax:
        if self.token.kind in ("end", "qed", *STEPS):
            raise self.unexpected("the name of a theorem", "Write `using some_lemma`.")
        name = self.theorem_name()
        return CitationSyntax(name, tuple(self._items()) if self.token.kind == "(" else ())

    # Proof blocks

    def _proof(self) -> tuple[StepSyntax, ...]:
        opener = self.token
        if not self.accept("proof"):
            return ()
        for token in self.tokens[self.index :]:
            if token.kind == "name" and token.text in STEPS:
                token.kind = token.text  # These are keywords only within a block.
        self.accept(":", ".")
        steps: list[StepSyntax] = []
        while not self.accept("qed"):
            steps += self._step(opener)
            self.accept(".", ";")
        if self.token.kind in _HINT_STARTS:
            fix = "Give the hints first, and then one `proof … qed` block."
            raise self.error(self.token, f"`{self.token.kind}` cannot follow `qed`", fix)
        return tuple(steps)

    def _step(self, opener: Token) -> list[StepSyntax]:
        first = self.token
        if first.kind == "end":
            fix = "Add `qed` after its last step."
            raise self.error(opener, "this `proof` is never closed by `qed`", fix)
        if self.accept("consider"):
            terms = [self.expression()]
            while self.accept(","):
                terms.append(self.expression())
            return [StepSyntax("consider", term, (), term) for term in terms]
        if not self.accept("have", "obtain"):
            raise self.unexpected("`have`, `obtain`, `consider` or `qed`", _STEPS_FIX)
        kind: StepKind = "have" if first.kind == "have" else "obtain"
        claim = self.expression() if kind == "have" else self._obtained(first)
        place = self.node("step", first)
        return [StepSyntax(kind, claim, self._citations(), place)]

    def _obtained(self, first: Token) -> Node:
        binders = self._binders(in_option=False)
        self.accept(",")
        if not self.accept_words("such", "that"):
            raise self.unexpected("`such that`", "Write `obtain X in left(G) such that X >= 0`.")
        return self.node("exists", first, *binders, self.expression())
