"""A `where` that hides a singular point from the result but not from the gradient.

The masked expression and the condition are evaluated on a few probe numbers. It is a fault if,
at some probe, the branch is not selected and one of its operations has no finite derivative.
"""

import ast
import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from jaxlint.domain.context import Place
from jaxlint.domain.formulas import Formula, Formulas
from jaxlint.domain.hazards import Flaw, MaskedSingularity
from jaxlint.domain.machine import Machine
from jaxlint.domain.trees import exact_items
from jaxlint.domain.values import Data, Identity, Slope, Value, is_number
from jaxlint.models.probe_points import points, vanishing
from jaxlint.models.probing import (
    COMPARISONS,
    FINITE_VALUE,
    OVERFLOW,
    SINGULAR,
    Probe,
    beneath,
    formula_of,
    is_named_constant,
    is_root_exponent,
    is_small,
    number,
    singular_operand,
    spelling,
    whole_of,
)
from jaxlint.models.tracers import slope_of
from jaxlint.patterns import regex
from jaxlint.syntax import scopes

LARGE_THRESHOLD = 10.0  # A test against so large a number shows that overflow was feared.
MAX_PIECES = 3
RECENT = 256  # The guards of one operation are met close together.
LOGARITHM = regex(r"(\b|_)log(?!ic|it)", re.IGNORECASE)
FINITENESS = ("isfinite", "isinf", "isnan")
LINEAR = ("add", "sub", "neg", "same", "sum", "expand_dims")
# The derivative of each is computed from its operands, so it is NaN if one of them is.
CURVED = ("mul", "truediv", "square", "pow", "sqrt", "norm", "exp", "log", "log1p", "sin", "cos")


class Suspect(NamedTuple):
    """An operation that gets a zero cotangent where its branch is not selected."""

    side: int
    formula: Formula
    result: Data
    reader: Data

    @property
    def slope(self) -> Slope | None:
        is_finite = self.formula.operation in FINITE_VALUE
        return slope_of(self.result) or (None if is_finite else slope_of(self.reader))


def report(m: Machine, guard: Formula, flaw: Flaw, at: Place, slope: Slope | None) -> None:
    """With a `slope`, it may be a fault of the differentiation in sight. One guard is blamed."""
    trace = slope.trace if slope and m.differentiating else None
    traces = (trace, None) if flaw == "hidden" else (None, trace)
    event = MaskedSingularity(guard.place, flaw, at, guard.operation, *traces)
    is_strongest = all(_strength(other) < _strength(event) for other in _rivals(m, event))
    if is_strongest and not _is_stopped(guard.place):
        m.emit(event)


def _is_stopped(guard: Place) -> bool:
    """Whether it stands within `stop_gradient`, or gives a name that is read nowhere else."""
    function, statement, node = guard.frame.function, guard.frame.statement, guard.node
    if function is None or "stop_gradient" not in guard.source.text:
        return False
    calls = scopes.calls_in(function.node)
    stops = (call for call in calls if scopes.dotted_name(call.func).endswith("stop_gradient"))
    stopped = {part for call in stops for part in scopes.walk(call)}
    if node in stopped:
        return True
    match statement:
        case ast.Assign([ast.Name(name)], value) if node in scopes.walk(value):
            reads = scopes.reads(function.node, name)
            return bool(reads) and stopped.issuperset(reads)
    return False


def is_blamed(m: Machine, event: MaskedSingularity) -> bool:
    """Whether JAX703 already blames another guard for the same operation."""
    return any(other.differentiated_by for other in _rivals(m, event))


def _rivals(m: Machine, event: MaskedSingularity) -> Iterator[MaskedSingularity]:
    for other in m.run.events[-RECENT:]:
        is_elsewhere = other.place.node is not event.place.node
        if type(other) is MaskedSingularity and is_elsewhere and other.operation == event.operation:
            yield other


def _strength(event: MaskedSingularity) -> int:
    return 2 if event.differentiated_by else 1 if event.suspected_in else 0


def check_where(m: Machine, formulas: Formulas, where: Formula) -> None:
    condition, *branches = where.operands
    test = Probe(formulas, [condition])
    reached = [
        Suspect(side, *found) for side in (0, 1) for found in _within(formulas, branches[side], 0)
    ]
    # What both branches use is hidden by neither.
    first, second = ({f.result.identity for f in reached if f.side == side} for side in (0, 1))
    singular = [found for found in reached if found.formula.operation in SINGULAR]
    if suspects := [found for found in singular if found.result.identity not in first & second]:
        _check_probes(m, formulas, where, test, suspects, singular)
        _check_other_tests(m, formulas, where, reached)
    _check_zero_times_logarithm(m, formulas, where, test, reached)
    _check_finiteness_test(m, formulas, where)


