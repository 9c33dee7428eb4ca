"""JAX504: nothing is split over a mesh."""

from jaxlint.checks.report import Report
from jaxlint.domain.events import UnusedMesh


def check(event: UnusedMesh) -> Report:
    axes = ", ".join(f"`{axis}`" for axis in event.axes)
    return Report(
        f"nothing is split over this mesh: no spec names {axes}",
        "no device gets a share of the work",
        f'place the data: `jax.device_put(batch, NamedSharding(mesh, P("{event.axes[0]}")))`',
    )
