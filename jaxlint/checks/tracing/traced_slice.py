"""JAX307: traced slice bounds."""

from jaxlint.checks.report import Report, concretised
from jaxlint.checks.tracing.remedies import remedy
from jaxlint.domain.events import Concretised


def check(event: Concretised) -> Report | None:
    if event.use != "slice" or event.trace.kind == "assumed":
        return None
    return concretised(
        event,
        "needs static bounds",
        "the result's length would depend on data",
        "use `jax.lax.dynamic_slice` with a static length, or mask with `jnp.where`",
        remedy(event),
    )
