"""The record behind every output format."""

from dataclasses import dataclass, field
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
    cell: int | None = None


@dataclass(frozen=True, kw_only=True)
class Edit:
    """Text to put in place of a span of the finding's file. `end_location` is exclusive."""

    content: str
    location: Position
    end_location: Position


@dataclass(frozen=True, kw_only=True)
class Fix:
    """Edits that mend a finding together. In a notebook they all lie in the finding's cell."""

    message: str
    applicability: Literal["safe", "unsafe"]
    edits: tuple[Edit, ...]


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
    cell: int | None = None
    """In a notebook: the cell, from 1 with Markdown cells counted. Rows are then within it."""
    fix: Fix | None = None
    _remedy: tuple[str, ...] = field(default=(), repr=False, compare=False)
    """Private: the kind of fix that the check asks for, then its arguments."""
