"""JAX303: a traced value is turned into a Python number."""

from jaxlint.checks.report import Report, concretised
from jaxlint.checks.tracing.remedies import remedy
from jaxlint.domain.events import Concretised


def check(event: Concretised) -> Report | None:
    if event.use != "python" or event.trace.kind == "assumed":
        return None
    return concretised(
        event,
        "needs a concrete value",
        "raises an error while tracing",
        "keep it an array, with `.astype(...)` or a `jax.numpy` function, and convert outside",
        remedy(event),
    )
