"""What is open in the editor at one moment, as plain values that another thread may read."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from lsprotocol import types
from pygls.uris import to_fs_path
from pygls.workspace import PositionCodec, Workspace

from jaxlint.frontends.server.options import EditorOptions
from jaxlint.frontends.server.positions import Lines
from jaxlint.project.store import digest
from jaxlint.settings import absolute
from jaxlint.source import UnreadableError, decode, read_bytes


class Part(NamedTuple):
    """One of the client's text documents: a whole file, or a cell of a notebook."""

    uri: str
    version: int | None
    text: str
    cell: int | None = None
    is_python: bool = True


class Document(NamedTuple):
    path: Path
    parts: tuple[Part, ...]

    @property
    def is_notebook(self) -> bool:
        return self.path.suffix == ".ipynb"

    def content(self) -> str:
        """What the file would hold if it were saved."""
        if not self.is_notebook:
            return self.parts[0].text
        cells: list[dict[str, object]] = [
            {"cell_type": "code" if part.is_python else "raw", "metadata": {}, "source": part.text}
            for part in self.parts
        ]
        return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


class Snapshot(NamedTuple):
    documents: dict[Path, Document]
    codec: PositionCodec
    options: EditorOptions

    def find(self, uri: str) -> tuple[Document, Part] | None:
        for document in self.documents.values():
            for part in document.parts:
                if part.is_python and unquote(part.uri) == unquote(uri):
                    return document, part
        return None

    def part(self, path: Path, cell: int | None) -> Part:
        """A file that is not open is read from the disk."""
        if document := self.documents.get(path):
            return next((part for part in document.parts if part.cell == cell), document.parts[0])
        return Part(path.as_uri(), None, saved_text(path) or "")

    def lines(self, part: Part) -> Lines:
        return _lines(part.text, self.codec)

    def buffers(self) -> dict[Path, bytes | str]:
        return {path: document.content() for path, document in self.documents.items()}


_lines = lru_cache(maxsize=32)(Lines)


def saved_text(path: Path) -> str | None:
    with suppress(UnreadableError):
        return decode(read_bytes(path))
    return None


def take_snapshot(workspace: Workspace, options: EditorOptions) -> Snapshot:
    documents = {document.path: document for document in _documents(workspace)}
    return Snapshot(documents, workspace.position_codec, options)


def _documents(workspace: Workspace) -> Iterator[Document]:
    root = absolute(workspace.root_path or os.curdir)
    for text in workspace.text_documents.values():
        if workspace.get_notebook_document(cell_uri=text.uri) is None:
            path = _path(text.uri, root, ".py")
            # Jupytext shows a notebook as a script, under the notebook's own name.
            path = path.with_suffix(".ipynb.py") if path.suffix == ".ipynb" else path
            yield Document(path, (Part(text.uri, text.version, text.source),))
    for notebook in workspace.notebook_documents.values():
        if parts := tuple(_cells(workspace, notebook)):
            path = _path(notebook.uri, root, ".ipynb")
            suffix = "" if path.suffix == ".ipynb" else ".ipynb"
            yield Document(path.with_name(path.name + suffix), parts)


def _cells(workspace: Workspace, notebook: types.NotebookDocument) -> Iterator[Part]:
    for number, cell in enumerate(notebook.cells, 1):
        if text := workspace.text_documents.get(unquote(cell.document)):
            is_python = cell.kind == types.NotebookCellKind.Code and text.language_id == "python"
            yield Part(text.uri, text.version, text.source, number, is_python)
        else:
            yield Part(cell.document, None, "", number, is_python=False)


@lru_cache(maxsize=1024)
def _path(uri: str, root: Path, suffix: str) -> Path:
    """A document that is no file stands in the workspace's root, where its imports resolve."""
    path = to_fs_path(uri)
    return absolute(path) if path else root / f"untitled-{digest(ascii(uri).encode())}{suffix}"
