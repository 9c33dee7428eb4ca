"""JAX606: the clock is read while the device is still working."""

from jaxlint.checks.report import Report
from jaxlint.domain.hazards import UnblockedTiming


def check(event: UnblockedTiming) -> Report:
    return Report(
        f"the clock is read before `{event.dispatch.text}` has finished",
        "measures the dispatch, not the work",
        "wait for the result first: `jax.block_until_ready(result)`",
        ((event.dispatch, "returns at once, and nothing waits for it"),),
    )
