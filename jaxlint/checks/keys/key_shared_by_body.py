"""JAX203: a mapped or scanned body spends a key that all its items share."""

from jaxlint.checks.report import Report, short_name
from jaxlint.domain.events import KeyShared


def check(event: KeyShared) -> Report:
    name = short_name(event.repeat.name)
    return Report(
        f"the key `{event.key}` is the same for every item of `{name}`",
        "every item gets the same random bits",
        "split it into one key for each item and map over those, or fold in the item's index",
        ((event.repeat.place, "runs its function for many items"),)
        if event.repeat.place.node is not event.place.node
        else (),
    )
