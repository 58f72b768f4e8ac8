"""A file's text to its declarations. Each is parsed alone, so a fault stays within it."""

from collections.abc import Iterator
from itertools import pairwise

from cgtproof.language.errors import Source, SourceError, clip, printable, suggest
from cgtproof.language.keywords import BUILT_IN, CLAUSES, DECLARATIONS, STEPS
from cgtproof.language.parse.hints import THEOREM_NAME, HintParser
from cgtproof.language.parse.lexer import tokenize
from cgtproof.language.parse.notation import OPERAND_STARTS
from cgtproof.language.parse.rulesets import RulesetParser
from cgtproof.language.parse.syntax import (
    Declaration,
    DefSyntax,
    ImportSyntax,
    Malformed,
    Node,
    TheoremSyntax,
    Token,
)

_OTHER_KEYWORDS = {
    **dict.fromkeys(("corollary", "proposition", "claim", "conjecture", "example"), "theorem"),
    **dict.fromkeys(("thm", "fact", "exercise"), "theorem"),
    **dict.fromkeys(("definition", "define", "let"), "def"),
}
_BEFORE_AN_OPERAND = (":", "=", ":=", ",", "(", "in", "->", "<->", "and", "or", "then", "else")


def parse_file(source: Source) -> Iterator[Declaration]:
    tokens = tokenize(source.text)
    starts = [i for i in range(len(tokens)) if i == 0 or _starts_declaration(source, tokens, i)]
    for start, end in pairwise([*starts, len(tokens)]):
        yield _DeclarationParser(source, tokens[start:end]).declaration()


def parse_claim(source: Source) -> TheoremSyntax:
    parser = _DeclarationParser(source, tokenize(source.text))
    return parser.statement("claim", parser.token, parser.token, "")


def parse_expression(source: Source) -> Node:
    parser = _DeclarationParser(source, tokenize(source.text))
    node = parser.expression()
    parser.finish("the expression")
    return node


def is_theorem_name(text: str) -> bool:
    read = parse_file(Source(f"theorem {text}: 0", "")) if THEOREM_NAME.fullmatch(text) else ()
    return [(type(each), each.name) for each in read] == [(TheoremSyntax, text)]


def _starts_declaration(source: Source, tokens: list[Token], index: int) -> bool:
    token = tokens[index]
    if token.kind != "name":
        # The `lemma` of the name `key-lemma` starts nothing.
        return token.kind in DECLARATIONS and (token.spaced or tokens[index - 1].kind != "-")
    # A mistaken keyword gets an error of its own, and spares the declaration above it.
    if source.text[token.start - 1] != "\n" or index + 1 == len(tokens):
        return False
    if token.text == "let" and tokens[index - 1].kind in _BEFORE_AN_OPERAND:
        return False
    return tokens[index + 1].kind in ("name", "number") and bool(_keyword_fix(token.text))


def _keyword_fix(word: str) -> str:
    meant = _OTHER_KEYWORDS.get(word.lower())
    return f"Write `{meant}`." if meant else suggest(word, sorted(DECLARATIONS))