def _within(formulas: Formulas, branch: Value, depth: int) -> Iterator[tuple[Formula, Data, Data]]:
    """A `where` that is the whole branch adds more pieces. Any other is there as a guard."""
    yield from beneath(formulas, branch, "where".__ne__)
    inner = formula_of(formulas, branch)
    if inner and inner.operation == "where" and depth < MAX_PIECES:
        for piece in inner.operands[1:]:
            yield from _within(formulas, piece, depth + 1)


def _check_probes(
    m: Machine,
    formulas: Formulas,
    where: Formula,
    test: Probe,
    suspects: list[Suspect],
    with_shared: list[Suspect],
) -> None:
    whole = Probe(formulas, where.operands)
    sides = {found.side for found in suspects if found.formula.operation.startswith("exp")}
    is_feared = len(sides) == 2 or any(LARGE_THRESHOLD <= abs(n) < OVERFLOW for n in test.numbers)
    huge = [] if not sides else [OVERFLOW, -OVERFLOW] if is_feared else [OVERFLOW]
    for point in points(test, whole, huge):
        is_evident = is_feared or OVERFLOW not in point.values()
        holds = whole.at(where.operands[0], point)
        singular = [found for found in with_shared if whole.is_singular(found.formula, point)]
        hidden = [f for f in singular if bool(holds) == bool(f.side) and f in suspects]
        chosen = (f.formula.operation for f in singular if bool(holds) != bool(f.side))
        if math.isnan(holds) or any(operation not in FINITE_VALUE for operation in chosen):
            continue  # Where the value itself is not finite, the function is not meant to be used.
        for found in hidden:
            if _is_exposed(formulas, test, found.formula):
                slope = found.slope if is_evident and _has_known_pole(found.formula) else None
                report(m, where, "hidden", found.formula.place, slope)


def _has_known_pole(suspect: Formula) -> bool:
    """Whether a power is singular depends on its exponent, which may not be a known number."""
    return suspect.operation != "pow" or is_number(suspect.operands[1])


def _is_exposed(formulas: Formulas, test: Probe, suspect: Formula) -> bool:
    """Whether the condition is about this operand, and no inner `where` or `relu` stops its NaN."""
    is_quotient = suspect.operation in ("truediv", "xlogy")
    operands = suspect.operands[1:] if is_quotient else suspect.operands
    if suspect.operation == "pow" and not _is_a_root_or_an_inverse(formulas, operands[1]):
        return False
    if is_named_constant(suspect, is_quotient):
        return False
    below = Probe(formulas, operands)
    varying = {i for i, value in below.unknowns.items() if not _is_tabulated(formulas, value)}
    is_related = not varying.isdisjoint(test.unknowns) or (bool(varying) and test.uses("eye"))
    if not is_related or below.uses("relu") or _is_threshold(formulas, test, suspect, below):
        return False
    if is_quotient and _is_a_masked_mean(formulas, suspect, below):
        return False
    if is_quotient and getattr(operands[0], "identity", None) in vanishing(test):
        return True  # Whatever guards lie below it, it is feared to be zero.
    return all(
        identity in test.formulas and _is_no_guard(formulas, inner)
        for identity, inner in below.formulas.items()
        if inner.operation == "where"
    )


def _is_a_root_or_an_inverse(formulas: Formulas, exponent: Value) -> bool:
    """Whether a probe can be trusted with it: it is known, or is written as `1 / n` or `-n`."""
    formula = formula_of(formulas, exponent)
    is_negative = formula is not None and formula.operation == "neg"
    return is_number(exponent) or is_negative or is_root_exponent(formulas, exponent)


def _is_a_masked_mean(formulas: Formulas, quotient: Formula, count: Probe) -> bool:
    """`where(mask, x, 0).sum() / mask.sum()`: with an empty mask, that `where` stops the NaN."""
    reached = beneath(formulas, quotient.operands[0], ("sum", "same").__contains__)
    steps = [formula for formula, *_ in reached if formula.operation not in ("sum", "same")]
    if len(steps) != 1 or steps[0].operation != "where" or not count.uses("sum"):
        return False
    mask, _, otherwise = steps[0].operands
    is_counted = type(mask) is Data and mask.identity in (*count.unknowns, *count.formulas)
    return is_counted and not math.isnan(number(formulas, otherwise))


