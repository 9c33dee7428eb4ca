"""JAX306: a traced shape, axis, size or count."""

from jaxlint.checks.report import Report, concretised, way_to_untrace
from jaxlint.checks.tracing.remedies import remedy
from jaxlint.domain.events import Concretised


def check(event: Concretised) -> Report | None:
    if event.use != "shape" or event.trace.kind == "assumed":
        return None
    return concretised(
        event,
        "needs a static size, axis or option",
        "shapes are fixed while tracing",
        f"{way_to_untrace(event.trace)}, or compute it with Python or NumPy",
        remedy(event),
    )
