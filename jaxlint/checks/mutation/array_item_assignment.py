"""JAX401: item assignment on a JAX array."""

from jaxlint.checks.report import Report
from jaxlint.domain.events import ItemAssignment

METHODS = {"Add": "add", "Sub": "subtract", "Mult": "multiply", "Div": "divide", "Pow": "power"}


def check(event: ItemAssignment) -> Report:
    if event.operator == "del":
        remedy = "make a copy without the item: `x = jnp.delete(x, i)`"
    else:
        remedy = f"make an updated copy: `x = x.at[i].{METHODS.get(event.operator, 'set')}(value)`"
    return Report(
        f"`{event.place.text}` changes a JAX array, which is immutable",
        "raises TypeError",
        remedy,
        remedy=() if event.operator == "del" else ("item",),
    )
