"""JAX103: an object that outlives a trace is changed under it."""

from jaxlint.checks.report import Report, about_trace, under
from jaxlint.domain.events import OuterWrite


def check(event: OuterWrite) -> Report | None:
    if event.target == "variable":
        return None
    if event.target == "cache":
        return Report(
            f"`{event.place.text}` caches a tracer {under(event.trace)}",
            "later calls get the tracer of this trace",
            "cache a NumPy array, or compute the value under `jax.ensure_compile_time_eval()`",
            about_trace(event),
        )
    return Report(
        f"`{event.place.text}` changes an object that outlives the trace, {under(event.trace)}",
        "leaks a tracer" if event.leaks else "happens once, while tracing",
        "return the value and store it outside; in a loop, make it a `scan` output",
        about_trace(event),
    )
