"""JAX102: a `global` or `nonlocal` assigned under a trace."""

from jaxlint.checks.report import Report, about_trace, under
from jaxlint.domain.events import OuterWrite


def check(event: OuterWrite) -> Report | None:
    if event.target != "variable":
        return None
    return Report(
        f"`{event.place.text}` outlives the trace but is assigned {under(event.trace)}",
        "leaks a tracer" if event.leaks else "happens once, while tracing",
        "take the value as an argument and return the new one",
        about_trace(event),
    )
