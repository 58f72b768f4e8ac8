"""The files of the site: the index, a page for each theorem, and what they share."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from itertools import groupby

from cgtproof.explain import thermographs
from cgtproof.explain.boards import figures, with_named_boards
from cgtproof.explain.document import Document
from cgtproof.explain.outline import Outline
from cgtproof.explain.remarks import vacuity_lines
from cgtproof.explain.shadowing import warnings
from cgtproof.explain.terminal import plain
from cgtproof.export.report.examples import WorkedExample, WorkedExamples
from cgtproof.export.report.markup import Content, Html, data, preformatted, tag
from cgtproof.export.report.pictures import drawing, number_line
from cgtproof.export.report.proof import HtmlProof, document_of
from cgtproof.kernel.certificate import Certificate
from cgtproof.language import show
from cgtproof.language.errors import printable

INDEX, STYLE, SCRIPT = "index.html", "report.css", "report.js"
_MARK = "Written by cgtproof report"
# How each kind of file starts, so that it can be told from a user's own.
HEADERS = {
    ".html": f"<!DOCTYPE html>\n<!-- {_MARK} -->\n",
    ".css": f"/* {_MARK} */\n",
    ".js": f"// {_MARK}\n",
}
_SCRIPTS = (
    "sums.js",
    "rules.js",
    "match.js",
    "figures.js",
    "trees.js",
    "play.js",
    "values.js",
    "site.js",
)
_KEY = "Left’s moves go to the left, and Right’s to the right. ⋮ marks moves left out."


@dataclass(frozen=True)
class IndexEntry:
    """A theorem in the index. `text` is its claim, or why it has no certificate."""

    page: str
    group: str
    name: str
    status: str
    title: str = ""
    text: str = ""
    is_suspect: bool = False  # whether it gives a well-known name another meaning
    notes: tuple[str, ...] = ()
    claim: str = ""  # of a theorem with no certificate, if it could be read


Page = tuple[IndexEntry, str]  # with its HTML, which lacks only its header


def assets() -> dict[str, str]:
    """The scripts are joined, since a browser loads no modules from a file."""

    def read(name: str) -> str:
        return (files(__package__) / "assets" / name).read_text(encoding="utf-8")

    scripts = "\n".join(map(read, _SCRIPTS))
    return {STYLE: read(STYLE), SCRIPT: f'"use strict";\n{scripts}'}


def index_page(entries: Sequence[IndexEntry]) -> str:
    counts = Counter(entry.status for entry in entries)
    ordered = sorted(entries, key=lambda entry: entry.group)
    verdicts = [tag("option", f"{s} ({count:,})", value=s) for s, count in sorted(counts.items())]
    search = tag(
        "form",
        tag("input", type="search", id="search", aria_label="Search", placeholder="Search"),
        tag("select", tag("option", "any verdict", value=""), verdicts, aria_label="Verdict"),
        tag("output", id="found"),
        role="search",
    )
    groups = [
        tag("section", tag("h2", group), tag("ul", map(_listed, some)))
        for group, some in groupby(ordered, lambda entry: entry.group)
    ]
    return _page("Theorems", tag("main", tag("h1", "Theorems"), search, groups, id="index"))


def _listed(entry: IndexEntry) -> Html:
    warning = tag("p", "Warning: it gives a well-known name another meaning.", class_="warning")
    return tag(
        "li",
        _badge(entry.status),
        tag(
            "div",
            tag("a", entry.name, href=entry.page),
            entry.title and [" ", tag("span", entry.title, class_="title")],
            warning if entry.is_suspect else None,
            entry.claim and tag("p", entry.claim, class_="math"),
            tag("p", entry.text.partition("\n")[0], class_="aside" if entry.claim else "math"),
            [tag("p", note, class_="notice") for note in entry.notes],
        ),
        data_status=entry.status,
    )


def failure_page(entry: IndexEntry) -> Page:
    """For a theorem with no accepted certificate, of which nothing else is shown."""
    reason = preformatted(entry.text.split("\n"))
    claim = tag(
        "section", tag("p", entry.claim, class_="math claim"), class_=f"statement {entry.status}"
    )
    main = tag("main", _heading(entry), claim if entry.claim else None, reason)
    return entry, _page(entry.name, main, entry.group)


def theorem_page(
    certificate: Certificate,
    entry: IndexEntry,
    command: Callable[[str], str],
    room: int,
    lemmas: Mapping[str, str],
) -> Page:
    """The certificate must have been verified. `command` makes a line for a shell from a verb.

    `lemmas` has the page of each theorem beside this one.
    """
    c, outline, doubts = certificate, Outline(certificate), warnings(certificate)
    document = document_of(c, outline)
    claim = next(plain(block.text) for block in document.blocks if block.kind == "statement")
    entry = replace(entry, name=c.name, status=c.verdict, title=c.title, text=claim)
    entry = replace(entry, is_suspect=bool(doubts), notes=tuple(vacuity_lines(c)))
    examples = WorkedExamples(c, outline, room)
    main = tag(
        "main",
        _heading(entry),
        [tag("p", f"Warning: {doubt}.", class_="warning") for doubt in doubts],
        _statement(c, document, claim),
        tag("a", "Skip the proof, and play", href="#play", class_="skip"),
        tag(
            "div", _proof(document, command("show"), lemmas), _examples(examples), class_="columns"
        ),
        data("exhibits", {**examples.as_json(), "command": printable(command("play"))}),
    )
    return entry, _page(c.name, main, entry.group)


def _heading(entry: IndexEntry) -> Html:
    title = entry.title and tag("p", entry.title, class_="title")
    return tag("header", tag("h1", entry.name), _badge(entry.status), title)


def _statement(certificate: Certificate, document: Document, claim: str) -> Html:
    lines = [plain(block.text) for block in document.blocks if block.kind == "source"]
    boards = figures(with_named_boards(certificate.statement, certificate.definitions))
    source = tag("details", tag("summary", "Definitions"), preformatted(lines), open=len(lines) < 3)
    return tag(
        "section",
        tag("div", tag("p", claim, class_="math claim"), source if lines else None),
        drawing(boards) if boards else None,
        [
            tag(
                "figure",
                Html(thermographs.svg(graph)),
                tag("figcaption", show(game), class_="math"),
            )
            for game, graph in document.thermographs
        ],
        class_=f"statement {certificate.verdict}",
        aria_label="Statement",
    )


def _proof(document: Document, command: str, lemmas: Mapping[str, str]) -> Html:
    proof = HtmlProof(document, lemmas)
    switch = tag("label", tag("input", type="checkbox", id="bookkeeping"), " Bookkeeping")
    heading = tag("h2", "Proof" if document.verdict == "proved" else "Refutation")
    rest = [
        tag("p", f"Not shown: {document.omitted}. To read everything, run:"),
        preformatted([f"{command} --depth all"]),
    ]
    return tag(
        "section",
        tag("header", heading, switch if proof.has_bookkeeping() else None),
        proof.html(),
        tag("div", rest, class_="notice") if document.omitted else None,
        id="proof",
    )


def _examples(examples: WorkedExamples) -> Html:
    """The script fills these in."""
    key = tag("p", _KEY, class_="aside")
    return tag(
        "div",
        _section("play", "Play", tag("noscript", "Playing needs JavaScript."), hidden=False),
        _section("strategy", "The strategy from here", key),
        _section("stops", "Stops", map(_stops, examples.each)),
        _section("trees", "Game trees", key),
        class_="exhibits",
    )


def _section(name: str, heading: str, *content: Content, hidden: bool = True) -> Html:
    return tag("section", tag("h2", heading), content, id=name, hidden=hidden)


def _stops(example: WorkedExample) -> Html:
    lines = [
        tag("figure", tag("figcaption", show(game), class_="math"), number_line(left, right))
        for game, left, right in example.stops
    ]
    return tag("div", lines, class_="gallery", hidden=True)


def _badge(status: str) -> Html:
    return tag("span", status, class_=f"badge {status}")


def _page(title: str, main: Html, group: str | None = None) -> str:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"{title} · cgtproof"),
        tag("link", rel="stylesheet", href=STYLE),
        tag("script", src=SCRIPT),
    )
    body = tag("body", tag("nav", _navigation(group), aria_label="Site"), main)
    return f"{tag('html', head, body, lang='en')}\n"


def _navigation(group: str | None) -> Iterator[Html]:
    if group is None:
        yield tag("span", "cgtproof")
    else:
        yield tag("span", tag("a", "Theorems", href=INDEX), group and f" / {group}")
    yield tag("button", "Dark", id="theme", type="button", aria_pressed="false")
