"""What is recorded about an optimizer's updates."""

from jaxlint.domain.context import Place
from jaxlint.domain.record import slotted
from jaxlint.domain.values import Identity


@slotted
class Step:
    """One update. `reached` is the outermost call that has handed back its result."""

    is_state: bool
    old: Identity
    new: Identity
    made_at: Place
    reached: Place
    born: int
    is_stored: bool = False
