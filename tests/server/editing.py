"""A user's side of the protocol. The server's answers are awaited, never slept for."""

import asyncio
import re
import sys
import textwrap
from contextlib import asynccontextmanager
from typing import get_args

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.protocol import default_converter

COMMAND = [sys.executable, "-m", "jaxlint", "server"]
PATIENCE_SECONDS = 120
in_session = pytest.mark.asyncio(loop_scope="session")


def make_client():
    # lsprotocol would take a code action that has a command for a bare command.
    converter = default_converter()
    converter.register_structure_hook_func(
        lambda kind: set(get_args(kind)) == {types.Command, types.CodeAction},
        lambda item, _: converter.structure(item, types.CodeAction),
    )
    client = pytest_lsp.LanguageClient(converter_factory=lambda: converter)
    client.publications, client.arrival = [], asyncio.Event()

    @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    def published(params):
        client.publications.append(params)
        client.diagnostics[params.uri] = params
        client.arrival.set()

    @client.feature(types.WINDOW_SHOW_MESSAGE)
    def shown(params):
        client.messages.append(params.message)
        client.arrival.set()

    return client


@asynccontextmanager
async def started(root, encoding=None, options=None):
    client = await pytest_lsp.ClientServerConfig(COMMAND, make_client).start()
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    capabilities.general.position_encodings = encoding and [encoding]
    capabilities.notebook_document = types.NotebookDocumentClientCapabilities(
        types.NotebookDocumentSyncClientCapabilities()
    )
    client.offered = await client.initialize_session(
        types.InitializeParams(capabilities, root_uri=root.as_uri(), initialization_options=options)
    )
    try:
        yield client
    finally:
        await client.shutdown_session()
        await client.stop()


def span(row, column, end_row=None, end_column=None):
    """Rows count from 1, as in the tests' programs, and columns from 0."""
    end = types.Position((end_row or row) - 1, column if end_column is None else end_column)
    return types.Range(types.Position(row - 1, column), end)


def applied(text, edits):
    """The text after the edits, as a client that counts in UTF-16 makes it."""
    data = text.encode("utf-16-le")
    lines = [line.encode("utf-16-le") for line in re.split(r"(?<=\n)", text)]

    def offset(position):
        return sum(map(len, lines[: position.line])) + 2 * position.character

    for edit in sorted(edits, key=lambda edit: offset(edit.range.start))[::-1]:
        start, end = offset(edit.range.start), offset(edit.range.end)
        data = data[:start] + edit.new_text.encode("utf-16-le") + data[end:]
    return data.decode("utf-16-le")


