"""JAX607: a long Python loop in a traced function."""

from jaxlint.checks.report import Report, about_trace, under
from jaxlint.domain.hazards import UnrolledLoop


def check(event: UnrolledLoop) -> Report:
    return Report(
        f"a Python loop of {event.passes} passes is unrolled {under(event.trace)}",
        "each pass is traced and compiled anew",
        "use `jax.lax.scan` or `jax.lax.fori_loop`, or map it with `jax.vmap`",
        about_trace(event),
    )
