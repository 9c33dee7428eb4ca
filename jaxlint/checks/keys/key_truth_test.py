"""JAX209: a key has no truth value."""

from jaxlint.checks.report import Report
from jaxlint.domain.events import KeyTested


def check(event: KeyTested) -> Report:
    name = event.place.text
    return Report(
        f"the key `{name}` is tested for truth, which a key does not have",
        "raises an error whenever a key is given",
        f"test `{name} is None`",
    )
