"""Findings, and the rule that one fault gives one of them."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from jaxlint import catalog
from jaxlint.diagnostic import Diagnostic, Position

# Where rules of one family meet at one place, the earliest here speaks; others come in between.
FIRST = ("JAX208", "JAX207", "JAX205", "JAX204", "JAX203", "JAX202")
LAST = ("JAX108", "JAX310")
ADVICE = {
    "JAX001": "mend the file, or add it to `exclude`",
    "JAX002": "this is a bug in jaxlint; please report it with this code",
}


class Finding(NamedTuple):
    """A diagnostic, and the place in the checked file that leads to it."""

    diagnostic: Diagnostic
    checked: Path
    origin: Position


def failure(code: str, message: str, path: Path, position: Position) -> Finding:
    rule = catalog.RULES[code]
    diagnostic = Diagnostic(
        code=code,
        name=rule.name,
        severity=rule.severity,
        message=message,
        filename=path,
        location=position,
        end_location=position,
        help=ADVICE[code],
    )
    return Finding(diagnostic, path, position)


def _preference(finding: Finding) -> tuple[object, ...]:
    found = finding.diagnostic
    rank = FIRST.index(found.code) if found.code in FIRST else len(FIRST) + (found.code in LAST)
    return rank, finding.checked != found.filename, finding.checked, found.code


def most_specific(findings: Iterable[Finding]) -> list[Finding]:
    """One finding for each place and family, in the order of the files and their lines."""
    best: dict[tuple[Path, Position, str], Finding] = {}
    for finding in sorted(findings, key=_preference):
        found = finding.diagnostic
        best.setdefault((found.filename, found.location, found.code[:4]), finding)
    return [best[key] for key in sorted(best)]
