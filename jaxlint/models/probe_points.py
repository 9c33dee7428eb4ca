"""The numbers at which a condition suggests that its branches be probed."""

import math
from collections.abc import Iterator

from jaxlint.domain.values import Const, Data, Identity, Value
from jaxlint.models.probing import COMPARISONS, OVERFLOW, SMALL, Point, Probe, formula_of
from jaxlint.models.tracers import slope_of

OF_EITHER_SIGN = ("add", "sub", "same", "sum", "cos", "tan", "log")


def points(test: Probe, whole: Probe, huge: list[float]) -> Iterator[Point]:
    """One tested unknown at a time takes each telling number; then all data is zero."""
    base = whole.generic()
    finite = [n for n in test.numbers if math.isfinite(n)]
    numbers = [0.0, *finite, *(-n for n in finite), 1.0, -1.0, *huge]
    data = [i for i, value in test.unknowns.items() if value.kind != "scalar" and i in base]
    is_signed = any(n < 0 for n in finite) or 1.0 in finite or _asks_for_a_sign(test)
    for identity in data:
        others = [base[other] for other in test.unknowns if other is not identity and other in base]
        for value in dict.fromkeys(numbers + others):
            if value >= 0 or value == -OVERFLOW or (is_signed and value == -1.0):
                yield base | {identity: value}
    for identity, formula in test.formulas.items():
        top = formula.operands[0] if formula.operation == "truediv" else None
        if type(top) is Data and top.identity in data:  # A share is zero while its total is not.
            yield base | {identity: 0.0}
        # A result that is tested against zero is expected to be zero at times.
        if formula.operation in COMPARISONS and _is_zero(formula.operands[1]):
            tested = formula.operands[0]
            if type(tested) is Data and tested.identity in test.formulas:
                yield base | {tested.identity: 0.0}
    yield from (base | {identity: 0.0} for identity in vanishing(test))
    # The limit that a length is held against is a setting, and is not zero.
    is_length = test.uses("norm", "square")
    compared = (f.operands for f in test.formulas.values() if f.operation in COMPARISONS)
    limits = {o.identity for operands in compared for o in operands if type(o) is Data}
    varying = [i for i in data if not is_length or i not in limits or slope_of(test.unknowns[i])]
    yield base | {i: 0.0 for i in varying if test.unknowns[i].tracer}
    if is_length and not any(value.tracer for value in test.unknowns.values()):
        yield base | dict.fromkeys(varying, 0.0)


def vanishing(test: Probe) -> list[Identity]:
    """The differences that are tested against zero or an epsilon, and so are feared to cancel."""
    compared = (f.operands for f in test.formulas.values() if f.operation in COMPARISONS)
    tested = (_difference(test, value) for value, limit in compared if _is_tiny(limit))
    return [value.identity for value in tested if type(value) is Data]


def _difference(test: Probe, value: Value) -> Value | None:
    """`a - b`, or a result within `abs`, which shows that it has either sign."""
    formula = formula_of(test.formulas, value)
    if formula and formula.operation == "abs":
        inner = formula_of(test.formulas, formula.operands[0])
        return formula.operands[0] if inner and inner.operation in OF_EITHER_SIGN else None
    return value if formula and formula.operation == "sub" else None


def _is_tiny(value: Value) -> bool:
    number = value.value if type(value) is Const else None
    return isinstance(number, (int, float)) and 0 <= number <= SMALL


def _asks_for_a_sign(test: Probe) -> bool:
    """`x > 0` may only single out zero; `x < 0` and `x >= 0` expect negative numbers."""
    return any(
        formula.operation in ("lt", "ge") and _is_zero(formula.operands[1])
        for formula in test.formulas.values()
    )


def _is_zero(value: Value) -> bool:
    return type(value) is Const and value.value == 0
