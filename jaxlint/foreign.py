"""Findings that come from ruff, and share a report with ours."""

from dataclasses import dataclass

from jaxlint import catalog
from jaxlint.diagnostic import Diagnostic

# Ruff's ways, old and new, to say that it could not read a file.
RUFF_FAILURES = frozenset({"invalid-syntax", "E902", "E999", "io-error", "panic"})


@dataclass(frozen=True, kw_only=True)
class RuffDiagnostic(Diagnostic):
    url: str | None
    noqa_row: int | None


def is_ours(code: str) -> bool:
    return code.startswith("JAX")


def is_failure(found: Diagnostic) -> bool:
    """Whether it says that code went unchecked. No gate and no baseline lets that pass."""
    return found.code in catalog.FAILURES or found.code in RUFF_FAILURES
