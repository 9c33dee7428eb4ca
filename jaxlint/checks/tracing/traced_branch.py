"""JAX301: Python control flow on a traced value."""

from jaxlint.checks.report import Report, concretised, way_to_untrace
from jaxlint.checks.tracing.remedies import remedy
from jaxlint.domain.events import Concretised


def check(event: Concretised) -> Report | None:
    if event.use != "branch" or event.trace.kind == "assumed":
        return None
    advice = (
        "select with `jnp.where`, branch or loop with `jax.lax.cond` or `jax.lax.while_loop`"
        if event.operation != "`assert`"
        else "check it at run time with `checkify.check` or `equinox.error_if`"
    )
    return concretised(
        event,
        "needs a concrete value",
        "raises TracerBoolConversionError",
        f"{advice}, or {way_to_untrace(event.trace)}",
        remedy(event),
    )
