"""JAX512: every shard draws the same numbers."""

from jaxlint.checks.report import Report, short_name
from jaxlint.domain.events import SameDrawOnShards


def check(event: SameDrawOnShards) -> Report:
    return Report(
        f"every shard of `{short_name(event.trace.name)}` draws these numbers from the same key",
        "the same random bits on each shard",
        "fold in the shard's index: `jax.random.fold_in(key, jax.lax.axis_index(axis))`",
        ((event.trace.place, "gives each shard the same key"),),
    )
