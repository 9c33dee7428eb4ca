"""The record behind every output format."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Verdict = Literal["confirmed", "not-reproduced", "inconclusive"]


class UsageError(Exception):
    """A setting, a rule selector or a path is wrong. The message names the cause."""


@dataclass(frozen=True, order=True)
class Position:
    """A place in a file. Both numbers count from 1, the column in code points."""

    row: int
    column: int


@dataclass(frozen=True, kw_only=True)
class Related:
    """A piece of evidence for a finding, such as the transform that traces a value."""

    message: str
    filename: Path
    location: Position
    end_location: Position


@dataclass(frozen=True, kw_only=True)
class Diagnostic:
    """One finding. `end_location` is exclusive."""

    code: str
    name: str
    severity: Literal["error", "warning"]
    message: str
    filename: Path
    location: Position
    end_location: Position
    label: str = ""
    """What JAX does at this place."""
    help: str = ""
    """What to write instead."""
    related: tuple[Related, ...] = ()
    verdict: Verdict | None = None
    """What the runtime checker made of it; None if it was not asked."""
    evidence: str = ""
    """What JAX did, or why there is no answer."""
