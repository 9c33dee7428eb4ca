"""JAX510: a call for Auto axes on Explicit ones, or the reverse."""

from jaxlint.checks.report import Report
from jaxlint.domain.events import AxisTypeMismatch


def check(event: AxisTypeMismatch) -> Report:
    found, needed = ("Explicit", "Auto") if event.is_explicit else ("Auto", "Explicit")
    other = "jax.reshard" if event.is_explicit else "jax.lax.with_sharding_constraint"
    return Report(
        f"`{event.operation}` needs {needed} axes, but `{event.axis}` is {found}",
        "raises ValueError",
        f"use `{other}`, or make the mesh with `axis_types=(AxisType.{needed}, ...)`",
        ((event.mesh.place, f"makes `{event.axis}` {found}"),),
    )
