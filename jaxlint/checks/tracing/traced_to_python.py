"""JAX303: a traced value is turned into a Python number."""

from jaxlint.checks.report import Report, concretised
from jaxlint.checks.tracing.remedies import remedy
from jaxlint.domain.events import Concretised


def check(event: Concretised) -> Report | None:
    if event.use != "python" or event.trace.kind == "assumed":
        return None
    advice = "keep it an array, with `.astype(...)` or a `jax.numpy` function, and convert outside"
    if event.operation in ("`.block_until_ready()`", "`.devices()`"):
        advice = "call it on the result, outside the transform"
    if event.operation in ("`.device`", "`.sharding`"):
        advice = "read it outside the transform, or leave the placement to the compiler"
    if event.operation == "a callback":
        label = "runs after the trace, and still closes over the tracer"
        return concretised(event, "needs a concrete value", label, "pass it as an argument")
    return concretised(
        event,
        "needs a concrete value",
        "raises an error while tracing",
        advice,
        remedy(event),
    )
