"""JAX310: code with no visible transform that a caller's `jit` would break."""

from jaxlint.checks.report import Report
from jaxlint.domain.events import Concretised


def check(event: Concretised) -> Report | None:
    if event.trace.kind != "assumed":
        return None
    return Report(
        f"{event.operation} needs a concrete value, but `{event.subject.text}` is traced "
        f"if `{event.trace.name}` is jitted",
        "would raise under `jax.jit`",
        "use NumPy or `math` for static numbers, and `jnp.where` or `jax.lax` for traced ones",
    )
