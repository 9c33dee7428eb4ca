"""JAX106: something that a compiled function captured is rebound."""

from jaxlint.checks.report import Report
from jaxlint.domain.events import StaleCapture


def check(event: StaleCapture) -> Report:
    return Report(
        f"`{event.place.text}` changes after a compiled function captured it",
        "the compiled function keeps the old value",
        "pass the value to the compiled function as an argument",
        (
            (event.read, "read here while tracing"),
            (event.call, "called again here, without a new trace"),
        ),
    )
