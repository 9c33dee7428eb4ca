"""JAX204: a spent key is handed on as the next key."""

from jaxlint.checks.keys.remedies import split
from jaxlint.checks.report import Report
from jaxlint.domain.events import KeyKept


def check(event: KeyKept) -> Report:
    return Report(
        f"the key `{event.key}` is {event.how} after it was spent",
        "its next use repeats the same random bits",
        "split first, spend one half and keep the other: `key, subkey = jax.random.split(key)`",
        ((event.spent, "spent here"),),
        split(event.key, event.spent, event.place) if event.key.isidentifier() else (),
    )
