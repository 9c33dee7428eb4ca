"""JAX301: Python control flow on a traced value."""

from jaxlint.checks.report import Report, concretised
from jaxlint.checks.tracing.remedies import remedy
from jaxlint.domain.events import Concretised


def check(event: Concretised) -> Report | None:
    if event.use != "branch" or event.trace.kind == "assumed":
        return None
    return concretised(
        event,
        "needs a concrete value",
        "raises TracerBoolConversionError",
        "select with `jnp.where`, branch or loop with `jax.lax.cond` or `jax.lax.while_loop`, "
        "or make the argument static",
        remedy(event),
    )
