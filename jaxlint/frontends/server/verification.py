"""The command that tries the finding under the cursor. Nothing else here runs the user's code."""

import asyncio
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types

from jaxlint import catalog
from jaxlint.diagnostic import Diagnostic, UsageError
from jaxlint.driver.results import fault
from jaxlint.frontends.server.documents import Snapshot, saved_text
from jaxlint.frontends.server.marks import Mark, nearest
from jaxlint.frontends.server.publisher import Publisher
from jaxlint.frontends.server.session import Session
from jaxlint.frontends.verify import SIMULATED_DEVICES
from jaxlint.project.imports import search_roots
from jaxlint.runtime import findings, launch, workers
from jaxlint.runtime.records import Trial
from jaxlint.source import Source

COMMAND = "jaxlint.verify"
TIMEOUT_SECONDS = 60
Cursor = types.TextDocumentPositionParams


class Plan(NamedTuple):
    diagnostics: list[Diagnostic]  # The one to try comes first.
    trial: Trial
    setup: workers.Setup


def is_verifiable(mark: Mark) -> bool:
    return mark.found.code not in catalog.FAILURES and mark.place.cell is None


async def verify(publisher: Publisher, where: Cursor, code: str | None) -> Diagnostic:
    """The finding with its verdict. Raises `UsageError` if it cannot be tried."""
    plan = await publisher.ask(partial(_plan, where, code))
    worker = workers.Worker(plan.setup)
    try:
        outcomes = await asyncio.to_thread(worker.run, plan.trial)
    finally:
        worker.close()  # Also when the editor leaves meanwhile.
    judged = findings.judged(plan.diagnostics, outcomes)[0]
    await publisher.ask(lambda session, _: session.record_verdict(judged))
    publisher.notice_change()
    return judged


def _plan(where: Cursor, code: str | None, session: Session, snapshot: Snapshot) -> Plan:
    session.look_at_disk()
    chosen = _mark_at(where, code, session, snapshot).finding
    entry = session.files[chosen.checked]
    for path, document in snapshot.documents.items():
        if entry.reads(path) and not _is_saved(path, document.content()):
            raise UsageError(f"save {path.name} first: verifying runs the files on disk")
    # Another fault may stand in the way, so those are probed too.
    others = [f for f in entry.findings if fault(f.diagnostic) != fault(chosen.diagnostic)]
    routes = {finding.diagnostic: finding.route for finding in (chosen, *others)}
    suspects = findings.suspects(list(routes), findings.reader(), routes)
    assert entry.active_settings  # Or it would have no findings.
    roots = tuple(map(str, search_roots(chosen.checked, entry.active_settings, {})))
    setup = workers.Setup(
        launch.interpreter(snapshot.options.python),
        launch.environment(None, None, SIMULATED_DEVICES),
        TIMEOUT_SECONDS,
    )
    return Plan(list(routes), Trial(0, tuple(suspects), str(chosen.checked), roots, ()), setup)


def _mark_at(where: Cursor, code: str | None, session: Session, snapshot: Snapshot) -> Mark:
    """The innermost finding under the cursor, or else the last on its line."""
    marks = []
    if found := snapshot.find(where.text_document.uri):
        document, part = found
        if document.is_notebook:
            raise UsageError("a finding in a notebook cannot be verified from the editor")
        position = snapshot.lines(part).from_client(where.position)
        marks = [
            m
            for m in session.marks(document.path)
            if is_verifiable(m) and code in (None, m.found.code)
        ]
        marks = nearest(marks, part, position, position)
    if not marks:
        raise UsageError("there is no finding to verify on this line")
    return marks[-1]


def _is_saved(path: Path, content: str) -> bool:
    saved = saved_text(path)
    # Some editors add a last line end as they save, or as they send.
    texts = {Source(path, text).text.rstrip("\n") for text in (content, saved or "")}
    return saved is not None and len(texts) == 1
