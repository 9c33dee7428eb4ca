"""JAX202: the same key is spent on each pass of a loop."""

from jaxlint.checks.report import Report
from jaxlint.domain.events import KeyReused


def check(event: KeyReused) -> Report | None:
    if event.pattern != "loop":
        return None
    return Report(
        f"the key `{event.key}` is the same on every pass of the loop",
        "every pass gets the same random bits",
        "split inside the loop, `key, subkey = jax.random.split(key)`, or fold in the index",
        ((event.first, "this loop never replaces it"),) if event.first != event.place else (),
        ("split-each", event.key),
    )
