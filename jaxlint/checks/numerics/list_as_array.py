"""JAX706: a Python list where JAX wants an array."""

from jaxlint.checks.report import Report
from jaxlint.domain.hazards import ListAsArray


def check(event: ListAsArray) -> Report:
    operation = f"`{event.operation}`" if "." in event.operation else event.operation
    kind = "tuple" if event.is_tuple else "list"
    return Report(
        f"{operation} needs an array, but `{event.subject.text}` is a {kind}",
        "raises TypeError",
        "convert it with `jnp.array(...)` or `jnp.stack(...)`",
    )
