"""Applying edits to a file's content, so that every other byte stays."""

import io
import re
import tokenize
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path

from jaxlint.diagnostic import Diagnostic, Edit, Position
from jaxlint.source import UnreadableError, decode
from jaxlint.syntax import notebooks

LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
LINE_END = re.compile(r"\r\n?|\n")
IMPORT = re.compile(r"\s*(import|from) .*\s+", re.ASCII)
BOM = "\ufeff"


class Lines:
    """Text with its own line ends, addressed as findings address it."""

    def __init__(self, text: str) -> None:
        self.text = text
        start = int(text.startswith(BOM))
        self._starts = list(accumulate(map(len, LINE.findall(text, start)), initial=start))

    def offset(self, position: Position) -> int:
        return self._starts[position.row - 1] + position.column - 1

    def with_line_ends(self, content: str, start: Position, end: Position) -> str:
        """`content` with the line ends of the span that it replaces, then with that of its row."""
        ends = LINE_END.findall(self.text, self.offset(start), self.offset(end))
        nearest = LINE_END.search(self.text, self.offset(end)) or LINE_END.search(self.text)
        ends.reverse()
        return re.sub(
            "\n", lambda _: ends.pop() if ends else nearest[0] if nearest else "\n", content
        )

    def edited(self, edits: Iterable[Edit]) -> str:
        pieces, copied = [], 0
        for edit in sorted(edits, key=_order):
            pieces += [self.text[copied : self.offset(edit.location)], edit.content]
            copied = self.offset(edit.end_location)
        return "".join([*pieces, self.text[copied:]])


def _order(edit: Edit) -> tuple[Position, Position, bool]:
    return edit.location, edit.end_location, not _adds_import(edit)


def _adds_import(edit: Edit) -> bool:
    return edit.location == edit.end_location and bool(IMPORT.fullmatch(edit.content))


def compatible(findings: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Findings whose fixes can be applied together. The others wait for the next round."""
    chosen: list[Diagnostic] = []
    taken: dict[int | None, list[Edit]] = {}
    fixes = set()
    for found in findings:
        own = [edit for edit in found.fix.edits if not _adds_import(edit)] if found.fix else []
        others = taken.setdefault(found.cell, [])
        if (found.cell, *own) in fixes or not any(_touch(a, b) for a in own for b in others):
            chosen.append(found)
            fixes.add((found.cell, *own))
            others += own
    return chosen


def _touch(first: Edit, second: Edit) -> bool:
    return first.location <= second.end_location and second.location <= first.end_location


def apply(path: Path, content: bytes | str, findings: list[Diagnostic]) -> bytes | str:
    """The content with these `compatible` fixes. May raise `UnreadableError`."""
    edits: dict[int | None, dict[Edit, None]] = {}
    for found in findings:
        edits.setdefault(found.cell, {}).update(dict.fromkeys(found.fix.edits if found.fix else ()))
    text = decode(content) if isinstance(content, bytes) else content
    if notebooks.is_notebook(path, text):
        notebook = notebooks.read(text)
        sources = {cell: Lines(notebook.source(cell)).edited(edits[cell]) for cell in edits if cell}
        if isinstance(content, bytes):
            return notebooks.with_sources(content, sources)
        return notebooks.with_sources(content.encode(), sources).decode()
    new = Lines(text).edited(edits.get(None, ()))
    if isinstance(content, str):
        return new
    encoding, _ = tokenize.detect_encoding(io.BytesIO(content).readline)
    try:
        if text.encode(encoding) == content:
            return new.encode(encoding)
    except UnicodeError:
        pass
    raise UnreadableError(f"writing it as {encoding} would change other text")
