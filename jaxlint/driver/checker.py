"""Check one file: run the engine, judge its events, and apply selections and suppressions."""

import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from jaxlint import catalog
from jaxlint.checks.registry import judge
from jaxlint.checks.report import Report
from jaxlint.diagnostic import Diagnostic, Position, Related
from jaxlint.domain.context import Place
from jaxlint.domain.events import Event, TraceEvent
from jaxlint.driver import cells
from jaxlint.driver.results import Finding, failure, fault, rank
from jaxlint.engine import budgets
from jaxlint.engine.edits import EditedProject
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


class Candidate(NamedTuple):
    finding: Finding
    is_silenced: bool


class Checker:
    """Checks files one after another, sharing what it learns about the modules they import.

    A fault comes once for each origin. With `noqa="host"`, a `# noqa` on the origin's own row is
    left for flake8 to apply, so that its plugins see the comment in use.
    """

    def __init__(
        self,
        buffers: dict[Path, bytes | str] | None = None,
        *,
        noqa: Literal["on", "off", "host"] = "on",
    ) -> None:
        self._buffers = dict(buffers or {})
        self._noqa = noqa
        self._forget()

    def _forget(self) -> None:
        self._sources = SourceStore(self._buffers)
        self._projects: dict[Settings, EditedProject] = {}
        self._suppressions: dict[Source, list[Suppression]] = {}

    def update(self, path: Path, content: str | bytes | None) -> None:
        """From now on `content` stands in for the file. With None the disk counts again."""
        if content is None:
            self._buffers.pop(path, None)
        else:
            self._buffers[path] = content
        self._discard(self._sources.drop_changed([path]), reprobe=False)

    def refresh(self) -> None:
        """Notice files that have changed on disk, and imports that now resolve otherwise."""
        self._discard(self._sources.drop_changed(), reprobe=True)

    def _discard(self, changed: set[Path], *, reprobe: bool) -> None:
        if changed or reprobe:
            self._suppressions = {
                source: found
                for source, found in self._suppressions.items()
                if source.path not in changed
            }
            for project in self._projects.values():
                project.discard(changed, reprobe=reprobe)

    def check(self, path: Path, settings: Settings) -> Outcome:
        if self._sources.size > MAX_SOURCE_BYTES:
            self._forget()
        if settings not in self._projects:
            self._projects[settings] = EditedProject(settings, self._sources)
        project = self._projects[settings]
        project.begin_file()
        findings = _on_deep_stack(lambda: self._findings(project, path))
        reported = [f for f in findings if _is_reported(f, settings)]
        return Outcome(reported, project.basis)

    def _findings(self, project: Project, path: Path) -> list[Finding]:
        try:
            namespace = project.namespace(path)
            analysis = Analysis(project, namespace, assume_jit="JAX310" in project.settings.rules)
            analysis.analyse()
            findings = _speaking(self._candidates(analysis, namespace.parsed.source))
            notebook = namespace.parsed.notebook
            return cells.in_cells(findings, path, notebook) if notebook else findings
        except UnreadableError as error:
            kind = "folder" if os.path.isdir(path) else "file"
            return [failure("JAX001", f"cannot read this {kind}: {error}", path, error.position)]
        except Exception as error:  # One file must not end the run.
            return [_crash(error, path, Position(1, 1))]

    def _candidates(self, analysis: Analysis, source: Source) -> list[Candidate]:
        candidates = []
        crashes = [(source.span(node)[0], error) for node, error in analysis.failures]
        for event in analysis.run.events:
            ends = _ends(event)
            origin = next((end for end in ends if end.source is source), None)
            start = source.span(origin.node)[0] if origin else Position(1, 1)
            rows = [(end.source, end.node.lineno) for end in ends]
            is_presumed = isinstance(event, TraceEvent) and event.trace.kind == "layer"
            try:
                for code, report in judge(event):
                    diagnostic = _diagnostic(code, event.place, report)
                    finding = Finding(diagnostic, source.path, start, _route(event), is_presumed)
                    candidates.append(Candidate(finding, self._is_suppressed(finding, rows)))
            except Exception as error:  # A broken rule must not cost the other findings.
                crashes.append((start, error))
        for start, crash in crashes:
            finding = _crash(crash, source.path, start)
            is_silenced = self._is_suppressed(finding, [(source, start.row)])
            candidates.append(Candidate(finding, is_silenced))
        return candidates

    def _is_suppressed(self, finding: Finding, rows: list[tuple[Source, int]]) -> bool:
        for source, row in rows:
            if source not in self._suppressions:
                self._suppressions[source] = suppressions(source)
            for found in self._suppressions[source]:
                at_origin = (source.path, found.row) == (finding.checked, finding.origin.row)
                is_ours = self._noqa == "on" or (self._noqa == "host" and not at_origin)
                applies = finding.diagnostic.code in found.codes and row in found.rows
                if applies and (is_ours or not found.is_noqa):
                    return True
        return False


def _speaking(candidates: list[Candidate]) -> list[Finding]:
    """The most specific rule is chosen first, so that silencing it wakes no more general one."""
    groups: dict[tuple[object, ...], list[Candidate]] = {}
    for candidate in candidates:
        finding = candidate.finding
        groups.setdefault((fault(finding.diagnostic), finding.origin), []).append(candidate)
    chosen = [
        min(group, key=lambda c: (rank(c.finding.diagnostic.code), c.is_silenced))
        for group in groups.values()
    ]
    return [finding for finding, is_silenced in chosen if not is_silenced]


def _is_reported(finding: Finding, settings: Settings) -> bool:
    found, checked = finding.diagnostic, finding.checked
    if settings.excludes(found.filename, named=checked):
        return False
    return all(settings.reports(found.code, path) for path in {checked, found.filename})


def _ends(event: Event) -> list[Place]:
    """Where a comment silences the event: its innermost place in each file, and the transform.

    Every file on the way counts, or importing a file would undo the suppressions in it.
    """
    places = list(event.place.outwards())
    transform = [event.trace.place] if isinstance(event, TraceEvent) else []
    if isinstance(event, TraceEvent):
        inside = [place for place in places if place.frame.born > event.trace.born]
        places = [*inside, *transform, *places]
    innermost: dict[Source, Place] = {}
    for place in (event.place, *places):
        innermost.setdefault(place.source, place)
    return [*innermost.values(), *transform]


def _route(event: Event) -> tuple[Related, ...]:
    places = list(event.place.outwards())[1:]
    if isinstance(event, TraceEvent):
        places += [event.trace.place, *event.trace.call.outwards()]
    return tuple(dict.fromkeys(_related(place, "") for place in places))


def _related(place: Place, message: str) -> Related:
    start, end = place.source.span(place.node)
    return Related(message=message, filename=place.source.path, location=start, end_location=end)


def _diagnostic(code: str, place: Place, report: Report) -> Diagnostic:
    rule = catalog.RULES[code]
    start, end = place.source.span(place.node)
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
        related=tuple(_related(*evidence) for evidence in report.evidence),
        _remedy=report.remedy,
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
            thread.join()
        finally:
            threading.stack_size(size)
            sys.setrecursionlimit(limit)
    return results[0]
