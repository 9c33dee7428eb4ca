"""JAX506: a spec names an axis that the mesh lacks, or one axis twice."""

from jaxlint.checks.report import Report
from jaxlint.domain.events import InvalidAxis


def check(event: InvalidAxis) -> Report:
    if event.mesh is None:
        return Report(
            f"the spec names the axis `{event.axis}` twice",
            "raises DuplicateSpecError",
            "split at most one dimension over each mesh axis",
        )
    axes = ", ".join(f"`{axis}`" for axis in event.mesh.axes or ())
    return Report(
        f"the mesh has no axis `{event.axis}`",
        "raises ValueError",
        f"name one of its axes: {axes}",
        ((event.mesh.place, "the mesh is made here"),),
    )
