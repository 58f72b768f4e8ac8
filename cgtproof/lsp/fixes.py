"""The edits that an error's fix spells out. A fix that only gives an example has none."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cgtproof.language.errors import Source, SourceError

_CODE = "`([^`…]+)`"
# The fixes whose every group may take the place of all the faulty text.
_REPLACEMENTS = (
    r"Write `(theorem|def|or)`\.$",
    rf"Write {_CODE} in lower case\.",
    r"Write `(<=)` for ≤",
    rf"Write (?:the nimber|a tiny|a miny) as {_CODE}\.",
    rf"Write {_CODE} for (?:the|a) \w+, or {_CODE} for (?:the|a) \w+",
    r"For the library, write `(import \w+)`\.",
)
_UNKNOWN_NAME = re.compile(
    r"(?:^|binds or defines |theorem named |no library |but found )`([\w'.-]+)`(?: is not def|;|$)"
)


class Edit(NamedTuple):
    title: str
    start: int
    end: int
    text: str


def edits_for(error: SourceError, source: Source) -> Iterator[Edit]:
    span, message, fix = error.span, error.message, error.fix
    start = source.offset(span.line, span.column)
    faulty = source.text[start : start + span.length]
    if lacking := re.search(r"this file lacks `(import \w+)`$", message):
        yield Edit(f"Add `{lacking[1]}`", 0, 0, f"{lacking[1]}\n")
    elif name := _UNKNOWN_NAME.search(message):
        meant, found = _meant(name[1], fix), re.search(rf"(?<!\w){re.escape(name[1])}", faulty)
        if meant and found:
            yield _replacement(start + found.start(), start + found.end(), meant)
            return
    # A span stops at the end of its line, and so may hold only a part of what is to be replaced.
    if faulty and _is_whole(faulty, message):
        for text in _replacements(message, fix):
            yield _replacement(start, start + len(faulty), text)


def _meant(name: str, fix: str) -> str:
    """What to write for an unknown name. `LS(G)` gives `LS`; a schema such as `*n`, nothing."""
    near = re.match(r"Did you mean `([\w'.·-]+)(?:\(G\))?`\?", fix)
    found = near or re.search(rf"`([↑↓*])` for `{re.escape(name)}`", fix)
    return found[1] if found else ""


def _is_whole(faulty: str, message: str) -> bool:
    quoted = re.match(r"`([^`]+)` can be read|an operator is missing .* and `([^`]+)`", message)
    return not quoted or " ".join(faulty.split()).endswith(quoted[1] or quoted[2])


def _replacements(message: str, fix: str) -> tuple[str, ...]:
    patterns = list(_REPLACEMENTS)
    if message.startswith("cannot find the file"):
        patterns.append(rf"Write {_CODE}\.$")
    if message.endswith("can be read in two ways"):
        patterns.append(rf"Write {_CODE}[^`]*, or {_CODE}[^`]*$")
    # An import also fails with the fix for a fault in the file that it names.
    matches = () if message.startswith("the import on") else (re.match(p, fix) for p in patterns)
    return next((match.groups() for match in matches if match), ())


def _replacement(start: int, end: int, text: str) -> Edit:
    return Edit(f"Write `{text}`", start, end, text)
