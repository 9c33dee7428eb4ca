"""Hover: whether the name is traced, and the page of each rule that fires at the place."""

from lsprotocol import types

from jaxlint import catalog
from jaxlint.diagnostic import Position
from jaxlint.driver.inspection import Answer, Inspection, inspect_name
from jaxlint.frontends.server.documents import Document, Part, Snapshot
from jaxlint.frontends.server.session import Session
from jaxlint.project.store import parse_file
from jaxlint.source import UnreadableError


def hover(params: types.HoverParams, session: Session, snapshot: Snapshot) -> types.Hover | None:
    if (found := snapshot.find(params.text_document.uri)) is None:
        return None
    document, part = found
    lines = snapshot.lines(part)
    position = lines.from_client(params.position)
    marks = [m for m in session.marks(document.path) if m.touches(part, position, position)]
    sections = [_page(code) for code in dict.fromkeys(mark.found.code for mark in marks)]
    span = lines.range(marks[0].place.location, marks[0].place.end_location) if marks else None
    if name := _inspect(session, document, part, position):
        sections.insert(0, "\n\n".join(_paragraph(name.name, answer) for answer in name.answers))
        span = lines.range(*(Position(position.row, at.column) for at in (name.start, name.end)))
    if not sections:
        return None
    text = "\n\n---\n\n".join(sections)
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text), span)


def _page(code: str) -> str:
    """With smaller headings, as the page shows in a small window."""
    page = "\n" + catalog.page(catalog.RULES[code]).replace("\n## ", "\n#### ")
    return page.replace("\n# ", "\n### ", 1).strip()


def _inspect(
    session: Session, document: Document, part: Part, position: Position
) -> Inspection | None:
    try:
        parsed = parse_file(document.path, document.content())
    except UnreadableError:
        return None
    if parsed.notebook and part.cell:
        position = Position(parsed.notebook.program_row(part.cell, position.row), position.column)
    return inspect_name(parsed, position, lambda: session.analyse_readers(document.path))


def _paragraph(name: str, answer: Answer) -> str:
    what = f": {answer.what}" if answer.what else ""
    return f"`{name}` **{answer.verdict}**{what}. {answer.why}"
