"""Times the language server's answer to an edit, and follows its memory over many edits."""

import argparse
import asyncio
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil
from lsprotocol import types
from pygls.lsp.client import LanguageClient

FAMILY = "theorem t{0}: forall n: int, n >= {0} -> n·↑ = {{0 | (n−1)·↑*}}\n"
GENERAL = "theorem t{0}: forall G: game, G > {0} -> G + G > 0\n"
FILES = {
    "no import": ("", FAMILY),
    "import foundations": ("import foundations\n", GENERAL),
    "import hot, small": ("import hot\nimport small\n", GENERAL),
}


class Editor:
    """One server, with one buffer open."""

    def __init__(self, path: Path) -> None:
        self.uri, self.version = path.as_uri(), 0
        self.client = LanguageClient("benchmark", "1")
        self.published: asyncio.Queue[types.PublishDiagnosticsParams] = asyncio.Queue()

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def receive(params: types.PublishDiagnosticsParams) -> None:
            self.published.put_nowait(params)

    async def start(self) -> None:
        await self.client.start_io(sys.executable, "-m", "cgtproof", "lsp")
        await self.client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
        item = types.TextDocumentItem(self.uri, "cgt", self.version, "")
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    async def edit(self, text: str, until: Callable[[set[object]], bool]) -> float:
        """The seconds until the diagnostics of this text have such codes."""
        self.version += 1
        document = types.VersionedTextDocumentIdentifier(self.version, self.uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        started = time.perf_counter()
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        while True:
            params = await self.published.get()
            if params.version == self.version and until({d.code for d in params.diagnostics}):
                return time.perf_counter() - started

    async def stop(self) -> None:
        await self.client.shutdown_async(None)
        self.client.exit(None)
        await self.client.stop()


def hundred(imports: str, theorem: str) -> str:
    return imports + "".join(map(theorem.format, range(1, 101)))


def resident() -> float:
    """Of the server and its workers, in MiB."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / (1 << 20)


async def latency(path: Path, name: str, edits: int) -> None:
    """The edits begin as soon as the file is open, while its theorems are being checked."""
    editor, text, times = Editor(path), hundred(*FILES[name]), []
    await editor.start()
    await editor.edit(text, bool)
    for number in range(edits):
        await asyncio.sleep(0.2)
        faulty = text.replace("theorem t50: ", f"theorem t50: oops{number} > 0 and ")
        times.append(1000 * await editor.edit(faulty, lambda codes: "error" in codes))
    await editor.stop()
    middle, late = statistics.median(times), sum(each > 200 for each in times)
    print(f"{name:20} median {middle:4.0f} ms   slowest {max(times):4.0f} ms   over 200 ms: {late}")


async def growth(path: Path, edits: int) -> None:
    """Each edit states a new theorem, and every tenth waits for its verdict."""
    editor, text, sizes = Editor(path), hundred(*FILES["no import"]), []
    await editor.start()
    for number in range(edits):
        terms = " + ".join(str(1000 * number + k) for k in range(20))
        until = bool if number % 10 else lambda codes: "checking" not in codes
        await editor.edit(f"{text}theorem new: forall n: nat, n + {terms} > n\n", until)
        sizes.append(resident())
        if len(sizes) == 200:
            middle, most = statistics.median(sizes), max(sizes)
            print(f"edits to {number + 1:<11} median {middle:4.0f} MiB  most {most:4.0f} MiB")
            sizes.clear()
    await editor.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--timed", type=int, default=50, help="edits to time, for each file")
    parser.add_argument("--edits", type=int, default=1000, help="edits over which to follow memory")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hundred.cgt")
        for name in FILES if options.timed else ():
            asyncio.run(latency(path, name, options.timed))
        asyncio.run(growth(path, options.edits))


if __name__ == "__main__":
    main()