class _DeclarationParser(HintParser):
    declared = ""  # the name, once it is known

    def declaration(self) -> Declaration:
        first = self.token
        keyword = "theorem" if first.kind == "lemma" else first.kind
        readers = {
            "theorem": self._theorem,
            "def": self._definition,
            "import": self._import,
            "ruleset": self._ruleset,
        }
        try:
            if keyword not in readers:
                # A definition under a wrong keyword must still hide an imported one.
                keyword = "def" if self.peek(2).kind in ("=", ":=", "(") else keyword
                raise self._no_keyword()
            return readers[keyword](self.advance())
        except SourceError as error:
            return Malformed(self.declared, first.start, first.end, keyword, error)

    def _no_keyword(self) -> SourceError:
        fix = _keyword_fix(self.token.text) if self.token.kind == "name" else ""
        if fix and self.peek().kind == "name":
            self.declared = self.peek().text
        fix = fix or "Write a claim as `theorem name: claim`, and start a comment with `#`."
        return self.unexpected("`theorem`, `lemma`, `def`, `ruleset` or `import`", fix)

    def _import(self, keyword: Token) -> ImportSyntax:
        token = self.token
        if not self.accept("string", "name"):
            raise self.unexpected("a file or a library", 'Write `import "file.cgt"`.')
        self.declared = printable(token.text)
        if token.kind == "name" and self.token.kind in (".", "/", "-"):
            fix = f'Write `import "{self.quote(token, self.tokens[-1])}"`.'
            raise self.error(token, "the name of a file needs quotation marks", fix)
        self.finish("the import")
        return ImportSyntax(token.text, keyword.start, token.end, token.kind == "name")

    def _ruleset(self, keyword: Token) -> Declaration:
        return RulesetParser(self).ruleset(self._new_name("the ruleset's name"), keyword.start)

    def _new_name(self, role: str) -> Node:
        name = self.name(role)
        self.declared = name.text
        if name.text in BUILT_IN:
            message = f"`{name.text}` is built in, and cannot be redefined"
            raise self.error(name, message, "Choose another name.")
        return name

    def _definition(self, keyword: Token) -> DefSyntax:
        name = self._new_name("the definition's name")
        parameters = self._parameters() if self.token.kind == "(" else ()
        result = ""
        if self.accept(":", "->"):
            result = self.type_name("int", "number", "game", "claim").text
        if not self.accept("=", ":="):
            raise self.unexpected("`=`", f"Write `def {name.text} = …`.")
        body = self.expression()
        requires = self.expression() if self.accept_words("requires") else None
        measure = [self.expression()] if self.accept_words("decreasing") else []
        while measure and self.accept(","):
            measure.append(self.expression())
        if not requires and self.accept_words("requires"):
            requires = self.expression()
        self.finish("the definition")
        start, end = keyword.start, name.end
        return DefSyntax(name.text, start, end, parameters, result, body, requires, tuple(measure))

    def _parameters(self) -> tuple[tuple[Node, str], ...]:
        opener = self.advance()
        parameters: list[tuple[Node, str]] = []
        while self.token.kind != ")" and (not parameters or self.accept(",")):
            if self.token.kind == "number":
                fix = "Give the cases in one body: `def f(n: nat) = if n = 0 then … else …`."
                raise self.unexpected("a parameter", fix)
            names = self.names("a parameter")
            if not self.accept(":", "in"):
                fix = f"Write `{names[-1].text}: nat`, or int, number, game or list."
                raise self.error(names[-1], f"the parameter `{names[-1].text}` needs a type", fix)
            declared = self.type_name("nat", "int", "number", "game", "list").text
            parameters += [(name, declared) for name in names]
        self.close(opener)
        return tuple(parameters)

    def _theorem(self, keyword: Token) -> TheoremSyntax:
        name = self.theorem_name()
        self.declared = name.text
        title = printable(self.advance().text) if self.token.kind == "string" else ""
        fix = f'Write `theorem {name.text}: …` or `theorem {name.text} "A title": …`.'
        self.expect(":", fix + (" Bind variables with `forall`." * (self.token.kind == "(")))
        return self.statement(name.text, keyword, name, title)

    def statement(self, name: str, first: Token, last: Token | Node, title: str) -> TheoremSyntax:
        claim, hints = self.expression(), self.hints()
        self.finish("`qed`" if self.previous.kind == "qed" else "the claim")
        return TheoremSyntax(name, first.start, last.end, title, claim, hints)

    def finish(self, what: str) -> None:
        if self.peek().kind == "end":
            self.accept(".", ";")
        token = self.token
        if token.kind == "end":
            return
        if token.kind == "if":
            raise self.misplaced_if()
        error = self.unexpected("")
        if token.kind == "error":
            raise error
        message = f"`{clip(self.quote(token, self.tokens[-1]))}` is left over after {what}"
        raise self.error(token, message, error.fix or _leftover_fix(token, self.peek()))


def _leftover_fix(token: Token, after: Token) -> str:
    if after.kind == "mod" and token.kind == "(":
        return "Write a congruence as `n mod 3 = 1`."
    if token.kind in (")", "]", "}", "⟩"):
        return f"Nothing opens this `{token.kind}`: delete it, or add its partner."
    if token.kind == ",":
        return "Join claims with `and`, put `->` after a hypothesis, and write decimals as `0.5`."
    if token.kind in ("for", "forall"):
        return "Put the quantifier first: `forall n: nat, …`."
    if token.text in CLAUSES:
        return f"Only a `def` takes `{token.text}`, and only once."
    if token.kind == "qed" or token.text in STEPS:
        return "Put the steps between `proof` and `qed`."
    if token.kind == ":":
        return "Write an ordinal sum as `ordinal_sum(G, H)`."
    if token.kind in OPERAND_STARTS:
        return "Join it on with an operator such as `+`, `·` or `and`, or start a comment with `#`."
    return "Delete it, or start a comment with `#`."
