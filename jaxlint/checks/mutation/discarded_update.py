"""JAX402: an updated copy is dropped."""

from jaxlint.checks.mutation.remedies import assigned
from jaxlint.checks.report import Report
from jaxlint.domain.events import Discarded


def check(event: Discarded) -> Report | None:
    if event.is_placement:
        return None
    return Report(
        f"the result of `{event.operation}` is dropped",
        "returns an updated copy and leaves the original as it was",
        "assign the result",
        remedy=assigned(event),
    )
