"""Code actions: mend a finding, mend them all, silence one, or verify it."""

from collections.abc import Iterator

from lsprotocol import types

from jaxlint import catalog
from jaxlint.driver.fixing import may_be_fixable, with_fixes
from jaxlint.frontends.server import mending, silencing, verification
from jaxlint.frontends.server.documents import Document, Part, Snapshot
from jaxlint.frontends.server.marks import Mark, as_diagnostic, nearest
from jaxlint.frontends.server.session import Session
from jaxlint.settings import Settings

QUICK_FIX = types.CodeActionKind.QuickFix.value
FIX_ALL = "source.fixAll.jaxlint"
FIX_NOTEBOOK = f"notebook.{FIX_ALL}"
KINDS = (QUICK_FIX, FIX_ALL, FIX_NOTEBOOK)
AUTOMATIC = types.CodeActionTriggerKind.Automatic


def code_actions(
    params: types.CodeActionParams, session: Session, snapshot: Snapshot
) -> list[types.CodeAction]:
    if (found := snapshot.find(params.text_document.uri)) is None:
        return []
    document, part = found
    lines = snapshot.lines(part)
    start, end = lines.from_client(params.range.start), lines.from_client(params.range.end)
    marks = [m for m in session.marks(document.path) if m.found.code not in catalog.FAILURES]
    here = nearest(marks, part, start, end)
    actions: list[types.CodeAction] = []
    if _is_wanted(QUICK_FIX, params.context):
        actions += _quick_fixes(here, snapshot)
        actions += [action for mark in here for action in _others(mark, part, snapshot)]
    settings = session.files[document.path].active_settings
    # An editor asks at every move of the cursor, which is too often to fix the whole file.
    is_idle = not params.context.only and params.context.trigger_kind == AUTOMATIC
    if settings and not is_idle and any(may_be_fixable(mark.found) for mark in marks):
        actions += _fix_all(params.context, document, part, settings, snapshot)
    return actions


def _quick_fixes(marks: list[Mark], snapshot: Snapshot) -> Iterator[types.CodeAction]:
    offered = with_fixes([mark.found for mark in marks], snapshot.buffers()) if marks else []
    for mark, found in zip(marks, offered, strict=True):
        if fix := found.fix:
            is_safe = fix.applicability == "safe"
            where = f" in {found.filename.name}" if mark.is_at_origin else ""
            yield types.CodeAction(
                f"Fix {found.code}{where}: {fix.message}{'' if is_safe else ' (unsafe)'}",
                QUICK_FIX,
                [as_diagnostic(mark, snapshot)],
                is_preferred=is_safe and not mark.is_at_origin,
                edit=types.WorkspaceEdit(dict(mending.one_fix(found, fix, snapshot))),
            )


def _fix_all(
    context: types.CodeActionContext,
    document: Document,
    part: Part,
    settings: Settings,
    snapshot: Snapshot,
) -> Iterator[types.CodeAction]:
    """On saving a notebook, VS Code asks for the first kind in every cell, and the second once."""
    kinds = [FIX_ALL, FIX_NOTEBOOK] if document.is_notebook else [FIX_ALL]
    kinds = [kind for kind in kinds if _is_wanted(kind, context)]
    changes = mending.safe_fixes(document, settings, snapshot) if kinds else {}
    for kind in kinds:
        scope = "notebook" if kind == FIX_NOTEBOOK else "cell" if part.cell else "file"
        own = {uri: edits for uri, edits in changes.items() if scope != "cell" or uri == part.uri}
        if own:
            title = f"Apply jaxlint's safe fixes to this {scope}"
            yield types.CodeAction(title, kind, edit=types.WorkspaceEdit(dict(own)))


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