def _is_no_guard(formulas: Formulas, earlier: Formula) -> bool:
    """It chooses between two arrays, or is a clamp, which the probe has seen through."""
    condition, *branches = earlier.operands
    if all(math.isnan(number(formulas, operand)) for operand in earlier.operands):
        return True
    test = formula_of(formulas, condition)
    return bool(test and test.operation in COMPARISONS and test.operands[0] in branches)


def _is_threshold(formulas: Formulas, test: Probe, suspect: Formula, operand: Probe) -> bool:
    """In `where(r < cutoff, r / cutoff, 0)` the divisor is a setting, which is not zero."""
    given = operand.unknowns
    if operand.uses("norm", "sqrt", "abs", "sum") or any(map(slope_of, given.values())):
        return False
    if suspect.operation == "truediv" and spelling(suspect, 1).endswith("_norm"):
        return False
    data = {identity for identity, value in test.unknowns.items() if slope_of(value)}
    if suspect.operation == "truediv":
        above = Probe(formulas, suspect.operands[:1]).unknowns
        is_array = any(value.kind == "array" for value in given.values())
        settings = {i for i, value in above.items() if is_array and value.kind == "scalar"}
        data |= above.keys() - given.keys() - settings
    compared = [
        Probe(formulas, formula.operands).unknowns.keys()
        for formula in test.formulas.values()
        if formula.operation in COMPARISONS
    ]
    about_it = [unknowns for unknowns in compared if unknowns & given.keys()]
    return bool(about_it) and all(unknowns & data for unknowns in about_it)


def _is_tabulated(formulas: Formulas, value: Data) -> bool:
    """Whether it is an item of an array that is written out in numbers."""
    whole = whole_of(formulas, value)
    if whole is None or formulas[whole].operation != "same":
        return False
    items = exact_items(formulas[whole].operands[0])
    return items is not None and all(map(is_number, items))


def _check_other_tests(
    m: Machine, formulas: Formulas, where: Formula, reached: list[Suspect]
) -> None:
    """One branch tests a value for zero, while the other divides by it regardless."""
    for inner in reached:
        if inner.formula.operation != "where":
            continue
        tested = _tested_for_zero(formulas, inner.formula.operands[0])
        for found in reached if tested else ():
            if found.side == inner.side or found.formula.operation not in SINGULAR:
                continue
            below = Probe(formulas, found.formula.operands)
            if (
                tested
                and not below.uses("where")
                and not below.is_singular(found.formula, below.generic())
                and below.is_singular(found.formula, below.generic() | {tested: 0.0})
                and _has_known_pole(found.formula)
            ):
                report(m, where, "hidden", found.formula.place, found.slope)


def _tested_for_zero(formulas: Formulas, condition: Value) -> Identity | None:
    """The `w` of `w == 0` or of `abs(w) < eps`."""
    test = formula_of(formulas, condition)
    if test is None or test.operation not in COMPARISONS:
        return None
    subject, inner = test.operands[0], formula_of(formulas, test.operands[0])
    is_exact = test.operation in ("eq", "ne") and number(formulas, test.operands[1]) == 0
    if inner and inner.operation == "abs":
        subject = inner.operands[0]
    is_tested = is_exact or is_small(formulas, test, 1)
    return subject.identity if is_tested and type(subject) is Data else None


def _check_zero_times_logarithm(
    m: Machine, formulas: Formulas, where: Formula, test: Probe, reached: list[Suspect]
) -> None:
    """`where(p == 0, 0, p * log_q)` would be needless if `log_q` were finite."""
    comparison = formula_of(formulas, where.operands[0])
    if comparison is None or comparison.operation not in COMPARISONS:
        return
    weight, limit = comparison.operands
    if type(weight) is not Data or number(formulas, limit) != 0:
        return
    holds = test.at(where.operands[0], {weight.identity: 0.0})
    side = int(holds == 1)
    if math.isnan(holds) or number(formulas, where.operands[2 - side]) != 0:
        return
    bare = formula_of(formulas, where.operands[1 + side])
    if bare and bare.operation == "log" and is_unguarded(formulas, bare):
        # `where(p == 0, 0, log(q))`, to be multiplied by `p`.
        is_of_another = Probe(formulas, bare.operands).unknowns.keys().isdisjoint(test.unknowns)
        if is_of_another and weight.kind != "scalar":
            report(m, where, "hidden", bare.place, None)
    for found in reached:
        product = found.formula
        for position in (0, 1) if found.side == side and product.operation == "mul" else ():
            factor, other = product.operands[1 - position], product.operands[position]
            is_weight = type(factor) is Data and factor.identity is weight.identity
            if is_weight and _may_be_infinite(formulas, other, spelling(product, position)):
                report(m, where, "hidden", product.place, None)


