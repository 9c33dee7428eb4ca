"""JAX603: a static argument that cannot be hashed."""

from jaxlint.checks.report import Report
from jaxlint.domain.hazards import UnhashableStatic


def check(event: UnhashableStatic) -> Report:
    return Report(
        f"the static argument `{event.parameter}` must be hashable, but it is {event.what}",
        "raises ValueError",
        "pass a tuple or a frozen dataclass of Python values, and leave arrays traced",
        ((event.wrapped_at, f"makes `{event.parameter}` static"),),
    )
