"""Check one file: run the engine, judge its events, and apply selections and suppressions."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from jaxlint import catalog
from jaxlint.checks.registry import judge
from jaxlint.checks.report import Report
from jaxlint.diagnostic import Diagnostic, Position, Related
from jaxlint.domain.context import Place
from jaxlint.domain.events import Event, TraceEvent
from jaxlint.driver import memory
from jaxlint.driver.results import UNUSED, Finding, Idle, Outcome, Use, failure, fault, rank
from jaxlint.driver.silencing import Comments, idle_selectors
from jaxlint.driver.stack import on_deep_stack
from jaxlint.engine.edits import EditedProject
from jaxlint.engine.entries import WIDENING_RULES, Analysis
from jaxlint.engine.modules import Project
from jaxlint.engine.namespaces import Namespace
from jaxlint.project.store import SourceStore
from jaxlint.settings import Settings, is_project
from jaxlint.source import TOO_DEEP, Source, UnreadableError

# Syntax trees take 40 to 60 times the memory of their source; past this, start afresh.
MAX_SOURCE_BYTES = 13 << 20
SPARE_SOURCE_BYTES = 1 << 19


class Candidate(NamedTuple):
    finding: Finding
    is_silenced: bool
    uses: list[Use]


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
        self._sources = SourceStore(self._buffers, memory.parsing)
        self._projects: dict[Settings, EditedProject] = {}
        self._comments: dict[Path, Comments] = {}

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
            for path in changed:
                self._comments.pop(path, None)
            for project in self._projects.values():
                project.discard(changed, reprobe=reprobe)

    def files_read(self) -> set[Path]:
        """The code that checks have read. Their bases also hold lock files and the like."""
        return set(self._sources)

    def newly_read(self) -> list[Path]:
        """The files that the latest check had to parse."""
        return self._sources.recent

    def check(self, path: Path, settings: Settings) -> Outcome:
        if self._should_forget(settings):
            files = self._sources.parsed()
            self._forget()
            memory.after_forgetting(files)
        if settings not in self._projects:
            self._projects[settings] = EditedProject(settings, self._sources)
        project = self._projects[settings]
        project.begin_file()
        self._sources.recent = []
        outcome = on_deep_stack(lambda: self._outcome(project, path))
        return outcome._replace(findings=[f for f in outcome.findings if _is_reported(f, settings)])

    def _should_forget(self, settings: Settings) -> bool:
        """The best moment is between projects, as they share few imports."""
        if self._sources.size > MAX_SOURCE_BYTES:
            return True
        if self._sources.size <= SPARE_SOURCE_BYTES or settings in self._projects:
            return False
        is_new = all(known.root != settings.root for known in self._projects)
        return is_new and is_project(settings.root)

    def release(self, path: Path) -> None:
        """Free a file that will not be checked again, unless others have used it.

        That is quickest at once, and the next tree then fits where this one was.
        """
        is_unused = all(project.release(path) for project in self._projects.values())
        if is_unused and (tree := self._sources.drop(path)):
            memory.dismantle(tree)

    def _outcome(self, project: Project, path: Path) -> Outcome:
        try:
            return self._analysed(project, path)
        except UnreadableError as error:
            kind = "folder" if os.path.isdir(path) else "file"
            found = failure("JAX001", f"cannot read this {kind}: {error}", path, error.position)
        except Exception as error:  # One file must not end the run.
            found = _crash(error, path, Position(1, 1))
        return Outcome([found], project.basis)

    def _analysed(self, project: Project, path: Path) -> Outcome:
        namespace, settings = project.namespace(path), project.settings
        source, _, notebook = namespace.parsed
        widens = settings.rules & WIDENING_RULES
        plain = replace(settings, rules=settings.rules - widens) if widens else settings
        candidates = self._candidates(project, namespace, plain)
        if widens:
            # They get an analysis of their own, so that they change no other rule's findings.
            wanted = WIDENING_RULES.union(catalog.FAILURES)
            wider = self._candidates(project, namespace, settings)
            candidates += [c for c in wider if c.finding.diagnostic.code in wanted]
        findings, used = _speaking(candidates)
        is_whole = not (notebook and notebook.errors) and not any(
            candidate.finding.diagnostic.code in catalog.FAILURES for candidate in candidates
        )
        idle: list[Idle] = []
        if is_whole and settings.reports(UNUSED, path):
            idle += idle_selectors(self._comments_of(source), settings, used)
        findings += [finding for finding, uses in idle if not uses]
        if notebook:
            from jaxlint.driver import cells

            findings = cells.in_cells(findings, path, notebook)
        return Outcome(findings, project.basis, frozenset(used), tuple(i for i in idle if i.uses))

    def _candidates(
        self, project: Project, namespace: Namespace, settings: Settings
    ) -> list[Candidate]:
        analysis, source = Analysis(project, namespace, settings), namespace.parsed.source
        analysis.analyse()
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
                    candidates.append(self._candidate(finding, rows))
            except Exception as error:  # A broken rule must not cost the other findings.
                crashes.append((start, error))
        for start, crash in crashes:
            finding = _crash(crash, source.path, start)
            candidates.append(self._candidate(finding, [(source, start.row)]))
        return candidates

    def _candidate(self, finding: Finding, rows: list[tuple[Source, int]]) -> Candidate:
        code, uses, is_silenced = finding.diagnostic.code, [], False
        for source, row in rows:
            for found in self._comments_of(source).covering(row, code):
                uses.append(Use(source.path, found.row, code))
                at_origin = (source.path, found.row) == (finding.checked, finding.origin.row)
                is_ours = self._noqa == "on" or (self._noqa == "host" and not at_origin)
                is_silenced |= is_ours or not found.is_noqa
        return Candidate(finding, is_silenced, uses)

    def _comments_of(self, source: Source) -> Comments:
        if source.path not in self._comments:
            self._comments[source.path] = Comments(source)
        return self._comments[source.path]


def _speaking(candidates: list[Candidate]) -> tuple[list[Finding], set[Use]]:
    """The most specific rule is chosen first, so that silencing it wakes no more general one."""
    groups: dict[tuple[object, ...], list[Candidate]] = {}
    for candidate in candidates:
        finding = candidate.finding
        groups.setdefault((fault(finding.diagnostic), finding.origin), []).append(candidate)
    findings: list[Finding] = []
    used: set[Use] = set()
    for group in groups.values():
        chosen = min(group, key=lambda c: (rank(c.finding.diagnostic.code), c.is_silenced))
        code = chosen.finding.diagnostic.code
        used.update(use for candidate in group for use in candidate.uses if use.code == code)
        if not chosen.is_silenced:
            findings.append(chosen.finding)
    return findings, used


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
        return failure("JAX001", f"cannot analyse this code: {TOO_DEEP}", path, position)
    frame = error.__traceback__
    while frame and frame.tb_next:
        frame = frame.tb_next
    where = f" in {Path(frame.tb_frame.f_code.co_filename).name}:{frame.tb_lineno}" if frame else ""
    message = f"internal error, so this code was not fully analysed: {error!r}{where}"
    return failure("JAX002", message, path, position)
