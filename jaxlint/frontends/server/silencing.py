"""Edits that add a suppression comment. The form is our own, which ruff's `--fix` leaves alone."""

from pathlib import Path

from lsprotocol import types

from jaxlint.diagnostic import Position
from jaxlint.frontends.server.marks import Mark
from jaxlint.frontends.server.positions import Lines
from jaxlint.source import Source, normalised
from jaxlint.syntax import magics
from jaxlint.syntax.suppressions import OWN, suppressions

MAX_ROWS_TRIED = 60


def for_statement(mark: Mark, lines: Lines) -> types.TextEdit | None:
    """On the statement's first line that can take a comment: none within a string can."""
    first = mark.place.location.row
    for row in range(first, min(first + MAX_ROWS_TRIED, len(lines.with_ends) + 1)):
        if not lines.line(row).endswith("\\"):
            edit = _on_line(lines, row, mark.found.name)
            if _is_silenced(mark, lines.replaced(edit.range, edit.new_text)):
                return edit
    return None


def _on_line(lines: Lines, row: int, name: str) -> types.TextEdit:
    line = lines.line(row).removeprefix("\ufeff")
    for comment in OWN.finditer(line):
        if comment["rules"] and not comment["file"] and line.endswith(comment[0]):
            end = Position(row, comment.end("rules") + 1)
            return types.TextEdit(lines.range(end, end), f", {name}")
    blanks = lines.range(Position(row, len(line.rstrip()) + 1), Position(row, len(line) + 1))
    return types.TextEdit(blanks, f"  # jaxlint: ignore[{name}]")


def _is_silenced(mark: Mark, text: str) -> bool:
    code = text if mark.place.cell is None else magics.mask(normalised(text))[0]
    return any(
        mark.found.code in found.codes and mark.place.location.row in found.rows
        for found in suppressions(Source(Path(), code))
    )


def for_file(mark: Mark, lines: Lines) -> types.TextEdit:
    """Below the opening comments, since `#!`, a coding comment and `%%time` must come first."""
    row = 1
    while row < mark.place.location.row and lines.line(row).lstrip("\ufeff").startswith(
        ("#", "%%")
    ):
        row += 1
    start = Position(row, 1)
    comment = f"# jaxlint: file-ignore[{mark.found.name}]{lines.ending}"
    return types.TextEdit(lines.range(start, start), comment)