def _may_be_infinite(formulas: Formulas, value: Value, text: str) -> bool:
    found = [formula for formula, *_ in beneath(formulas, value, LINEAR.__contains__)]
    if logarithms := [formula for formula in found if formula.operation == "log"]:
        return any(is_unguarded(formulas, formula) for formula in logarithms)
    if any(formula.operation in ("where", "maximum", "clip", "nan_to_num") for formula in found):
        return False
    is_named = bool(LOGARITHM.search(text)) and "safe" not in text
    return is_named or any(formula.operation == "log_softmax" for formula in found)


def _check_finiteness_test(m: Machine, formulas: Formulas, where: Formula) -> None:
    """`where(isnan(y), 0, f(y))` computes `f(y)`, and whatever gave `y`, all the same."""
    test, side = formula_of(formulas, where.operands[0]), 1
    while test and test.operation == "not":
        test, side = formula_of(formulas, test.operands[0]), 1 - side
    if test is None or test.operation not in FINITENESS or type(test.operands[0]) is not Data:
        return
    tested, branch = test.operands[0], where.operands[1 + (side ^ (test.operation == "isfinite"))]
    reached = list(beneath(formulas, branch, lambda operation: operation != "where"))
    curved = CURVED if test.operation == "isnan" else ("mul", "square")
    for formula, result, _ in reached:
        spoilt = [_is_made_of(formulas, operand, tested) for operand in formula.operands]
        if formula.operation in curved and any(spoilt):
            # Of a product, it is the other factor's gradient that is spoilt.
            is_product = formula.operation == "mul" or (
                formula.operation == "truediv" and spoilt[0]
            )
            loser = formula.operands[spoilt[0]] if is_product else result
            if is_product and is_named_constant(formula, spoilt[0]):
                continue
            if type(loser) is Data and loser.kind != "scalar" and not is_setting(formulas, loser):
                report(m, where, "repaired", formula.place, slope_of(loser))
    if any(result.identity is tested.identity for _, result, _ in reached):
        _check_source(m, formulas, where, tested)


def is_setting(formulas: Formulas, value: Value) -> bool:
    """Whether it comes from constants, Python numbers and masks alone."""
    unknowns = Probe(formulas, [value]).unknowns.values()
    return all(
        unknown.kind in ("scalar", "mask", "numpy") or _is_tabulated(formulas, unknown)
        for unknown in unknowns
    )


def _is_made_of(formulas: Formulas, value: Value, part: Data) -> bool:
    operands = [value]
    for formula, *_ in beneath(formulas, value, LINEAR.__contains__):
        operands += formula.operands if formula.operation in LINEAR else ()
    return any(type(operand) is Data and operand.identity is part.identity for operand in operands)


def check_repair(m: Machine, formulas: Formulas, repair: Formula) -> None:
    _check_source(m, formulas, repair, repair.operands[0])


def _check_source(m: Machine, formulas: Formulas, guard: Formula, value: Value) -> None:
    """The operation that made the NaN or the infinity makes another on the way back."""
    near = (*LINEAR, "mul")
    for formula, result, reader in beneath(formulas, value, near.__contains__):
        is_source = formula.operation in SINGULAR and formula.operation not in ("norm", "arctan2")
        if is_source and is_unguarded(formulas, formula):
            # A guard of a whole sum is against whatever may go wrong.
            is_direct = type(value) is Data and value.identity is reader.identity
            is_direct &= guard.operation != "nanmean" and not formula.operation.startswith("exp")
            # Nor is a divisor that may be a fixed scale the likely cause. A count is.
            operand = singular_operand(formula)
            is_likely = is_direct and (slope_of(operand) or Probe(formulas, [operand]).uses("sum"))
            report(m, guard, "repaired", formula.place, slope_of(result) if is_likely else None)


def is_unguarded(formulas: Formulas, formula: Formula) -> bool:
    operand = singular_operand(formula)
    below = Probe(formulas, [operand])
    if is_setting(formulas, operand) or below.uses("where"):
        return False
    if not _has_known_pole(formula):
        return False
    if formula.operation == "truediv" and is_named_constant(formula, 1):
        return False
    whole = Probe(formulas, formula.operands)
    for inner in below.formulas.values():
        is_padded = inner.operation in ("add", "maximum", "clip")
        if is_padded and (is_small(formulas, inner, 1) or is_small(formulas, inner, 0)):
            return False
    data = [identity for identity, value in below.unknowns.items() if value.kind != "scalar"]
    return any(
        whole.is_singular(formula, whole.generic() | dict.fromkeys(data, value))
        for value in (0.0, 1.0, -1.0)
    )
