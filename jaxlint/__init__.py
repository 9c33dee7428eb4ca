"""A linter for JAX programs. The names in `__all__` are the whole public API."""

from typing import TYPE_CHECKING

from jaxlint.diagnostic import Diagnostic, Edit, Fix, Position, Related, UsageError
from jaxlint.version import __version__

if TYPE_CHECKING:
    from jaxlint.frontends.api import check_paths, check_source, verify_call

__all__ = [
    "Diagnostic",
    "Edit",
    "Fix",
    "Position",
    "Related",
    "UsageError",
    "__version__",
    "check_paths",
    "check_source",
    "verify_call",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # Loaded on first use, so that `jaxlint --version` and flake8 start without the engine.
        if name in ("check_paths", "check_source", "verify_call"):
            from jaxlint.frontends import api

            return getattr(api, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
