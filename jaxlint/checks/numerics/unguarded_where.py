"""JAX708: JAX703's patterns where no differentiation is in sight, and those with less evidence."""

from jaxlint.checks.numerics.nan_gradient import phrase
from jaxlint.checks.report import Report
from jaxlint.domain.hazards import MaskedSingularity


def check(event: MaskedSingularity) -> Report | None:
    if event.differentiated_by is not None:
        return None
    return phrase(event, "would not", "a", "the gradient is NaN there, if this is differentiated")
