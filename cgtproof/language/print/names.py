"""Names to print. A certificate may hold any text as a name, and none of it may mislead."""

import re
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache

from cgtproof.kernel.boards import interpreter
from cgtproof.kernel.terms import Term
from cgtproof.language.keywords import SPARE_CLAIMS, SPARE_FUNCTIONS
from cgtproof.language.operators import AGGREGATES
from cgtproof.language.parse.lexer import is_free_name

# No item can close its list or start a comment, so a list's text stays inside the call.
_SLOT = r"""_|\[(?:[^\[\]#"]|"[^\[\]\\"]*")*\]"""
_SPECIALISED = re.compile(rf"([\w']+)\(((?:{_SLOT})(?:, (?:{_SLOT}))*)\)")

_is_valid = lru_cache(maxsize=4096)(is_free_name)


def specialised_name(name: str, slots: Sequence[str | None]) -> str:
    """The kernel's name for a definition given lists: `take(_, [1, 3], [2])`."""
    return f"{name}({', '.join(slot or '_' for slot in slots)})"


def split_specialised(use: Term) -> tuple[str, list[str]] | None:
    """The name and the slots, `_` or a list, of a call of a specialised definition."""
    match = _SPECIALISED.fullmatch(use.name)
    if not match or not use.name.isprintable() or not _is_valid(match[1]):
        return None
    slots = re.findall(_SLOT, match[2])
    is_exact = slots.count("_") == len(use.args) < len(slots)
    return (match[1], slots) if is_exact else None


def safe_name(name: str, taken: Container[str], fallback: str = "x") -> str:
    """`name` if it is valid and not taken; otherwise one like it that is."""
    if not _is_valid(name):
        name = "_".join(re.findall("[A-Za-z0-9]+", name))[:60]
        name = name if name[:1].isalpha() else fallback + name
        name = name if _is_valid(name) else name + "_"
    while name in taken:
        name += "'"
    return name


def assign(names: Iterable[str], reserved: Iterable[str], fallback: str) -> dict[str, str]:
    """A distinct safe name for each name. Those that need no change get none."""
    taken, wanted = set(reserved), list(dict.fromkeys(names))
    chosen = {name: name for name in wanted if _is_valid(name) and name not in taken}
    taken.update(chosen)
    for name in wanted:
        if name not in chosen:
            chosen[name] = safe_name(name, taken, fallback)
            taken.add(chosen[name])
    return chosen


def ruleset_names(terms: Iterable[Term], reserved: Iterable[str]) -> dict[Term, str]:
    """A distinct safe name for each ruleset among `terms`, although two may claim the same."""
    claimed = {term: interpreter(term).rules.name for term in terms if term.op == "ruleset"}
    taken, names = set(reserved), {}
    for term in sorted(claimed, key=lambda each: not _is_valid(claimed[each])):
        names[term] = safe_name(claimed[term], taken, "rules")
        taken.add(names[term])
    return names


def spare_words(terms: Iterable[Term]) -> set[str]:
    """The words, otherwise free as names, that printing these terms needs."""
    constants = {op: word for word, op in SPARE_CLAIMS.items()}
    words = set()
    for term in terms:
        if term.op in SPARE_FUNCTIONS:
            words.add(term.op)
        elif term.op in AGGREGATES and not any(part.op == "each" for part in term.args[0].args):
            words.add(AGGREGATES[term.op])
        elif term.op in constants and not term.args:
            words.add(constants[term.op])
    return words
