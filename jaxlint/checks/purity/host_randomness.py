"""JAX104: a draw from NumPy's or Python's generator under a trace."""

from jaxlint.checks.report import Report, about_trace, under
from jaxlint.domain.events import HostRandomness


def check(event: HostRandomness) -> Report:
    return Report(
        f"`{event.place.text}` draws on the host {under(event.trace)}",
        "drawn once while tracing, then reused as a constant",
        "pass in a key and draw with `jax.random`",
        about_trace(event),
    )
