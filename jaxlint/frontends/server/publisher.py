"""Analyse on a thread of its own, after a pause in the edits, and publish only what is current."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from jaxlint.frontends.server.documents import Snapshot, take_snapshot
from jaxlint.frontends.server.marks import as_diagnostic
from jaxlint.frontends.server.options import EditorOptions
from jaxlint.frontends.server.session import Session

T = TypeVar("T")
Publication = types.PublishDiagnosticsParams
# Enough to join a burst of edits. Those that come during an analysis are joined as well.
DEBOUNCE_SECONDS = 0.02
# Many clients report no changes on disk, and none reports those outside its workspace.
POLL_SECONDS = 1.0

log = logging.getLogger(__name__)


class Step(NamedTuple):
    files: set[Path]
    publications: list[Publication]
    open_uris: set[str]
    has_more: bool  # Other files are still outdated.


class Publisher:
    def __init__(self, server: LanguageServer) -> None:
        self.options = EditorOptions()
        self._server = server
        self._session = Session()
        self._thread = ThreadPoolExecutor(1, "analysis")
        self._changed = asyncio.Event()
        self._doubts_disk = False
        self._published: dict[str, Publication] = {}

    def notice_change(self, *, on_disk: bool = False) -> None:
        self._doubts_disk |= on_disk
        self._changed.set()

    async def ask(self, question: Callable[[Session, Snapshot], T]) -> T:
        """Put a question about the documents as they now stand."""
        snapshot = take_snapshot(self._server.workspace, self.options)

        def answer() -> T:
            self._session.follow(snapshot)
            return question(self._session, snapshot)

        return await asyncio.wrap_future(self._thread.submit(answer))

    async def serve(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), POLL_SECONDS)
            is_told = self._changed.is_set()
            while self._changed.is_set():
                self._changed.clear()
                await asyncio.sleep(DEBOUNCE_SECONDS)
            try:
                await self._catch_up(is_told)
            except Exception:  # The next edit must still be answered.
                log.exception("this is a bug in jaxlint; please report it")

    async def _catch_up(self, is_told: bool) -> None:
        has_more = is_told
        if self._doubts_disk or not is_told:
            self._doubts_disk = False
            has_more |= await self.ask(lambda session, _: session.look_at_disk())
        while has_more:
            step = await self.ask(_check_one_file)
            if self._changed.is_set():
                # The session keeps whatever the change did not outdate.
                self._thread.submit(self._session.put_back, step.files)
                return
            self._publish(step)
            has_more = step.has_more

    def _publish(self, step: Step) -> None:
        for uri in self._published.keys() - step.open_uris:
            del self._published[uri]
            self._server.text_document_publish_diagnostics(Publication(uri, []))
        for publication in step.publications:
            if self._published.get(publication.uri) != publication:
                self._published[publication.uri] = publication
                self._server.text_document_publish_diagnostics(publication)


def _check_one_file(session: Session, snapshot: Snapshot) -> Step:
    has_more, files = session.check_next(), session.take_news()
    publications = []
    for path in sorted(files):
        marks = session.marks(path)
        for part in snapshot.documents[path].parts:
            own = [m for m in marks if snapshot.part(path, m.place.cell) is part]
            diagnostics = [as_diagnostic(mark, snapshot) for mark in own]
            publications.append(Publication(part.uri, diagnostics, part.version))
    uris = {part.uri for document in snapshot.documents.values() for part in document.parts}
    return Step(files, publications, uris, has_more)
