"""Readings of the clock, and the work that the device may still be doing."""

from dataclasses import field
from typing import NamedTuple

from jaxlint.domain.context import Place
from jaxlint.domain.record import slotted
from jaxlint.domain.values import Identity


class Dispatch(NamedTuple):
    place: Place
    born: int


class Reading(NamedTuple):
    place: Place
    born: int
    pending: Dispatch | None


@slotted
class Stopwatch:
    """It does not follow paths: a wait on any of them counts for all."""

    readings: dict[Identity, Reading] = field(default_factory=dict)
    latest: Dispatch | None = None
    is_pending: bool = False
    waited: int = 0  # When the host last waited.
    after_yield: Reading | None = None  # A context manager's second reading, evaluated early.
