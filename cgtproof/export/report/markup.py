"""HTML in which every string is text, unless it was made here."""

import json
from collections.abc import Iterable
from html import escape

from cgtproof.language.errors import printable

_VOID = ("input", "link", "meta")


class Html(str):
    """Markup, which is not escaped again."""


Content = str | Iterable["Content"] | None


def tag(name: str, /, *content: Content, **attributes: str | float | bool | None) -> Html:
    """`class_` is `class`, and `aria_label` is `aria-label`. None and False are left out."""
    given = {key.rstrip("_").replace("_", "-"): value for key, value in attributes.items()}
    written = "".join(
        f" {key}" if value is True else f' {key}="{fragment(str(value))}"'
        for key, value in given.items()
        if value is not None and value is not False
    )
    closing = "" if name in _VOID else f"{fragment(content)}</{name}>"
    return Html(f"<{name}{written}>{closing}")


def fragment(content: Content) -> Html:
    if isinstance(content, Html):
        return content
    if isinstance(content, str):
        return Html(escape(printable(content)))
    return Html("".join(map(fragment, content or ())))


def preformatted(lines: Iterable[str]) -> Html:
    return tag("pre", Html("\n".join(map(fragment, lines))), tabindex=0)


def data(name: str, value: object) -> Html:
    """JSON for scripts to read. With no `<` in it, nothing can end the element early."""
    text = json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
    return tag("script", Html(text), type="application/json", id=name)
