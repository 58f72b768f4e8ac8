"""What may follow a claim: hints, and a proof block."""

import re
from itertools import pairwise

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
    "A step is `have CLAIM`, `obtain X in left(G) such that CLAIM`, `consider TERM`,"
    " `suppose CLAIM … hence CLAIM` or `cases case CLAIM … case CLAIM … hence CLAIM`."
)
# These are keywords only where a step starts, so they remain free as names.
_BLOCK_WORDS = ("suppose", "cases", "case", "hence")
_STEP_ENDS = ("name", "number", "fraction", "arrow", "class", "string", ")", "]", "}", ">", "*")
_AFTER_A_STEP = ("proof", ".", ";", ":", "true", "false", *_BLOCK_WORDS, *_STEP_ENDS)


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
        serves: list[Node] = []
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
            elif self.accept_words("for", "goals", "with"):
                while not serves or self.accept(","):
                    serves.append(self.theorem_name())
            elif self.token.kind == "using":
                using += self._citations()
            elif self.accept("by"):
                raise self.unexpected("`play`, `definition` or `induction on`", _HINTS_FIX)
            else:
                named = tuple(induction), tuple(using)
                return Hints(by_play, by_definition, *named, self._proof(), tuple(serves))

    def _citations(self) -> tuple[CitationSyntax, ...]:
        if not self.accept("using"):
            return ()
        citations = [self._citation()]
        while self.peek().kind not in (*_HINT_STARTS, *STEPS, *_BLOCK_WORDS, "qed") and self.accept(
            ",", "and"
        ):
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
        for before, token in pairwise(self.tokens[self.index - 1 :]):
            if token.kind == "name" and (token.text in STEPS or self._opens_block(before, token)):
                token.kind = token.text  # These are keywords only within a block.
        self.accept(":", ".")
        steps = self._steps(opener)
        if not self.accept("qed"):
            needs = "`cases`" if self.token.kind == "case" else "`suppose` or `cases`"
            message = f"this `{self.token.kind}` has no {needs} before it"
            raise self.error(self.token, message, _STEPS_FIX)
        if self.token.kind in _HINT_STARTS:
            fix = "Give the hints first, and then one `proof … qed` block."
            raise self.error(self.token, f"`{self.token.kind}` cannot follow `qed`", fix)
        return tuple(steps)

    def _opens_block(self, before: Token, token: Token) -> bool:
        is_first = "\n" in self.source.text[before.end : token.start]
        is_apart = is_first or before.kind in ("proof", ".", ";", ":", "cases")
        return token.text in _BLOCK_WORDS and is_apart and before.kind in _AFTER_A_STEP

    def _steps(self, opener: Token) -> list[StepSyntax]:
        steps: list[StepSyntax] = []
        while self.token.kind not in ("qed", "hence", "case"):
            is_block = self.token.kind in ("suppose", "cases")
            steps += self._branches(opener) if is_block else self._step(opener)
            self.accept(".", ";")
        return steps

    def _branches(self, opener: Token) -> list[StepSyntax]:
        """Each branch ends in the same `hence`; at `qed`, that is the theorem's conclusion."""
        first = self.token
        kind: StepKind = "case" if self.accept("cases") else "suppose"
        self.accept(":")
        if self.token.kind != kind:
            raise self.unexpected("`case`", "Start each case on a line of its own: `case G >= 0`.")
        branches: list[list[StepSyntax]] = []
        while (kind == "case" or not branches) and self.accept(kind):
            start, claim = self.previous, self.expression()
            supposed = StepSyntax(kind, claim, (), self.node("step", start))
            self.accept(":", ".", ";")
            branches.append([supposed, *self._steps(opener)])
        last, whole = self.token, Node("step", (), first.start, first.end)
        if self.accept("hence"):
            conclusion = self.expression()
            place = self.node("step", last)
            ending = StepSyntax("hence", conclusion, self._citations(), place)
        else:
            ending = StepSyntax("hence", None, (), whole)
        steps = [step for branch in branches for step in (*branch, ending)]
        return [*steps, *[StepSyntax("have", ending.term, (), whole)] * (kind == "case")]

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
        is_least = kind == "obtain" and self.peek().kind == "name" and self.accept_words("least")
        claim = self.expression() if kind == "have" else self._obtained(first)
        place = self.node("step", first)
        return [StepSyntax(kind, claim, self._citations(), place, bool(is_least))]

    def _obtained(self, first: Token) -> Node:
        binders = self._binders(in_option=False)
        self.accept(",")
        if not self.accept_words("such", "that"):
            raise self.unexpected("`such that`", "Write `obtain X in left(G) such that X >= 0`.")
        return self.node("exists", first, *binders, self.expression())
