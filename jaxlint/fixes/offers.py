"""Turn the remedy that a check asked for into a fix, if one can be trusted."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import libcst as cst

from jaxlint.diagnostic import Diagnostic, Edit, Fix, Position
from jaxlint.fixes import keys, printing, renames, selection, static, twins, updates
from jaxlint.fixes.document import Change, Document, NoFixError, Rewrite, require
from jaxlint.fixes.edits import Lines
from jaxlint.fixes.names import Names
from jaxlint.fixes.site import Site
from jaxlint.project.store import parse_file
from jaxlint.source import Source, UnreadableError, decode
from jaxlint.syntax.parse import parse

REWRITES: dict[str, Callable[..., Rewrite]] = {
    "item": updates.item_assignment,
    "assign": updates.dropped_copy,
    "split": keys.split,
    "split-each": keys.split_each_pass,
    "subkey": keys.use_subkey,
    "print": printing.debug_print,
    "twin": twins.twin,
    "convert": twins.convert,
    "select": selection.select,
    "static": static.make_static,
    "rename": renames.rename,
}


class Offers:
    """The fixes for one file. Raises `UnreadableError`."""

    def __init__(self, path: Path, content: bytes | str) -> None:
        source, tree, self._notebook = parse_file(path, content)
        self._document = Document(source, tree)
        self._names = Names(self._document)
        self._lines = Lines(decode(content) if isinstance(content, bytes) else content)
        self._sound: set[tuple[Change, ...]] = set()  # Many findings may share one fix.

    def fix_for(self, found: Diagnostic) -> Fix | None:
        # An empty string parts the alternatives.
        for is_remedy, words in groupby(found._remedy, bool):
            with suppress(
                NoFixError, cst.ParserSyntaxError, cst.CSTValidationError, RecursionError
            ):
                if is_remedy:
                    return self._fix(found, *words)
        return None

    def _fix(self, found: Diagnostic, kind: str, *arguments: str) -> Fix:
        document = self._document
        require(kind in REWRITES and (self._notebook is None) == (found.cell is None))
        shift, lines = 0, self._lines
        if self._notebook and found.cell:
            require(found.cell <= len(self._notebook.sources))
            shift = self._notebook.program_row(found.cell, 0)
            lines = Lines(self._notebook.source(found.cell))
        node = document.find(_moved(found.location, shift), _moved(found.end_location, shift))
        site = Site(document, self._names, node, shift + 1)
        message, is_safe, changes = REWRITES[kind](site, *arguments)
        if (ordered := tuple(sorted(changes))) not in self._sound:
            _require_sound(document, ordered)
            self._sound.add(ordered)
        edits = [_edit(document, change, lines, shift) for change in sorted(site.imports + changes)]
        self._names.promise(site.new_names, node)
        return Fix(
            message=message, applicability="safe" if is_safe else "unsafe", edits=tuple(edits)
        )


def _moved(position: Position, rows: int) -> Position:
    return Position(position.row + rows, position.column)


def _require_sound(document: Document, changes: Sequence[Change]) -> None:
    """The statements that change must parse, and must keep their comments."""
    first, last = (document.position(at).row for at in (changes[0].start, changes[-1].end))
    touched = document.statements_on(first, last)
    require(touched)
    start = min(document.offset(Position(document.first_row(touched[0]), 1)), changes[0].start)
    end = max(document.end(touched[-1]), changes[-1].end)
    old = new = document.text[start:end]
    for change in reversed(changes):
        new = new[: change.start - start] + change.text + new[change.end - start :]
    require(new != old and new.count("#") >= old.count("#"))
    header = "if 1:\n" if document.indentation(document.first_row(touched[0])).strip("\f") else ""
    try:
        parse(Source(document.source.path, header + new))
    except UnreadableError as error:
        raise NoFixError from error


def _edit(document: Document, change: Change, lines: Lines, shift: int) -> Edit:
    start, end = (_moved(document.position(at), -shift) for at in (change.start, change.end))
    if shift:  # The rows must lie in the finding's cell, and hold no magic.
        written = Source(document.source.path, lines.text)
        require(start.row >= 1 and end.row <= len(written.lines))
        rows = range(start.row, end.row + 1)
        is_new_line = change.text.endswith("\n") and start == end and start.column == 1
        is_python = all(written.line(row) == document.source.line(row + shift) for row in rows)
        require(is_python or (is_new_line and not written.line(start.row).startswith("%%")))
    content = lines.with_line_ends(change.text, start, end)
    return Edit(content=content, location=start, end_location=end)
