"""JAX302: Python's boolean operators and comparing builtins on a traced value."""

from jaxlint.checks.report import Report, concretised
from jaxlint.checks.tracing.remedies import remedy
from jaxlint.domain.events import Concretised


def check(event: Concretised) -> Report | None:
    if event.use != "boolean" or event.trace.kind == "assumed":
        return None
    advice = (
        "sort with `jnp.sort` or `jnp.argsort`"
        if "sort" in event.operation
        else "use `&`, `|` and `~`, or `jnp.maximum`, `jnp.any`, `jnp.isin` and their kin"
    )
    return concretised(
        event,
        "needs a concrete value",
        "raises TracerBoolConversionError",
        advice,
        remedy(event),
    )
