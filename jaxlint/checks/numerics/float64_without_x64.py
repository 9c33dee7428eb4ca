"""JAX701: a program asks for 64 bits and never turns them on."""

from jaxlint.checks.report import Report
from jaxlint.domain.hazards import WideType


def check(event: WideType) -> Report:
    return Report(
        f"`{event.dtype}` is requested, but the program never turns 64-bit types on",
        "gives half the bits, with only a warning",
        'call `jax.config.update("jax_enable_x64", True)` at start-up',
    )
