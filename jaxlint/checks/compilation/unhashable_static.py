"""JAX603: a static argument that cannot be hashed."""

from jaxlint.checks.report import Report
from jaxlint.domain.hazards import UnhashableStatic


def check(event: UnhashableStatic) -> Report:
    evidence = ((event.wrapped_at, f"makes `{event.parameter}` static"),)
    if event.transform == "jax.custom_vjp":
        return Report(
            f"`{event.parameter}` is traced, but `custom_vjp` lists it in `nondiff_argnums`",
            "raises UnexpectedTracerError",
            "make it an ordinary argument, and return `None` for it from the backward rule",
            evidence,
        )
    return Report(
        f"the static argument `{event.parameter}` must be hashable, but it is {event.what}",
        "raises ValueError",
        "pass a tuple or a frozen dataclass of Python values, and leave arrays traced",
        evidence,
    )
