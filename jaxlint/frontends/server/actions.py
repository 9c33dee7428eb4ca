"""Code actions: mend a finding, mend them all, silence one, or verify it."""

from collections.abc import Iterator

from lsprotocol import types

from jaxlint import catalog
from jaxlint.frontends.server import silencing, verification
from jaxlint.frontends.server.documents import Part, Snapshot
from jaxlint.frontends.server.marks import Mark, as_diagnostic
from jaxlint.frontends.server.session import Session

QUICK_FIX = types.CodeActionKind.QuickFix.value
FIX_ALL = "source.fixAll.jaxlint"


def code_actions(
    params: types.CodeActionParams, session: Session, snapshot: Snapshot
) -> list[types.CodeAction]:
    if (found := snapshot.find(params.text_document.uri)) is None:
        return []
    document, part = found
    lines = snapshot.lines(part)
    start, end = lines.from_client(params.range.start), lines.from_client(params.range.end)
    marks = [m for m in session.marks(document.path) if m.found.code not in catalog.FAILURES]
    here = [mark for mark in marks if mark.touches(part, start, end)]
    actions: list[types.CodeAction] = []
    if _is_wanted(QUICK_FIX, params.context):
        actions += [action for mark in here for action in _others(mark, part, snapshot)]
    return actions


def _is_wanted(kind: str, context: types.CodeActionContext) -> bool:
    asked = [getattr(only, "value", only) for only in context.only or [""]]
    return any(not only or f"{kind}.".startswith(f"{only}.") for only in asked)


def _others(mark: Mark, part: Part, snapshot: Snapshot) -> Iterator[types.CodeAction]:
    code, lines, diagnostic = mark.found.code, snapshot.lines(part), as_diagnostic(mark, snapshot)
    for scope, edit in (
        ("statement", silencing.for_statement(mark, lines)),
        ("notebook" if part.cell else "file", silencing.for_file(mark, lines)),
    ):
        if edit:
            change = types.WorkspaceEdit({part.uri: [edit]})
            yield types.CodeAction(
                f"Ignore {code} in this {scope}", QUICK_FIX, [diagnostic], edit=change
            )
    if verification.is_verifiable(mark):
        title = f"Verify {code} (runs your code)"
        where = types.TextDocumentPositionParams(
            types.TextDocumentIdentifier(part.uri), diagnostic.range.start
        )
        command = types.Command(title, verification.COMMAND, arguments=[where, code])
        yield types.CodeAction(title, QUICK_FIX, [diagnostic], command=command)
