"""JAX305: a traced value is used as a Python index."""

from jaxlint.checks.report import Report, concretised
from jaxlint.checks.tracing.remedies import remedy
from jaxlint.domain.events import Concretised


def check(event: Concretised) -> Report | None:
    if event.use != "index" or event.trace.kind == "assumed":
        return None
    return concretised(
        event,
        "needs a concrete value",
        "raises an error while tracing",
        "index a JAX array, use `jax.lax.switch` or `jax.lax.fori_loop`, or make it static",
        remedy(event),
    )
