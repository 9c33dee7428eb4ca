"""JAX709: a differentiated function never reads the parameter that it is differentiated by."""

from jaxlint.checks.report import Report, short_name
from jaxlint.domain.hazards import UnusedGradArgument


def check(event: UnusedGradArgument) -> Report:
    return Report(
        f"this function reads `{event.place.text}` from outside, and never its parameter "
        f"`{event.parameter}`, so `{short_name(event.transform)}` gives a gradient of zero",
        f"a constant to `{short_name(event.transform)}`",
        f"compute the result from `{event.parameter}`",
        ((event.call, f"differentiates by `{event.parameter}`"),),
    )
