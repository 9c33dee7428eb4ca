"""JAX708: JAX703's pattern, where no differentiation is in sight."""

from jaxlint.checks.numerics.nan_gradient import REMEDY
from jaxlint.checks.report import Report
from jaxlint.domain.hazards import MaskedSingularity


def check(event: MaskedSingularity) -> Report | None:
    if event.differentiated_by is not None:
        return None
    return Report(
        f"`{event.guard}` would not keep the singular point of `{event.at.text}` out of a gradient",
        "the gradient is NaN there, if this is differentiated",
        REMEDY if event.guard == "where" else "clamp the operand, not the result",
        ((event.at, "is evaluated on the unselected items too"),),
    )
