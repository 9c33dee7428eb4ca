"""JAX105: the clock or like input is frozen into a trace."""

from jaxlint.checks.report import Report, about_trace, under
from jaxlint.domain.events import HostInput


def check(event: HostInput) -> Report:
    return Report(
        f"`{event.place.text}` is read once and frozen into the result {under(event.trace)}",
        "later calls reuse the first reading",
        "read it outside the traced function and pass it as an argument",
        about_trace(event),
    )
