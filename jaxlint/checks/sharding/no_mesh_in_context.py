"""JAX509: a bare `PartitionSpec` with no mesh set."""

from jaxlint.checks.report import Report
from jaxlint.domain.events import NoMesh


def check(event: NoMesh) -> Report:
    return Report(
        f"`{event.operation}` is given a bare `PartitionSpec`, but no mesh is set",
        "raises an error",
        "call it under `with jax.set_mesh(mesh):`, or pass `NamedSharding(mesh, spec)`",
    )
