"""JAX101: output that shows a tracer, or that was meant to run on every pass."""

from jaxlint.checks.remedies import printed
from jaxlint.checks.report import Report, about_trace, short_name, under
from jaxlint.domain.events import Output


def check(event: Output) -> Report | None:
    if event.shows == "static":
        return None
    if event.shows == "format":
        return Report(
            f"this text is formatted {under(event.trace)}, so it shows a tracer, not a value",
            "formatted while tracing, not when the computation runs",
            'pass the value as an argument: `jax.debug.print("x = {}", x)`',
            about_trace(event),
        )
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
        printed(event) if event.place.text.startswith("print") else (),
    )
