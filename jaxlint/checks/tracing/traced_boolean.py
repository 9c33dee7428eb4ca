"""JAX302: Python's boolean operators and comparing builtins on a traced value."""

from jaxlint.checks.report import Report, concretised
from jaxlint.checks.tracing.remedies import remedy
from jaxlint.domain.events import Concretised


def check(event: Concretised) -> Report | None:
    if event.use != "boolean" or event.trace.kind == "assumed":
        return None
    return concretised(
        event,
        "needs a concrete value",
        "raises TracerBoolConversionError",
        "use `&`, `|` and `~`, or `jnp.maximum`, `jnp.any`, `jnp.isin` and their kin",
        remedy(event),
    )
