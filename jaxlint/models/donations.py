"""Donated buffers where paths meet: a variable that may hold an array is deleted with it."""

from collections.abc import Sequence

from jaxlint.domain.context import Donation, Path
from jaxlint.domain.machine import Machine
from jaxlint.domain.store import Changes, Slot
from jaxlint.domain.trees import leaves
from jaxlint.domain.values import Data, Value

MAX_HOLDERS = 4


def holders(m: Machine, array: Data) -> list[Data]:
    """The array, and the joined values that are this array on some path."""
    return [array, *m.ledger.slots.get((array, "holders"), ())]


def across_join(m: Machine, slot: Slot, joined: Value, paths: Sequence[Path]) -> Changes:
    """What the ledger must say of `joined`, which a variable holds once these paths have met."""
    facts: Changes = {}
    merged = leaves([joined])
    for path in paths:
        changes, guards = path.changes, path.guards
        held = changes.get(slot, slot[0].slots.get(slot[1]))
        own = leaves([held]) if isinstance(held, Value) else []
        for old, new in zip(own, merged, strict=True) if len(own) == len(merged) else ():
            if old is new:
                continue
            donation = changes.get((m.ledger, old), m.ledger.slots.get(old))
            if type(donation) is Donation:
                facts[m.ledger, new] = donation._replace(guards=(*donation.guards, *guards[-1:]))
            elif slot in changes:
                facts[m.ledger, (old, "holders")] = (new, *holders(m, old)[1:MAX_HOLDERS])
    return facts
