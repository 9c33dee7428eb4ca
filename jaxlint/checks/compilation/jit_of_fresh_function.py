"""JAX601: a new function object is compiled again and again."""

from jaxlint.checks.report import Report, short_name
from jaxlint.domain.hazards import Recompiled


def check(event: Recompiled) -> Report:
    return Report(
        f"`{short_name(event.transform)}` compiles a new function object again and again",
        "the cache is found by the function's identity",
        "wrap the function once, outside, and pass what changes as arguments",
        ((event.repeated_at, "on each pass of this loop" if event.in_loop else "called again"),),
    )
