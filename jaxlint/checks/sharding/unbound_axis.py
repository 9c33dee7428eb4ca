"""JAX508: a collective over an axis that nothing binds."""

from jaxlint.checks.report import Report
from jaxlint.domain.events import UnboundAxis


def check(event: UnboundAxis) -> Report:
    bound = ", ".join(f"`{axis}`" for axis in event.bound)
    return Report(
        f"nothing binds the axis `{event.axis}` here" + (f", only {bound}" if bound else ""),
        "raises NameError",
        "call it under `jax.shard_map`, or `jax.vmap` or `jax.pmap` with that `axis_name`; "
        "under plain `jit`, write an ordinary reduction",
    )
