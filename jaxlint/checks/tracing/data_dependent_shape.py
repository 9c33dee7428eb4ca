"""JAX308: an operation whose result's shape depends on traced data."""

from jaxlint.checks.report import Report, concretised
from jaxlint.domain.events import Concretised


def check(event: Concretised) -> Report | None:
    if event.use != "data-shape" or event.trace.kind == "assumed":
        return None
    return concretised(
        event,
        "gives a shape that is not known while tracing",
        "shapes are fixed while tracing",
        "keep the shape with `jnp.where(mask, x, 0)`, or pass a static size",
    )
