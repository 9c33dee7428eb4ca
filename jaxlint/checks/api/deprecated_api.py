"""JAX902: a name that the project's JAX still has, but warns of."""

from jaxlint.checks.api.retirement import dotted, report
from jaxlint.checks.report import Report
from jaxlint.domain.api_events import RetiredUse


def check(event: RetiredUse) -> Report | None:
    row = event.retirement
    if row.is_removed(event.version):
        return None
    end = f", and is removed in {dotted(row.removed)}" if row.removed else ""
    return report(event, f"is deprecated since JAX {dotted(row.deprecated)}{end}", "warns")
