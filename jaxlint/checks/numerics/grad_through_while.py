"""JAX705: reverse mode through a loop of dynamic length."""

from jaxlint.checks.report import Report, short_name
from jaxlint.domain.hazards import ReverseThroughLoop


def check(event: ReverseThroughLoop) -> Report:
    return Report(
        f"`{short_name(event.transform)}` cannot go backwards through a loop of dynamic length",
        "raises ValueError",
        "use `jax.lax.scan` or static bounds, forward mode (`jax.jacfwd`), or a `jax.custom_vjp`",
        ((event.loop, "the result depends on the differentiated argument through this loop"),),
    )
