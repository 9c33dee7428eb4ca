"""JAX702: an index past the end of an array."""

from jaxlint.checks.report import Report
from jaxlint.domain.hazards import OutOfBounds


def check(event: OutOfBounds) -> Report:
    return Report(
        f"the index `{event.index}` runs out of the array, given {event.length}",
        "the update is dropped, or the read clamped"
        if event.is_update
        else "reads the nearest item",
        "correct the index, or say what should happen with `.at[...].get(mode=...)`",
    )
