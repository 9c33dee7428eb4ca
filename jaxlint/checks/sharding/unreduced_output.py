"""JAX511: `out_specs` claims replication without a reduction."""

from jaxlint.checks.report import Report
from jaxlint.domain.events import UnreducedOutput


def check(event: UnreducedOutput) -> Report:
    return Report(
        f"`out_specs` omits `{event.axis}`, but the result differs along that axis",
        "raises ValueError" if event.checked else "silently returns one shard's value",
        f'reduce it with `jax.lax.psum(x, "{event.axis}")`, or name the axis in `out_specs`',
    )
