"""JAX201: a key is drawn from or split twice."""

from jaxlint.checks.keys.remedies import split
from jaxlint.checks.report import Report
from jaxlint.domain.events import KeyReused


def check(event: KeyReused) -> Report | None:
    if event.pattern != "twice":
        return None
    return Report(
        f"the key `{event.key}` is used again after it was spent",
        "repeats the random bits of the first use",
        "give each use its own key: `key, subkey = jax.random.split(key)`",
        ((event.first, "first spent here"),) if event.first != event.place else (),
        split(event.key, event.first, event.place),
    )
