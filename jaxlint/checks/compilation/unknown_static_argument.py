"""JAX602: a static or donated argument that the function does not have."""

from jaxlint import catalog
from jaxlint.checks.report import Report
from jaxlint.domain.hazards import UnknownParameter


def check(event: UnknownParameter) -> Report:
    if isinstance(event.given, int) and 0 <= event.given < len(event.parameters):
        name = event.parameters[event.given]
        return Report(
            f"`{event.option}` has position {event.given}, but `{name}` is not passed by position",
            "raises ValueError",
            f"pass `{name}` by position: `checkpoint` counts neither keywords nor defaults",
        )
    if isinstance(event.given, str):
        hint = catalog.suggest(event.given, event.parameters)
        problem = f"names `{event.given}`, which is no parameter of the function{hint}"
    else:
        problem = f"has position {event.given}, past the function's last parameter (the first is 0)"
    return Report(
        f"`{event.option}` {problem}",
        "raises ValueError",
        f"choose among its parameters: {', '.join(event.parameters) or 'it has none'}",
    )
