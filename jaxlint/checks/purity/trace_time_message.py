"""JAX108: output of static values under a trace."""

from jaxlint.checks.report import Report, about_trace, short_name
from jaxlint.domain.events import Output


def check(event: Output) -> Report | None:
    if event.shows != "static":
        return None
    return Report(
        f"this output runs only while `{short_name(event.trace.name)}` traces its function",
        "not on later calls",
        "use `jax.debug.print` if it should appear on every call",
        about_trace(event),
    )
