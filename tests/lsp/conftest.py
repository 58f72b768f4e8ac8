"""An editor, played by pytest-lsp's client, and a server in a process of its own."""

import asyncio
from contextlib import asynccontextmanager

import pytest_asyncio
from cli.running import PATIENCE, command
from lsprotocol import types
from pytest_lsp import client_capabilities, make_test_lsp_client


def units(text):
    return len(text.encode("utf-16-le")) // 2


class Document:
    """An open buffer. Places are counted here apart from the server, in UTF-16 units."""

    def __init__(self, client, uri, text):
        self.client, self.uri, self.text, self.version = client, uri, text, 1
        self.identifier = types.TextDocumentIdentifier(uri)
        item = types.TextDocumentItem(uri, "cgt", self.version, text)
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def edit(self, text):
        self.text, self.version = text, self.version + 1
        identifier = types.VersionedTextDocumentIdentifier(self.version, self.uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(
            types.DidChangeTextDocumentParams(identifier, [change])
        )

    def close(self):
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.identifier))

    async def published(self, wanted=lambda _: True):
        """The next diagnostics for this version that are as wanted."""
        async with asyncio.timeout(PATIENCE):
            while True:
                params = await self.client.published[self.uri].get()
                if params.version in (self.version, None) and wanted(params.diagnostics):
                    return sorted(params.diagnostics, key=lambda each: each.range.start)

    async def settled(self):
        return await self.published(lambda found: all(each.code != "checking" for each in found))

    def at(self, marked):
        """The position of `‸`, in the first text that is like `marked`."""
        offset = self.text.index(marked.replace("‸", "")) + marked.index("‸")
        lines = self.text[:offset].split("\n")
        return types.Position(len(lines) - 1, units(lines[-1]))

    def offset(self, position):
        lines = self.text.split("\n")
        before = lines[position.line].encode("utf-16-le")[: 2 * position.character]
        return len("\n".join([*lines[: position.line], before.decode("utf-16-le")]))

    def within(self, place):
        return self.text[self.offset(place.start) : self.offset(place.end)]

    def after(self, edit):
        start, end = self.offset(edit.range.start), self.offset(edit.range.end)
        return self.text[:start] + edit.new_text + self.text[end:]


class Queues(dict):
    def __missing__(self, uri):
        return self.setdefault(uri, asyncio.Queue())


@asynccontextmanager
async def started(folder, *options):
    client = make_test_lsp_client()
    client.published = Queues()
    # The client's own handler keeps only the latest diagnostics, and not their version.
    client.protocol.fm.features[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = lambda params: (
        client.published[params.uri].put_nowait(params)
    )
    await client.start_io(*command("lsp", "--stdio", *options), cwd=folder)
    await client.initialize_session(
        types.InitializeParams(client_capabilities("visual-studio-code"))
    )
    try:
        yield client
    finally:
        await client.shutdown_session()
        await client.stop()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def client(tmp_path_factory):
    """It has one prover, and no time limit that a test could reach."""
    folder = tmp_path_factory.mktemp("server")
    async with started(folder, "--jobs", "1", "--timeout", 10 * PATIENCE) as running:
        yield running
    assert not list(folder.iterdir()), "the server wrote a file"


@pytest_asyncio.fixture(loop_scope="module")
async def opened(client, tmp_path):
    """Opens a buffer that was never saved."""
    documents = []

    def open_(text, name="a b.cgt", uri=None):
        documents.append(Document(client, uri or (tmp_path / name).as_uri(), text))
        return documents[-1]

    yield open_
    for document in documents:
        document.close()
