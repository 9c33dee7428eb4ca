"""JAX601: a new function object is compiled again and again."""

from jaxlint.checks.report import Report, short_name
from jaxlint.domain.hazards import Recompiled

CONTROL_FLOW = ("cond", "switch", "scan", "map", "fori_loop", "while_loop")
REPETITIONS = {
    "loop": "on each pass of this loop",
    "calls": "called again",
    "entry": "on each call of this function",
    "library": "this function does not keep it",
}


def check(event: Recompiled) -> Report:
    is_control_flow = event.transform.rpartition(".")[2] in CONTROL_FLOW
    when = (
        "on each call from outside `jit`" if event.repeated_by == "library" else "again and again"
    )
    return Report(
        f"`{short_name(event.transform)}` compiles a new function object {when}",
        "the cache is found by the function's identity",
        "outside `jit` it is compiled by itself; call it from a function that is jitted once"
        if is_control_flow
        else "wrap the function once, outside, and pass what changes as arguments",
        ((event.repeated_at, REPETITIONS[event.repeated_by]),),
    )
