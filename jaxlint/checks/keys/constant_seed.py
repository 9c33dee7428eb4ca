"""JAX206: a fixed seed where fresh random numbers are wanted."""

from jaxlint.checks.report import Report
from jaxlint.domain.events import ConstantSeed

CONSEQUENCES = {
    "loop": "makes the same key on every pass",
    "step": "makes the same key in every step",
    "call": "makes the same key on every call",
    "parameter": "is used in place of the key that was passed in",
}


def check(event: ConstantSeed) -> Report:
    return Report(
        f"`{event.place.text}` {CONSEQUENCES[event.within]}",
        "always gives the same random bits",
        "seed once at the top of the program and pass keys in, or fold in the step number",
        ((event.draw, "drawn from here"),)
        if event.draw.node.lineno != event.place.node.lineno
        else (),
    )
