"""The names and symbols that may be typed at an offset."""

import re
from collections.abc import Iterator

from lsprotocol.types import CompletionItem, CompletionItemKind, TextEdit

from cgtproof.language import keywords
from cgtproof.language.modules import DEF, THEOREM, Module, libraries
from cgtproof.language.parse import spellings
from cgtproof.language.parse.lexer import tokenize
from cgtproof.lsp.navigation import extents, symbol_at
from cgtproof.lsp.positions import Positions

_PHRASES = (
    *("by play", "by definition", "by induction on", "for goals with", "such that"),
    *("suppose", "cases", "case", "hence", "obtain least"),
)
_WORDS = {*keywords.DECLARATIONS, *keywords.KEYWORDS, *keywords.STEPS, *keywords.CLAUSES, *_PHRASES}
_FUNCTIONS = {*keywords.BUILT_IN, *keywords.SPARE_FUNCTIONS, *keywords.AGGREGATE_NAMES}
_CITATION = r"[\w'.-]+(?:\((?:[^()]|\([^()]*\))*\))?"
_IN_CITATIONS = re.compile(rf"\busing\s+(?:{_CITATION}(?:\s*,|\s+and\b)\s*)*([\w'.-]*)\Z")


def _latex_symbols() -> Iterator[tuple[str, str]]:
    """Each LaTeX command that the lexer reads, with the first symbol that means the same."""
    for table in (spellings.SYMBOLS, spellings.ARROWS, spellings.WORDS):
        for command, meaning in table.items():
            alike = [*[each for each in table if table[each] == meaning], meaning]
            symbol = next((each for each in alike if not each.isascii()), "")
            if symbol and re.fullmatch(r"\\[a-zA-Z]+", command):
                yield command, symbol


SYMBOLS = {
    **dict(_latex_symbols()),
    **{r"\up": "↑", r"\down": "↓", r"\Up": "⇑", r"\Down": "⇓", r"\star": "∗", r"\half": "½"},
    **{r"\fuzzy": "∥", r"\nat": "ℕ", r"\int": "ℤ", r"\L": "𝓛", r"\R": "𝓡", r"\N": "𝓝", r"\P": "𝓟"},
}


def completions(module: Module, offset: int, positions: Positions) -> list[CompletionItem]:
    text, symbol = module.source.text, symbol_at(module, offset)
    line = text[text.rfind("\n", 0, offset) + 1 : offset]
    start = symbol.syntax.start if symbol else offset

    def item(label: str, kind: CompletionItemKind, typed: str, new: str = "") -> CompletionItem:
        edit = TextEdit(positions.range(offset - len(typed), offset), new or label)
        return CompletionItem(label, kind=kind, detail=new or None, text_edit=edit)

    if command := re.search(r"\\[a-zA-Z]*$", line):
        offered = sorted(each for each in SYMBOLS if each.startswith(command[0]))
        return [item(c, CompletionItemKind.Operator, command[0], SYMBOLS[c]) for c in offered]
    if library := re.search(r"\bimport\s+(\w*)$", line):
        return [item(name, CompletionItemKind.Module, library[1]) for name in libraries()]
    if cited := _IN_CITATIONS.search(text, start, offset):
        lemmas = set(module.names(THEOREM)) - {symbol and symbol.name}
        return [item(name, CompletionItemKind.Reference, cited[1]) for name in sorted(lemmas)]
    # A declaration that is being typed seldom parses, so its variables are found by its tokens.
    typed = re.split(r"[^\w']", line)[-1]
    tokens = tokenize(text[start : max(offset, dict(extents(module))[symbol])] if symbol else "")
    others = [t for t in tokens[2:] if t.kind == "name" and start + t.end != offset]
    kinds = {
        **dict.fromkeys((token.text for token in others), CompletionItemKind.Variable),
        **dict.fromkeys((*_WORDS, *keywords.TYPE_NAMES.values()), CompletionItemKind.Keyword),
        **dict.fromkeys((*_FUNCTIONS, *module.names(DEF)), CompletionItemKind.Function),
    }
    return [item(name, kinds[name], typed) for name in sorted(kinds)]
