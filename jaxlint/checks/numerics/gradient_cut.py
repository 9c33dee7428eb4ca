"""JAX707: a Python number taken from a differentiated array has no gradient."""

from jaxlint.checks.report import Report
from jaxlint.domain.hazards import GradientCut


def check(event: GradientCut) -> Report:
    return Report(
        f"`{event.operation}` drops the gradient of a value that the result depends on",
        "the number counts as a constant, and nothing raises",
        "keep it an array; if no gradient is wanted, say so with `jax.lax.stop_gradient`",
        ((event.trace.place, "differentiates it"),),
    )
