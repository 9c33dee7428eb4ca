"""JAX310: code with no visible transform that a caller's `jit` would break."""

from jaxlint.checks.report import Report
from jaxlint.domain.events import Concretised


def check(event: Concretised) -> Report | None:
    if event.trace.kind != "assumed":
        return None
    need = f"{event.operation} needs a concrete value, but `{event.subject.text}` is traced"
    if (argument := event.tracer.argument) in event.trace.overridden:
        return Report(
            f"{need} in any call of `{event.trace.name}` that passes `{argument}`",
            "would raise for a caller that does not leave the default",
            f'mark it as static: `static_argnames="{argument}"`',
        )
    return Report(
        f"{need} if `{event.trace.name}` is jitted",
        "would raise under `jax.jit`",
        "use NumPy or `math` for static numbers, and `jnp.where` or `jax.lax` for traced ones",
    )
