"""Turn diagnostics into suspects, and what a run saw back into diagnostics."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from jaxlint import catalog
from jaxlint.diagnostic import Diagnostic, Position, Related
from jaxlint.runtime.records import Observations, Outcome, Reuse, Span, Suspect, inconclusive
from jaxlint.settings import SettingsFinder
from jaxlint.source import Source, UnreadableError, decode, read_bytes
from jaxlint.syntax import notebooks
from jaxlint.syntax.suppressions import suppressions

Reading = Callable[[Path], Source]
UNCHECKED = inconclusive("this code was not analysed, so there is nothing to try")


class NotebookSource(Source):
    """A notebook's cells as the one program that the worker runs."""

    def __init__(self, path: Path, text: str) -> None:
        self.notebook = notebooks.read(text)
        super().__init__(path, self.notebook.program)


def reader(buffers: Mapping[Path, str] | None = None) -> Reading:
    """Reads each file once, so that a file edited during a run keeps its positions."""
    sources = {path: Source(path, text) for path, text in (buffers or {}).items()}

    def read(path: Path) -> Source:
        if path not in sources:
            try:
                text = decode(read_bytes(path))
                is_notebook = notebooks.is_notebook(path, text)
                sources[path] = (NotebookSource if is_notebook else Source)(path, text)
            except UnreadableError:
                sources[path] = Source(path, "")
        return sources[path]

    return read


def _span(item: Diagnostic | Related, read: Reading) -> Span:
    def offset(position: Position) -> tuple[int, int]:
        source, row = read(item.filename), position.row
        if item.cell and isinstance(source, NotebookSource):
            row = source.notebook.program_row(item.cell, row)
        before = source.line(row)[: position.column - 1]
        return row, len(before.encode(errors="replace"))

    return Span(os.path.realpath(item.filename), offset(item.location), offset(item.end_location))


def suspects(
    diagnostics: Sequence[Diagnostic],
    read: Reading,
    routes: Mapping[Diagnostic, Iterable[Related]] | None = None,
) -> list[Suspect]:
    """Each is numbered by its place in `diagnostics`."""
    return [
        Suspect(
            number,
            found.code,
            _span(found, read),
            tuple(_span(part, read) for part in found.related),
            tuple(_span(part, read) for part in (routes or {}).get(found, ())),
            tuple(re.findall("`([^`]+)`", found.message)),
        )
        for number, found in enumerate(diagnostics)
        if not found.code.startswith("JAX0")
    ]


def judged(diagnostics: Sequence[Diagnostic], outcomes: Mapping[int, Outcome]) -> list[Diagnostic]:
    return [
        replace(found, **outcomes.get(number, UNCHECKED)._asdict())
        for number, found in enumerate(diagnostics)
    ]


def in_cells(outcome: Outcome, entry: Source) -> Outcome:
    """The same, with the rows of a notebook's program given by cell."""
    if not isinstance(entry, NotebookSource):
        return outcome

    def located(match: re.Match[str]) -> str:
        cell, row = entry.notebook.locate(int(match[2]))
        return f"{match[1]}:cell {cell}:{row}"

    name = re.escape(os.path.basename(os.path.realpath(entry.path)))
    return outcome._replace(evidence=re.sub(rf"({name}):(\d+)", located, outcome.evidence))


def observed(
    diagnostics: Sequence[Diagnostic], seen: Observations, finder: SettingsFinder, read: Reading
) -> list[Diagnostic]:
    """The static findings with their verdicts, and the key reuse that only the run showed."""
    found = judged(diagnostics, seen.outcomes)
    taken = {_row(item) for item in found if item.code.startswith("JAX2")}
    for reuse in seen.reuses:
        for item in _as_finding(reuse, finder, read):
            if _row(item) not in taken:
                taken.add(_row(item))
                found.append(item)
    return sorted(found, key=lambda item: (item.filename, item.location))


def _row(item: Diagnostic) -> tuple[str, int]:
    return os.path.realpath(item.filename), item.location.row


def _as_finding(reuse: Reuse, finder: SettingsFinder, read: Reading) -> Iterator[Diagnostic]:
    pairs = zip(reuse.first, reuse.second, strict=False)
    parting = next((pair for pair in pairs if pair[0] != pair[1]), None)
    first, second = parting or (reuse.first[-1], reuse.second[-1])
    rule = catalog.RULES["JAX201"]
    # With one stack for both uses, the repetition may begin in any frame, such as a test's.
    for span in (second,) if parting else reuse.second:
        path = Path(span.file)
        settings = finder.for_folder(path.parent)
        if settings.excludes(path) or not settings.reports(rule.code, path):
            return
    for span in reuse.second:
        for comment in suppressions(read(Path(span.file))):
            is_for_keys = any(code.startswith("JAX2") for code in comment.codes)
            if is_for_keys and span.start[0] in comment.rows:
                return

    def related(span: Span) -> Related:
        source = read(Path(span.file))
        return Related(
            message="first spent here",
            filename=source.path,
            location=source.position(*span.start),
            end_location=source.position(*span.end),
        )

    here = related(second)
    yield Diagnostic(
        code=rule.code,
        name=rule.name,
        severity=rule.severity,
        message="this call spends a key that the run had already spent",
        filename=here.filename,
        location=here.location,
        end_location=here.end_location,
        label="repeats the random bits of the first use",
        help="give each use its own key: `key, subkey = jax.random.split(key)`",
        related=(related(first),) if first != second else (),
        verdict="confirmed",
        evidence=reuse.evidence,
    )
