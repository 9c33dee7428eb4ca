"""JAX502: a placement under `jit` where a constraint is needed."""

from jaxlint.checks.report import Report, about_trace, under
from jaxlint.domain.events import PlacementIgnored


def check(event: PlacementIgnored) -> Report:
    return Report(
        f"a placement on Auto axes does not constrain the layout {under(event.trace)}",
        "silently ignored",
        "use `jax.lax.with_sharding_constraint`",
        about_trace(event),
    )
