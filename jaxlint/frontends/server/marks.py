"""Where a finding shows in the editor, and its form in the protocol."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types

from jaxlint.diagnostic import Diagnostic, Position, Related
from jaxlint.driver.results import Finding, fault, most_specific
from jaxlint.frontends.server.documents import Part, Snapshot

SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}


class Mark(NamedTuple):
    """An underline: at the fault itself, or at the origin that leads to a fault elsewhere."""

    finding: Finding
    place: Diagnostic | Related

    @property
    def found(self) -> Diagnostic:
        return self.finding.diagnostic

    @property
    def is_at_origin(self) -> bool:
        return self.place.filename != self.found.filename

    def touches(self, part: Part, start: Position, end: Position) -> bool:
        place = self.place
        return place.cell == part.cell and place.location <= end and start <= place.end_location


def marks_in(path: Path, findings: Iterable[Finding]) -> list[Mark]:
    """`findings` are those of every open file, of which any may find a fault in this one."""
    findings = list(findings)
    # A longer route starts nearer to the real arguments, which helps the runtime checker.
    inside = sorted(
        (f for f in findings if f.diagnostic.filename == path), key=lambda f: len(f.route)
    )
    best = {(fault(f.diagnostic), f.diagnostic.code): f for f in inside}
    marks = [
        Mark(best[fault(found), found.code]._replace(diagnostic=found), found)
        for found in most_specific(inside)
    ]
    marks += [Mark(f, _origin(f)) for f in findings if f.checked == path != f.diagnostic.filename]
    return sorted(marks, key=lambda mark: (mark.place.cell or 0, mark.place.location))


def nearest(marks: list[Mark], part: Part, start: Position, end: Position) -> list[Mark]:
    """Those in a selection or, if there is none, those on its lines."""
    rows = Position(start.row, 1), Position(end.row, sys.maxsize)
    inside = [mark for mark in marks if mark.touches(part, start, end)]
    return inside or [mark for mark in marks if mark.touches(part, *rows)]


def _origin(finding: Finding) -> Related:
    path, cell, start = finding.checked, finding.origin_cell, finding.origin
    calls = (s for s in finding.route if (s.filename, s.cell, s.location) == (path, cell, start))
    point = Related(message="", filename=path, cell=cell, location=start, end_location=start)
    return next(calls, point)


def location(place: Diagnostic | Related, snapshot: Snapshot) -> types.Location:
    part = snapshot.part(place.filename, place.cell)
    return types.Location(part.uri, snapshot.lines(part).range(place.location, place.end_location))


def as_diagnostic(mark: Mark, snapshot: Snapshot) -> types.Diagnostic:
    found = mark.found
    headline = found.message
    evidence: list[tuple[Diagnostic | Related, str]] = [(e, e.message) for e in found.related]
    if mark.is_at_origin:
        headline += f" (at {found.filename.name}:{found.location.row}:{found.location.column})"
        evidence.insert(0, (found, found.label or "the fault is here"))
    lines = [headline]
    if found.verdict:
        lines.append(f"{found.verdict}: {found.evidence}")
    if found.help:
        lines.append(f"help: {found.help}")
    return types.Diagnostic(
        range=location(mark.place, snapshot).range,
        message="\n".join(lines),
        severity=SEVERITIES[found.severity],
        code=found.code,
        source="jaxlint",
        related_information=[
            types.DiagnosticRelatedInformation(location(place, snapshot), message)
            for place, message in evidence
        ],
    )
