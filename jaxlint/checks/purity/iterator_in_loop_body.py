"""JAX107: an outer iterator is advanced under a trace."""

from jaxlint.checks.report import Report, about_trace, under
from jaxlint.domain.events import OuterIterator


def check(event: OuterIterator) -> Report:
    return Report(
        f"`{event.place.text}` advances an outer iterator {under(event.trace)}",
        "runs once while tracing, so every pass gets the same item",
        "stack the items and pass them in, as the `xs` of `jax.lax.scan` or as an argument",
        about_trace(event),
    )
