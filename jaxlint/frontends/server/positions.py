"""Between our positions, in code points from 1, and the client's, in its own units from 0."""

import re
from collections.abc import Generator
from typing import Any

from lsprotocol import types
from pygls.protocol import LanguageServerProtocol, lsp_method
from pygls.workspace import PositionCodec, Workspace

from jaxlint.diagnostic import Position

AFTER_LINE_END = re.compile(r"(?<=\n)|(?<=\r)(?!\n)")
BYTE_ORDER_MARK = "\ufeff"


class Lines:
    """A text, broken only where both Python and the protocol break it."""

    def __init__(self, text: str, codec: PositionCodec) -> None:
        self.text = text
        self._codec = codec
        self.with_ends: list[str] = AFTER_LINE_END.split(text)
        first_end = re.search(r"\r\n|\r|\n", text)
        self.ending = first_end[0] if first_end else "\n"

    def line(self, row: int) -> str:
        return self.with_ends[row - 1].rstrip("\r\n") if 0 < row <= len(self.with_ends) else ""

    def _hidden(self, row: int) -> int:
        """Python does not count a byte-order mark, but a client that sends one does."""
        return int(row == 1 and self.text.startswith(BYTE_ORDER_MARK))

    def to_client(self, position: Position) -> types.Position:
        row, column = position.row, position.column
        before = self.line(row)[: column - 1 + self._hidden(row)]
        return types.Position(row - 1, self._codec.client_num_units(before))

    def range(self, start: Position, end: Position) -> types.Range:
        return types.Range(self.to_client(start), self.to_client(end))

    def from_client(self, position: types.Position) -> Position:
        row = position.line + 1
        return Position(row, max(self._characters_before(position) - self._hidden(row), 0) + 1)

    def _characters_before(self, position: types.Position) -> int:
        line, units = self.line(position.line + 1), 0
        for count, character in enumerate(line):
            if units >= position.character:
                return count
            units += self._codec.client_num_units(character)
        return len(line)

    def replaced(self, span: types.Range, content: str) -> str:
        start, end = (
            sum(map(len, self.with_ends[: edge.line])) + self._characters_before(edge)
            for edge in (span.start, span.end)
        )
        return self.text[:start] + content + self.text[end:]


class ExactWorkspace(Workspace):
    """pygls also breaks lines at form feeds and U+2028, and so misplaces every later edit."""

    def update_text_document(
        self,
        text_doc: types.VersionedTextDocumentIdentifier,
        change: types.TextDocumentContentChangeEvent,
    ) -> None:
        if isinstance(change, types.TextDocumentContentChangePartial):
            lines = Lines(self.get_text_document(text_doc.uri).source, self.position_codec)
            text = lines.replaced(change.range, change.text)
            change = types.TextDocumentContentChangeWholeDocument(text)
        super().update_text_document(text_doc, change)


class ExactProtocol(LanguageServerProtocol):
    @lsp_method(types.INITIALIZE)
    def lsp_initialize(
        self, params: types.InitializeParams
    ) -> Generator[Any, Any, types.InitializeResult]:
        result = yield from super().lsp_initialize(params)
        self._workspace = ExactWorkspace(
            self.workspace.root_uri,
            workspace_folders=params.workspace_folders,
            position_encoding=self.workspace.position_encoding,
        )
        return result
