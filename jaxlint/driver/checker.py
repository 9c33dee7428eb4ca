"""Check one file: run the engine, judge its events, and apply selections and suppressions."""

import sys
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple, TypeVar

from jaxlint import catalog
from jaxlint.checks.registry import judge
from jaxlint.checks.report import Report
from jaxlint.diagnostic import Diagnostic, Position, Related
from jaxlint.domain.context import Place
from jaxlint.domain.events import Event, TraceEvent
from jaxlint.driver.results import Finding, failure, most_specific
from jaxlint.engine import budgets
from jaxlint.engine.entries import Analysis
from jaxlint.engine.modules import Project
from jaxlint.project.store import Basis, SourceStore
from jaxlint.settings import Settings
from jaxlint.source import Source, UnreadableError
from jaxlint.syntax.suppressions import Suppression, suppressions

T = TypeVar("T")
# Syntax trees take about 50 times the memory of their source; past this, start afresh.
MAX_SOURCE_BYTES = 6 << 20


class Outcome(NamedTuple):
    findings: list[Finding]
    basis: Basis


class Checker:
    """Checks files one after another, sharing what it learns about the modules they import."""

    def __init__(self, buffers: dict[Path, bytes | str] | None = None, *, noqa: bool = True):
        self._buffers = buffers
        self._noqa = noqa
        self._forget()

    def _forget(self) -> None:
        self._sources = SourceStore(self._buffers)
        self._projects: dict[Settings, Project] = {}
        self._suppressions: dict[Path, list[Suppression]] = {}

    def check(self, path: Path, settings: Settings) -> Outcome:
        if self._sources.size > MAX_SOURCE_BYTES:
            self._forget()
        if settings not in self._projects:
            self._projects[settings] = Project(settings, self._sources)
        project = self._projects[settings]
        project.begin_file()
        findings = _on_deep_stack(lambda: self._findings(project, path))
        reported = [f for f in findings if settings.reports(f.diagnostic.code, path)]
        return Outcome(reported, project.basis)

    def _findings(self, project: Project, path: Path) -> list[Finding]:
        settings = project.settings
        try:
            if path.suffix == ".ipynb":
                raise UnreadableError("notebooks are not supported; export it as a `.py` file")
            namespace = project.namespace(path)
            analysis = Analysis(project, namespace, assume_jit="JAX310" in settings.rules)
            analysis.analyse()
            found = [
                finding
                for event in analysis.run.events
                for finding in self._judged(event, namespace.parsed.source, settings)
            ]
        except UnreadableError as error:
            return [failure("JAX001", f"cannot read this file: {error}", path, error.position)]
        except Exception as error:  # One file must not end the run.
            return [_crash(error, path, Position(1, 1))]
        source = namespace.parsed.source
        for node, crash in analysis.failures:
            finding = _crash(crash, path, source.span(node)[0])
            if not self._is_suppressed(finding.diagnostic.code, source, node.lineno):
                found.append(finding)
        # Selection comes last, so that turning off a rule does not wake a more general one.
        return most_specific(found)

    def _judged(self, event: Event, source: Source, settings: Settings) -> Iterable[Finding]:
        path, origin = event.place.source.path, _origin(event, source)
        ends = [event.place, origin]
        if isinstance(event, TraceEvent) and event.trace.place.source is source:
            ends.append(event.trace.place)
        for code, report in judge(event):
            if path != source.path and (
                settings.excludes(path) or not settings.reports(code, path)
            ):
                continue
            if not any(self._is_suppressed(code, end.source, end.node.lineno) for end in ends):
                yield Finding(
                    _diagnostic(code, event.place, report),
                    source.path,
                    origin.source.span(origin.node)[0],
                )

    def _is_suppressed(self, code: str, source: Source, row: int) -> bool:
        if source.path not in self._suppressions:
            self._suppressions[source.path] = suppressions(
                *self._sources.load(source.path, Basis())
            )
        return any(
            code in found.codes and row in found.rows and (self._noqa or not found.is_noqa)
            for found in self._suppressions[source.path]
        )


def _origin(event: Event, source: Source) -> Place:
    """The place in the checked file that leads to the event."""
    places = list(event.place.outwards())
    if isinstance(event, TraceEvent):
        inside = [place for place in places if place.frame.born > event.trace.born]
        places = [*inside, event.trace.place, *places]
    own = next((place for place in places if place.source is source), None)
    return own or event.place


def _diagnostic(code: str, place: Place, report: Report) -> Diagnostic:
    rule = catalog.RULES[code]
    start, end = place.source.span(place.node)
    related = []
    for evidence, message in report.evidence:
        first, last = evidence.source.span(evidence.node)
        related.append(
            Related(
                message=message, filename=evidence.source.path, location=first, end_location=last
            )
        )
    return Diagnostic(
        code=code,
        name=rule.name,
        severity=rule.severity,
        message=report.message,
        filename=place.source.path,
        location=start,
        end_location=end,
        label=report.label,
        help=report.help,
        related=tuple(related),
    )


def _crash(error: Exception, path: Path, position: Position) -> Finding:
    if isinstance(error, RecursionError):
        return failure(
            "JAX001", "cannot analyse this code: it is nested too deeply", path, position
        )
    frame = error.__traceback__
    while frame and frame.tb_next:
        frame = frame.tb_next
    where = f" in {Path(frame.tb_frame.f_code.co_filename).name}:{frame.tb_lineno}" if frame else ""
    message = f"internal error, so this code was not fully analysed: {error!r}{where}"
    return failure("JAX002", message, path, position)


_DEEP_STACK = threading.Lock()  # The recursion limit belongs to the whole interpreter.


def _on_deep_stack(action: Callable[[], T]) -> T:
    results: list[T] = []
    with _DEEP_STACK:
        limit, size = sys.getrecursionlimit(), threading.stack_size(budgets.STACK_BYTES)
        thread = threading.Thread(target=lambda: results.append(action()), daemon=True)
        try:
            sys.setrecursionlimit(budgets.PYTHON_RECURSION)
            thread.start()
        finally:
            threading.stack_size(size)
        thread.join()
        sys.setrecursionlimit(limit)
    return results[0]
