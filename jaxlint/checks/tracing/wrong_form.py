"""JAX309: a function's results or arguments do not have the form that its transform asks for."""

from jaxlint.checks.report import Report, short_name
from jaxlint.domain.events import WrongForm


def check(event: WrongForm) -> Report:
    name = short_name(event.transform)
    if event.part == "body":
        return Report(
            f"the body of `{name}` must return a pair, but it returns {event.given}",
            "raises TypeError",
            "return `carry, output`, with `None` for the output if there is none",
        )
    declared = event.declared_at if event.declared_at != event.place else None
    if event.part == "axes":
        return Report(
            f"`in_axes` of `{name}` lists {event.wanted} arguments, but the call has {event.given}",
            "raises ValueError",
            "give `in_axes` one entry for each argument, and pass those by position",
            ((declared, "lists the axes"),) if declared else (),
        )
    return Report(
        f"the backward rule returns {event.given} gradients, "
        f"but its function takes {event.wanted} differentiable arguments",
        "raises TypeError when it is differentiated",
        "return one entry for each argument outside `nondiff_argnums`, or `None` for a zero",
        ((declared, "defines the function"),) if declared else (),
    )
