"""JAX501: an array that should be split is created replicated."""

from jaxlint.checks.report import Report
from jaxlint.domain.events import Replicated

SIGNS = {
    "none": "though it is used split",
    "shape": "though it takes its shape from a split array",
    "optimizer": "though the weights are split",
    "partitioning": "though its parameters are annotated as partitioned",
}


def check(event: Replicated) -> Report:
    evidence = [(event.trace.place, "returns it with no `out_shardings`")]
    if event.consumer:
        evidence.append((event.consumer, "split only here, after it was made whole"))
    return Report(
        f"`{event.place.text}` comes out whole on every device, {SIGNS[event.creation.sign]}",
        "no data flows between it and anything that is split",
        "give the `jit` `out_shardings`, or apply `jax.lax.with_sharding_constraint` "
        "(with Explicit axes, pass `out_sharding=`)",
        tuple(item for item in evidence if item[0].node is not event.place.node),
    )
