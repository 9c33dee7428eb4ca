"""JAX401: item assignment on a JAX array."""

from jaxlint.checks.mutation.remedies import updated_copy
from jaxlint.checks.report import Report
from jaxlint.domain.events import ItemAssignment

METHODS = {"Add": "add", "Sub": "subtract", "Mult": "multiply", "Div": "divide", "Pow": "power"}


def check(event: ItemAssignment) -> Report:
    if event.through_numpy:
        return Report(
            f"`{event.place.text}` changes NumPy's view of a JAX array, which is read-only",
            "raises ValueError",
            "make a copy with `np.array(x)` rather than `np.asarray(x)`",
        )
    if event.operator == "del":
        advice = "make a copy without the item: `x = jnp.delete(x, i)`"
    else:
        advice = f"make an updated copy: `x = x.at[i].{METHODS.get(event.operator, 'set')}(value)`"
    if event.through_at:
        message = f"`{event.place.text}` is assigned to, but `.at[]` only makes updated copies"
        return Report(message, "raises TypeError", advice)
    if event.is_presumed:  # No fix: a caller that passes NumPy's array relies on the change.
        message = f"`{event.place.text}` changes an argument in place, which a JAX array forbids"
        return Report(message, "raises TypeError", advice)
    return Report(
        f"`{event.place.text}` changes a JAX array, which is immutable",
        "raises TypeError",
        advice,
        remedy=updated_copy(event),
    )
