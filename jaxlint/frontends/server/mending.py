"""Fixes as edits to the client's documents."""

import json
from difflib import SequenceMatcher

from lsprotocol import types

from jaxlint.diagnostic import Diagnostic, Fix, Position
from jaxlint.driver.fixing import fix_text
from jaxlint.frontends.server.documents import Document, Snapshot
from jaxlint.frontends.server.positions import Lines
from jaxlint.settings import Settings

Changes = dict[str, list[types.TextEdit]]


def one_fix(found: Diagnostic, fix: Fix, snapshot: Snapshot) -> Changes:
    part = snapshot.part(found.filename, found.cell)
    lines = snapshot.lines(part)
    edits = [types.TextEdit(lines.range(e.location, e.end_location), e.content) for e in fix.edits]
    return {part.uri: edits}


def safe_fixes(document: Document, settings: Settings, snapshot: Snapshot) -> Changes:
    """What `--fix` would do to the document."""
    fixed = fix_text(document.path, document.content(), settings, snapshot.buffers())
    texts = [fixed]
    if document.is_notebook:
        texts = ["".join(cell["source"]) for cell in json.loads(fixed)["cells"]]
    return {
        part.uri: _differences(snapshot.lines(part), Lines(text, snapshot.codec))
        for part, text in zip(document.parts, texts, strict=True)
        if text != part.text
    }


def _differences(old: Lines, new: Lines) -> list[types.TextEdit]:
    """Only the lines that change are replaced, so that the cursor and the folds stay."""

    def before(index: int) -> Position:
        last = len(old.with_ends)
        return Position(index + 1, 1) if index < last else Position(last, len(old.line(last)) + 1)

    blocks = SequenceMatcher(None, old.with_ends, new.with_ends).get_opcodes()
    edits = []
    for kind, start, stop, first, last in blocks:
        if kind != "equal":
            # Our positions lie behind a byte-order mark, which therefore stays where it is.
            content = "".join(new.with_ends[first:last]).removeprefix("" if first else "\ufeff")
            edits.append(types.TextEdit(old.range(before(start), before(stop)), content))
    return edits
