"""Text to tokens. The lexer never fails: what it cannot read becomes an `error` token."""

import re
import unicodedata

from cgtproof.language.errors import clip, printable
from cgtproof.language.keywords import BUILT_IN, DECLARATIONS, KEYWORDS
from cgtproof.language.operators import OUTCOMES
from cgtproof.language.parse import spellings, styles
from cgtproof.language.parse.syntax import Token

_SUPER_DIGITS = "⁰¹²³⁴-⁹"
_SUPER = f"{_SUPER_DIGITS}⁺⁻⁽⁾ⁿⁱʲᵏᵐ"
# These may go on a name, as in `Gᴸ`. Starting one, they would turn `2ᵗ` into `2t`.
_RAISED = "ªºʰ-ʸˠ-ˤᴬ-ᵡᵸᶛ-ᶿⱽ"
_LOWERED = re.compile("[ₐ-ₜᵢ-ᵪⱼ]")
_VULGAR = "¼-¾⅐-⅞"
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"
_WORD_PART = rf"[^\W{_SUPER}{_VULGAR}{_BLANK_LETTERS}]"
_ARGUMENT = r"\s*(?:\d|\{\s*\d+\s*\})"
_ENVIRONMENT = r"\\(?:begin|end)\{(?:equation|align|math)\*?\}"
_LONG_SYMBOLS = [s for s in spellings.SYMBOLS if len(s) > 1 and not s[1].isalpha()]

_PATTERNS = {
    "gap": rf"(?:[\s\x1a]|\#[^\n\f\x1c-\x1e]*|&(?==)|{_ENVIRONMENT})+",
    "dollar": r"\$+|\\[][()]",
    "invisible": "[\u00ad\u200b-\u200f\u2060-\u2064\ufe00-\ufe0f\ufeff]+",
    "fraction": rf"[{_VULGAR}]|[{_SUPER_DIGITS}]+/[₀-₉]+|\\[tdc]?frac{_ARGUMENT}{_ARGUMENT}",
    "number": r"\d+(?:\.\d+)?|(?<![\w).])\.\d+",
    "word": rf"(?![{_RAISED}]){_WORD_PART}(?:_\{{\w+\}}|{_WORD_PART}|\\_|[\u0300-\u036f'′’])*",
    "superscript": f"[{_SUPER}{_RAISED}]+",
    "factorial": r"(?<=[\w)])!(?=\s+[^\s\w(])",
    "string": r""""(?:[^"\\\n]|\\.)*"|["“”„«][^"“”„«»\n]*["“”»]|``[^`\n]*?''|['‘][^'‘’\n]*['’]""",
    "subscripted": r"[+-]_(?=[\d{])",
    "font": r"\\math(?:bb|cal|scr)\s*(?:\{\s*[A-Z]\s*\}|[A-Z]\b)",
    "bold": r"\\math(?:bf|sf)\s*\{\s*[A-Za-z]\s*\}",
    "wrapper": r"\\(?:text(?:rm|it|bf|sf|tt)?|math(?:rm|it|bf|sf|ord|rel|bin)|operatorname)\s*\{",
    "braced": r"\{\\(?:[uU]parrow|[dD]ownarrow|ast|star)\}|(?:(?<=arrow)|(?<=arrow\}))\{\*\}",
    "struck": r"[^\w\s]\u0338",
    "question": r"\?+(?=[^\S\n]*(?:[#\n]|\Z))",
    "symbol": "|".join(
        [r"\\[a-zA-Z]+", *map(re.escape, sorted(_LONG_SYMBOLS, key=len, reverse=True))]
    )
    + r"|\\[\s\S]|.",
}
_TOKEN = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _PATTERNS.items()))
_LOOKALIKES = str.maketrans(spellings.LOOKALIKES)
_QUESTION_FIX = "State the claim in full. To find a value or an outcome, use `cgtproof eval`."
_DOWNS = re.compile(r"(v+)(\d*)")
_WORD_MARKS = str.maketrans({"′": "'", "’": "'", "{": None, "}": None, "\\": None})


def tokenize(text: str) -> list[Token]:
    return _Lexer(text).run()


def is_free_name(text: str) -> bool:
    """Whether `text`, exactly as it stands, may name a variable or a definition."""
    read = [(token.kind, token.text) for token in tokenize(text)]
    return read == [("name", text)] and text not in BUILT_IN


