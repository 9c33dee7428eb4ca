"""JAX901: a name that the project's JAX no longer has."""

from jaxlint.checks.api.retirement import dotted, report
from jaxlint.checks.report import Report
from jaxlint.domain.api_events import RetiredUse

ERRORS = {"attribute": "AttributeError", "import": "ImportError", "keyword": "TypeError"}


def check(event: RetiredUse) -> Report | None:
    if not event.retirement.is_removed(event.version):
        return None
    fate = f"was removed in JAX {dotted(event.retirement.removed)}"
    return report(event, fate, f"raises `{ERRORS[event.use]}`")
