"""JAX101: output that shows a tracer, or that was meant to run on every pass."""

import ast

from jaxlint.checks.remedies import Remedy, safety, variables
from jaxlint.checks.report import Report, about_trace, short_name, under
from jaxlint.domain.events import Output


def check(event: Output) -> Report | None:
    if event.shows == "static":
        return None
    if event.shows == "tracer":
        message = f"this output shows a tracer, not a value, {under(event.trace)}"
    else:
        message = (
            f"this output runs once while `{short_name(event.trace.name)}` traces its function"
        )
    return Report(
        message,
        "runs while tracing, not when the computation runs",
        'print with `jax.debug.print("x = {}", x)`, or hand the value to `jax.debug.callback`',
        about_trace(event),
        _remedy(event),
    )


def _remedy(event: Output) -> Remedy:
    call = event.place.node
    if not isinstance(call, ast.Call) or ast.unparse(call.func) != "print":
        return ()
    traced = {name: value for name, value in variables(event.place, call) if value.tracer}
    if any(value.kind == "text" for value in traced.values()):
        return ()  # The tracer was formatted earlier, and no way of printing can undo that.
    # Under these, printing is done by every device, and some ways of running them refuse it.
    is_spread = event.trace.kind in ("pmap", "shard_map")
    arrays = [name for name, value in traced.items() if value.kind != "unknown"]
    return "print", "unsafe" if is_spread else safety(event), *arrays