class Editor:
    """A document goes by its file's name, or by a URI."""

    def __init__(self, client, root):
        self.client, self.root = client, root
        self.texts, self._versions, self._notebooks = {}, {}, {}
        client.messages.clear()
        client.publications.clear()

    def uri(self, name):
        return name if ":" in name else (self.root / name).as_uri()

    def _item(self, name, text, language="python"):
        self.texts[name] = text
        self._versions[name] = self._versions.get(name, 0) + 1
        return types.TextDocumentItem(self.uri(name), language, self._versions[name], text)

    def _next_version(self, name):
        self._versions[name] += 1
        return types.VersionedTextDocumentIdentifier(self._versions[name], self.uri(name))

    def open(self, name, text=None):
        text = (self.root / name).read_text("utf-8") if text is None else textwrap.dedent(text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(self._item(name, text)))

    def close(self, name):
        del self.texts[name]
        document = types.TextDocumentIdentifier(self.uri(name))
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(document))

    def replace(self, name, text):
        self.texts[name] = text
        self._change(name, types.TextDocumentContentChangeWholeDocument(text))

    def type(self, name, where, text):
        self.texts[name] = applied(self.texts[name], [types.TextEdit(where, text)])
        self._change(name, types.TextDocumentContentChangePartial(where, text))

    def _change(self, name, change):
        document = self._next_version(name)
        if notebook := next((n for n, cells in self._notebooks.items() if name in cells), None):
            content = types.NotebookDocumentCellContentChanges(document, [change])
            self._change_cells(notebook, text_content=[content])
        else:
            params = types.DidChangeTextDocumentParams(document, [change])
            self.client.text_document_did_change(params)

    def open_notebook(self, name, *sources):
        """Returns the cells' names. A source that starts with `# ` is Markdown."""
        uri = self.uri(name).replace("file:", "vscode-notebook-cell:")
        names = self._notebooks[name] = [f"{uri}#c{n}%3D" for n in range(len(sources))]
        items, cells = [], []
        for cell, source in zip(names, sources, strict=True):
            is_prose = source.startswith("# ")
            items.append(self._item(cell, source, "markdown" if is_prose else "python"))
            cells.append(types.NotebookCell(types.NotebookCellKind(1 if is_prose else 2), cell))
        notebook = types.NotebookDocument(self.uri(name), "jupyter-notebook", 1, cells)
        self.client.notebook_document_did_open(types.DidOpenNotebookDocumentParams(notebook, items))
        return list(names)

    def delete_cell(self, name, index):
        cell = self._notebooks[name].pop(index)
        del self.texts[cell]
        structure = types.NotebookDocumentCellChangeStructure(
            types.NotebookCellArrayChange(index, 1), did_close=[types.TextDocumentIdentifier(cell)]
        )
        self._change_cells(name, structure=structure)

    def _change_cells(self, name, **changes):
        self.client.notebook_document_did_change(
            types.DidChangeNotebookDocumentParams(
                types.VersionedNotebookDocumentIdentifier(2, self.uri(name)),
                types.NotebookDocumentChangeEvent(
                    cells=types.NotebookDocumentCellChanges(**changes)
                ),
            )
        )

    def configure(self, **settings):
        params = types.DidChangeConfigurationParams({"jaxlint": settings})
        self.client.workspace_did_change_configuration(params)

    def leave(self):
        for name, cells in self._notebooks.items():
            self.client.notebook_document_did_close(
                types.DidCloseNotebookDocumentParams(
                    types.NotebookDocumentIdentifier(self.uri(name)),
                    [types.TextDocumentIdentifier(cell) for cell in cells],
                )
            )
        for name in set(self.texts).difference(*self._notebooks.values()):
            self.close(name)
        self.configure()

    async def until(self, holds, failure):
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not holds():
                    self.client.arrival.clear()
                    await self.client.arrival.wait()
        except TimeoutError:
            pytest.fail(failure())

    def _current(self, name):
        latest = self.client.diagnostics.get(self.uri(name))
        version = self._versions[name] if name in self.texts else None
        return list(latest.diagnostics) if latest and latest.version == version else None

    async def diagnostics(self, name):
        """Those for the document's present version."""
        await self.until(lambda: self._current(name) is not None, lambda: f"no answer for {name}")
        return self._current(name)

    async def shows(self, name, *expected):
        """Wait until the document's findings are these, each given as `row code`."""

        def seen():
            found = self._current(name)
            return found and [f"{item.range.start.line + 1} {item.code}" for item in found]

        await self.until(lambda: seen() == list(expected), lambda: f"{name} shows {seen()}")
        return self._current(name)

    def cursor(self, name, marked):
        """Where the `|` is in `marked`, a piece of the document."""
        text = self.texts[name]
        before = text[: text.index(marked.replace("|", "")) + marked.index("|")]
        column = len(before.rpartition("\n")[2].encode("utf-16-le")) // 2
        document = types.TextDocumentIdentifier(self.uri(name))
        return types.TextDocumentPositionParams(
            document, types.Position(before.count("\n"), column)
        )

    async def hover(self, name, marked):
        cursor = self.cursor(name, marked)
        params = types.HoverParams(cursor.text_document, cursor.position)
        answer = await self.client.text_document_hover_async(params)
        return answer and answer.contents.value

    async def actions(self, name, marked, *only):
        cursor = self.cursor(name, marked)
        params = types.CodeActionParams(
            cursor.text_document,
            types.Range(cursor.position, cursor.position),
            types.CodeActionContext([], only=only or None),
        )
        return await self.client.text_document_code_action_async(params)

    async def act(self, name, marked, title, *only):
        """Choose the one action with this in its title."""
        [action] = [a for a in await self.actions(name, marked, *only) if title in a.title]
        for each, text in self.texts.items():
            if edits := action.edit.changes.get(self.uri(each)):
                self.replace(each, applied(text, edits))
        return action

    async def verify(self, *arguments):
        params = types.ExecuteCommandParams("jaxlint.verify", arguments=arguments)
        return await self.client.workspace_execute_command_async(params)
