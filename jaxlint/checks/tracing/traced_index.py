"""JAX305: a traced value is used as a Python index."""

from jaxlint.checks.report import Report, concretised, way_to_untrace
from jaxlint.checks.tracing.remedies import remedy
from jaxlint.domain.events import Concretised


def check(event: Concretised) -> Report | None:
    if event.use != "index" or event.trace.kind == "assumed":
        return None
    advice = (
        "hash only static values, such as a shape"
        if event.operation.startswith("hashing")
        else "index a JAX array, use `jax.lax.switch` or `jax.lax.fori_loop`"
    )
    return concretised(
        event,
        "needs a concrete value",
        "raises an error while tracing",
        f"{advice}, or {way_to_untrace(event.trace)}",
        remedy(event),
    )
