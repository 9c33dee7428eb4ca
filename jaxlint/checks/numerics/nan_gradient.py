"""JAX703: a single `where` does not keep a singular point out of the gradient."""

from jaxlint.checks.report import Report
from jaxlint.domain.hazards import MaskedSingularity

REMEDY = (
    "make the operand safe first, with a second `where`: `jnp.where(ok, f(jnp.where(ok, x, 1)), y)`"
)


def check(event: MaskedSingularity) -> Report | None:
    if event.differentiated_by is None:
        return None
    return Report(
        f"`where` does not keep the singular point of `{event.at.text}` out of the gradient",
        "the gradient is NaN there",
        REMEDY,
        (
            (event.at, "is evaluated on the unselected items too"),
            (event.differentiated_by.place, "differentiates it"),
        ),
    )
