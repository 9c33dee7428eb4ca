"""JAX403: an API that works in place is given a JAX array."""

from jaxlint.checks.report import Report
from jaxlint.domain.events import InPlaceCall

REMEDIES = {
    "result": "call the form that returns a new array, and assign the result",
    "inplace": "pass `inplace=False` and assign the result",
    "at": "make an updated copy with `x = x.at[...].set(value)`",
}


def check(event: InPlaceCall) -> Report:
    if event.remedy == "indexer":
        return Report(
            f"`{event.operation}` is called on an array, which has no such method",
            "raises AttributeError",
            f"update through `.at`: `x = x.at[i]{event.operation[:-1]}value)`",
        )
    return Report(
        f"`{event.operation}` works in place, but JAX arrays are immutable",
        "raises an error",
        REMEDIES[event.remedy],
    )
