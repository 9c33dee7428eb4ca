"""JAX310: code with no visible transform that a caller's `jit` would break."""

from jaxlint.checks.report import Report
from jaxlint.domain.events import Concretised


def check(event: Concretised) -> Report | None:
    if event.trace.kind != "assumed":
        return None
    if event.trace.overridden:
        return _when_passed(event)
    return Report(
        f"{event.operation} needs a concrete value, but `{event.subject.text}` is traced "
        f"if `{event.trace.name}` is jitted",
        "would raise under `jax.jit`",
        "use NumPy or `math` for static numbers, and `jnp.where` or `jax.lax` for traced ones",
    )


def _when_passed(event: Concretised) -> Report | None:
    """What goes wrong with the defaults left alone is for the other rules to report."""
    if (argument := event.tracer.argument) not in event.trace.overridden:
        return None
    return Report(
        f"{event.operation} needs a concrete value, but `{event.subject.text}` is traced "
        f"once `{argument}` is passed to `{event.trace.name}`",
        "would raise for any caller that does not leave the default",
        f'mark it as static: `static_argnames="{argument}"`',
    )