class _Lexer:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens: list[Token] = []
        self.start = self.end = 0
        self.spaced = True
        self.after_command = self.in_formula = False
        # For each open brace, whether it belongs to a command such as `\text{`.
        self.braces: list[bool] = []

    def run(self) -> list[Token]:
        readers = {name: getattr(self, name) for name in _PATTERNS}
        for match in _TOKEN.finditer(self.text.translate(_LOOKALIKES)):
            self.start, self.end = match.span()
            readers[match.lastgroup or ""](match[0])
        for index, other in list(styles.clashes(self.text, self.tokens)):
            token = self.tokens[index]
            both = f"`{clip(self.text[token.start : token.end])}` and `{clip(other)}`"
            message = printable(f"{both} differ only in style, and so would be one name")
            token.kind, token.text = "error", f"{message}\nWrite them alike, or use another letter."
        return self.tokens

    def emit(self, kind: str, text: str = "") -> None:
        self.tokens.append(Token(kind, text or kind, self.start, self.end, self.spaced))
        self.spaced = self.after_command = False

    def gap(self, _: str) -> None:
        # LaTeX needs the space in `\ast n`, so there it separates nothing.
        self.spaced = self.spaced or not self.after_command

    def dollar(self, _: str) -> None:
        self.spaced, self.after_command, self.in_formula = True, False, not self.in_formula

    def invisible(self, _: str) -> None:
        """Joiners, soft hyphens and emoji selectors are not even space."""

    def fraction(self, text: str) -> None:
        if text.startswith("\\"):
            parts = [part.strip("{} \t\n") for part in re.findall(_ARGUMENT, text)]
            self.emit("fraction", "/".join(parts))
        else:
            self.emit("fraction", unicodedata.normalize("NFKC", text).replace("⁄", "/"))

    def number(self, text: str) -> None:
        self.emit("number", text)

    def word(self, text: str) -> None:
        if text in spellings.OUTCOME_LETTERS:
            self.emit("class", spellings.OUTCOME_LETTERS[text])
            return
        if _LOWERED.match(text) and not (self.tokens and self.tokens[-1].kind in ("⧾", "⧿")):
            fix = "Write a product with `·`, and a tiny with `⧾`."
            self.emit("error", f"the subscript `{clip(text)}` is not part of a name\n{fix}")
            return
        if not text.isidentifier() or not text.isascii():
            plain = unicodedata.normalize("NFKC", text.translate(_WORD_MARKS))
            text = spellings.WORDS.get(text, plain)
            if not text.replace("'", "").isidentifier():
                self.emit("error", f"`{clip(text)}` cannot be a name\nStart it with a letter.")
                return
        self.plain_word(text)

    def plain_word(self, text: str) -> None:
        lower = text.lower()
        if text in KEYWORDS:
            self.emit(text)
        elif lower in ("forall", "exists"):
            self.emit(lower)
        elif lower in DECLARATIONS:
            self.braces, self.in_formula = [], False
            self.emit(lower)
        elif downs := _DOWNS.fullmatch(text):
            self.emit("arrow", "↓" * len(downs[1]))
            if downs[2]:
                self.emit("number", downs[2])
        else:
            self.emit("name", text)

    def superscript(self, text: str) -> None:
        self.emit("^")
        self.emit("(")
        for token in tokenize(unicodedata.normalize("NFKC", text)):
            self.emit(token.kind, token.text)
        self.emit(")")

    def factorial(self, _: str) -> None:
        self.emit("error", "`!` is `not`, and never a factorial\nWrite `!=` with no space inside.")

    def string(self, text: str) -> None:
        quotes = 2 if text.startswith("`") else 1
        inside = self.text[self.start + quotes : self.end - quotes]
        self.emit("string")
        self.tokens[-1].text = re.sub(r'\\(["\\])', r"\1", inside)

    def subscripted(self, text: str) -> None:
        self.emit("⧾" if text[0] == "+" else "⧿")

    def font(self, text: str) -> None:
        letter = text.rstrip("} \t\n")[-1]
        if text.startswith(r"\mathbb"):
            self.emit("name", spellings.BLACKBOARD.get(letter, letter))
        else:
            self.emit("class" if letter in OUTCOMES else "name", letter)

    def bold(self, text: str) -> None:
        self.plain_word(text[:-1].rstrip()[-1])

    def wrapper(self, _: str) -> None:
        self.braces.append(True)

    def braced(self, text: str) -> None:
        self.symbol(text[1:-1])

    def struck(self, text: str) -> None:
        """A symbol and a combining stroke, which is how `≱` and `∉` decompose."""
        composed = unicodedata.normalize("NFC", text)
        if len(composed) == 1:
            self.symbol(composed)
        else:
            self.emit("error", f"`{text}` has no meaning here\nWrite `not` before the claim.")

    def question(self, _: str) -> None:
        self.emit("error", f"`?` has no meaning here\n{_QUESTION_FIX}")

    def symbol(self, text: str) -> None:
        if text == "{":
            self.braces.append(False)
        elif text == "}" and self.braces and self.braces.pop():
            return
        if text in spellings.SYMBOLS:
            self.emit(spellings.SYMBOLS[text])
            self.after_command = text[0] == "\\" and self.tokens[-1].kind == "*"
        elif text in spellings.ARROWS:
            self.emit("arrow", spellings.ARROWS[text])
            self.after_command = text[0] == "\\"
        elif text in spellings.WORDS:
            self.emit("name", spellings.WORDS[text])
        elif text in spellings.GAPS or (text == "~" and self.in_formula):
            self.gap(text)
        elif text not in spellings.LAYOUT:
            self.emit("error", "\n".join(_complaint(text)))


def _complaint(text: str) -> tuple[str, str]:
    """The message and the fix for text that spells no token."""
    if text[0] == "\\":
        command = printable(clip(text))
        return f"the LaTeX command `{command}` is not known", "Write the symbol itself."
    if text in "\"“”„«'‘":
        return "this string is never closed", "End it with a quotation mark on the same line."
    if text == "?":
        lost = "If a symbol was lost in saving, type it again and save the file as UTF-8."
        return "`?` has no meaning here", f"{_QUESTION_FIX} {lost}"
    if text == "\ufffd":
        return (
            f"`{text}` has no meaning here; it may be a symbol that was lost in saving",
            "Type the symbol again, and save the file as UTF-8.",
        )
    if "\udc80" <= text <= "\udcff":
        return "this symbol is not in the terminal's encoding", "Use its ASCII spelling."
    if text in "†‰ˆ":  # the second byte of ↑, ≤ and ∀, read as code page 1252
        return (
            f"`{text}` has no meaning here; it may be part of a symbol saved in the wrong encoding",
            "Type the symbol again, and save the file as UTF-8.",
        )
    if text == "`":
        return "a backtick has no meaning here", "Delete it, with the rest of any Markdown fence."
    if text in "~≈∼":
        return f"`{text}` has no meaning here", "Write `not`, `=`, `≅`, or a space."
    shown = f"`{text}` " if text.isprintable() else ""
    return f"the character {shown}(U+{ord(text):04X}) has no meaning here", "Delete or replace it."
