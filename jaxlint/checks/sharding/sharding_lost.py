"""JAX503: a reshape or a scan gathers a split array."""

from jaxlint.checks.report import Report
from jaxlint.domain.events import Gathered


def check(event: Gathered) -> Report:
    if event.by == "reshape":
        return Report(
            "this reshape merges a split axis into an unsplit one before it",
            "gathers the whole array on every device",
            "constrain the result, or transpose so that the split axis comes first",
        )
    return Report(
        f"`{event.by}` runs over an axis that is split across devices",
        "gathers the whole array on every device",
        "split another axis: constrain the input to `P(None, axis)` first",
    )
