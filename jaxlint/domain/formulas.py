"""How a value was computed, kept so that its singular points can be looked for."""

from typing import NamedTuple

from jaxlint.domain.context import Place
from jaxlint.domain.values import Identity, Value


class Formula(NamedTuple):
    operation: str  # As NumPy names it.
    operands: tuple[Value, ...]
    place: Place
    positions: tuple[int, ...] = ()  # Where the operands are written, if in another order.


Formulas = dict[Identity, Formula]  # By the identity of the result.
