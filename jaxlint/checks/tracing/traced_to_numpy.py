"""JAX304: NumPy or SciPy is given a traced value."""

from jaxlint.checks.report import Report, concretised
from jaxlint.checks.tracing.remedies import remedy
from jaxlint.domain.events import Concretised


def check(event: Concretised) -> Report | None:
    if event.use != "numpy" or event.trace.kind == "assumed":
        return None
    return concretised(
        event,
        "needs a concrete value",
        "NumPy cannot convert a tracer",
        "use `jax.numpy` or `jax.scipy` and JAX arrays, or call out with `jax.pure_callback`",
        remedy(event),
    )
