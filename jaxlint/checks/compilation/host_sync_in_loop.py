"""JAX608: a result is brought to the host on every step."""

from jaxlint.checks.report import Report
from jaxlint.domain.hazards import HostSync


def check(event: HostSync) -> Report:
    return Report(
        f"`{event.place.text}` waits for the device on every pass",
        "the next step cannot be dispatched meanwhile",
        "collect the arrays and convert them after the loop, or convert only now and then",
        ((event.dispatch, "the step"),),
    )
