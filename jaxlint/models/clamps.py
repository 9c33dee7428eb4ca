"""A clamp or an epsilon that keeps the value finite, but not the gradient.

`maximum` and `clip` multiply a gradient by zero or one, and zero times infinity is NaN. `where` and
`relu` select instead, so they stop a NaN that reaches them.
"""

import ast
import math
from collections.abc import Iterator

from jaxlint.domain.formulas import Formula, Formulas
from jaxlint.domain.machine import Machine
from jaxlint.domain.values import Data, Identity, Value, is_number
from jaxlint.models.masking import is_setting, report
from jaxlint.models.probing import (
    FINITE_VALUE,
    SMALL,
    Probe,
    beneath,
    formula_of,
    is_root_exponent,
    is_small,
    number,
    singular_operand,
    whole_of,
)
from jaxlint.models.tracers import slope_of
from jaxlint.source import Node
from jaxlint.syntax.scopes import last_name

CLAMPS = ("maximum", "minimum", "clip")
ROOTS = ("sqrt", "norm", "std")
SMOOTH = ("add", "sub", "mul", "truediv", "neg", "square", "abs", "same", "sum", "expand_dims")
LOGARITHMS = ("log", "log1p", "xlogy", "logit", "arctanh")
# These keep a value off the edges of its range, or stop a NaN.
PROTECTING = ("where", "relu", "exp", "softplus", "sigmoid", "tanh")
EDGES = (0.0, 1.0, -1.0)  # Every singular point is one of these.
SPREAD = (0.0, 1.0, -1.0, 50.0, -50.0)
NEAR_ZERO = 1e-100


def check_operand(m: Machine, formulas: Formulas, formula: Formula) -> None:
    """Whether the operand of a singular operation is clamped to the singular value."""
    operand = singular_operand(formula)
    if formula.operation == "pow" and not _is_root_power(formulas, formula):
        return
    # A part of a clamped array is clamped.
    whole = whole_of(formulas, operand)
    root = Data(identity=whole) if whole else operand
    for clamp, result, _ in beneath(formulas, root, SMOOTH.__contains__):
        # An infinite value gets noticed, so a clamp that was not written for it is not reached.
        is_silent = formula.operation not in LOGARITHMS
        if (whole and result is not root) or not (is_silent or clamp.place.frame is m.frame):
            continue
        at = operand.identity if whole and type(operand) is Data else result.identity
        for bound, free in _bounds(formulas, clamp):
            if _lands(formulas, formula, at, bound, free):
                # A sum is zero only if all its items are clamped at once.
                is_rare = formula.operation == "norm" or _is_reduced(formulas, operand)
                slope = slope_of(free) if is_silent and slope_of(operand) and not is_rare else None
                report(m, formula, "landing", clamp.place, slope)
                return


def check_distance(m: Machine, formulas: Formulas, user: Formula) -> None:
    """A distance that is only compared has no gradient, so it counts once it is computed with."""
    for operand in user.operands:
        root = formula_of(formulas, operand)
        if root is None or root.operation not in ROOTS:
            continue
        if pairs := _zero_diagonal(formulas, root.operands[0]):
            is_certain = _is_table_of_distances(formulas, root)
            # With no added axis, nested `vmap`s have paired an array with itself.
            if is_certain or not Probe(formulas, root.operands).uses("expand_dims"):
                slope = slope_of(operand) if is_certain else None
                report(m, root, "diagonal", pairs.place, slope)


def _is_table_of_distances(formulas: Formulas, root: Formula) -> bool:
    """Whether each point meets itself, and no sum mixes that pair with others."""
    operand = singular_operand(root)
    probe = Probe(formulas, [operand])
    if not probe.uses("expand_dims") or not _zero_diagonal(formulas, operand):
        return False
    steps = (root, *probe.formulas.values())
    sums = [step for step in steps if step.operation in ("sum", "norm", "std")]
    return len(sums) < 2 and all(_is_over_coordinates(step.place.node) for step in sums)


def _is_over_coordinates(call: Node) -> bool:
    if not isinstance(call, ast.Call):
        return False
    axes = [keyword.value for keyword in call.keywords if keyword.arg == "axis"]
    is_norm = last_name(call.func) == "norm"  # Its second parameter is the order.
    return any(ast.unparse(axis) in ("-1", "2") for axis in axes or call.args[2 * is_norm :])


def _is_root_power(formulas: Formulas, power: Formula) -> bool:
    """Whether the exponent is known, or is written as `1 / gamma`."""
    return is_number(power.operands[1]) or is_root_exponent(formulas, power.operands[1])


def _bounds(formulas: Formulas, clamp: Formula) -> Iterator[tuple[float, Value]]:
    """Each constant that the clamp may give, with the value that is clamped."""
    if clamp.operation in CLAMPS:
        first, second = clamp.operands[:2]
        pairs = [(limit, first) for limit in clamp.operands[1:]]
        for limit, free in pairs if clamp.operation == "clip" else [*pairs, (first, second)]:
            if math.isfinite(bound := number(formulas, limit)):
                yield bound, free


def _lands(formulas: Formulas, user: Formula, at: Identity, bound: float, free: Value) -> bool:
    if is_setting(formulas, free) or _is_protected(formulas, free):
        return False
    if not _can_reach(formulas, free, bound):
        return False
    probe, operand = Probe(formulas, user.operands), singular_operand(user)
    on, off = (probe.generic() | {at: value} for value in (bound, bound + 0.125))
    if user.operation == "pow" and not is_number(user.operands[1]):
        return probe.at(operand, on) == 0 != probe.at(operand, off)
    if user.operation not in FINITE_VALUE and _is_reduced(formulas, operand):
        return False
    is_on_edge = probe.at(operand, on) in EDGES and probe.at(operand, off) != probe.at(operand, on)
    return is_on_edge and probe.is_singular(user, on)


def _can_reach(formulas: Formulas, value: Value, bound: float) -> bool:
    """`1 + x * x` never comes down to a clamp at zero."""
    probe = Probe(formulas, [value])
    groups = [probe.unknowns, *([identity] for identity in probe.unknowns)]
    points = (probe.generic() | dict.fromkeys(group, n) for group in groups for n in SPREAD)
    gaps = [probe.at(value, point) - bound for point in points]
    # Rounding closes a small gap, as between 1 and the cosine of parallel vectors.
    return not (all(gap > SMALL for gap in gaps) or all(gap < -SMALL for gap in gaps))


def _is_reduced(formulas: Formulas, value: Value) -> bool:
    return any(f.operation == "sum" for f, *_ in beneath(formulas, value, SMOOTH.__contains__))


def _is_protected(formulas: Formulas, value: Value) -> bool:
    """Whether an epsilon, a `where` or the like came just before."""
    inner = formula_of(formulas, value)
    if inner and inner.operation == "add":
        return is_small(formulas, inner, 0) or is_small(formulas, inner, 1)
    return inner is not None and inner.operation in PROTECTING


def _zero_diagonal(formulas: Formulas, value: Value) -> Formula | None:
    """The `x[:, None] - x[None]` that it is made of, if it is zero where that is."""
    probe = Probe(formulas, [value])
    if probe.uses("where", "relu") or probe.at(value, probe.generic()) != 0:
        return None
    steps = beneath(formulas, value, (*SMOOTH, *CLAMPS).__contains__)
    return next((formula for formula, *_ in steps if _is_pairwise(formulas, formula)), None)


def _is_pairwise(formulas: Formulas, difference: Formula) -> bool:
    if difference.operation != "sub":
        return False
    sources = []
    for operand in difference.operands:
        inner = formula_of(formulas, operand)
        source = inner.operands[0] if inner and inner.operation == "expand_dims" else operand
        sources.append(source.identity if type(source) is Data else None)
    return sources[0] is not None and sources[0] is sources[1]


def _can_vanish(formulas: Formulas, value: Value) -> bool:
    """Whether it is zero when its data is, with nothing on the way that stops a NaN."""
    probe = Probe(formulas, [value])
    if is_setting(formulas, value) or probe.uses("where", "relu"):
        return False
    for formula in probe.formulas.values():
        # Unless each term of a sum is a product, one may be there to keep it off zero.
        for position in (0, 1) if formula.operation == "add" else ():
            term = formula_of(formulas, formula.operands[position])
            if term is None or term.operation not in ("square", "mul", "add", "sum", "pow"):
                return False
    if _zero_diagonal(formulas, value):
        return True
    return not probe.uses(*CLAMPS) and probe.at(value, dict.fromkeys(probe.unknowns, 0.0)) == 0


def _report_late(m: Machine, formulas: Formulas, guard: Formula, inner: Formula) -> None:
    """Such a guard is often written from habit, so by default the zero must be certain."""
    slope = slope_of(singular_operand(inner)) if _is_table_of_distances(formulas, inner) else None
    report(m, guard, "late", inner.place, slope)


def check_late_clamp(m: Machine, formulas: Formulas, clamp: Formula) -> None:
    """`maximum(sqrt(x), eps)` is a `where` in disguise."""
    first, *limits = clamp.operands
    sides = (
        [(first, limits)] if clamp.operation == "clip" else [(first, limits), (limits[0], [first])]
    )
    for value, bounds in sides:
        if any(slope_of(bound) or _is_root(formulas, bound) for bound in bounds):
            continue
        through = ("mul", "truediv", "neg", "expand_dims")
        for inner, result, _ in beneath(formulas, value, through.__contains__):
            if inner.operation not in (*ROOTS, "rsqrt", "reciprocal", "log", "truediv"):
                continue
            if _is_cut_off(formulas, clamp, value, inner, result) and _can_vanish(
                formulas, singular_operand(inner)
            ):
                _report_late(m, formulas, clamp, inner)


def _is_root(formulas: Formulas, value: Value) -> bool:
    inner = formula_of(formulas, value)
    return inner is not None and inner.operation in ROOTS


def _is_cut_off(
    formulas: Formulas, clamp: Formula, value: Value, inner: Formula, result: Data
) -> bool:
    """Whether the clamp takes effect as the operand of `inner` goes to zero."""
    if inner.operation == "truediv" and not _is_cap(formulas, clamp, inner):
        return False
    probe = Probe(formulas, clamp.operands)
    limit = {"log": -1 / NEAR_ZERO, **dict.fromkeys(ROOTS, NEAR_ZERO)}
    point = probe.generic() | {result.identity: limit.get(inner.operation, 1 / NEAR_ZERO)}
    size = probe.at(value, point)
    bounds = [probe.at(operand, point) for operand in clamp.operands if operand is not value]
    if not bounds:
        return False
    is_raised = clamp.operation != "minimum" and size < bounds[0]
    return is_raised or (clamp.operation != "maximum" and size > bounds[-1])


def _is_cap(formulas: Formulas, clamp: Formula, quotient: Formula) -> bool:
    """Most clamped quotients are shares of a setting, but `1 / x` is capped for fear of zero."""
    is_inverse = number(formulas, quotient.operands[0]) == 1
    is_direct = any(formula_of(formulas, operand) is quotient for operand in clamp.operands)
    divisor = quotient.operands[1]
    return is_inverse and is_direct and type(divisor) is Data and divisor.kind == "array"


def check_late_epsilon(m: Machine, formulas: Formulas, total: Formula) -> None:
    """`norm(x) + eps` can be divided by, but the norm has been taken by then."""
    for position in (0, 1):
        inner = formula_of(formulas, total.operands[position])
        while inner and inner.operation == "expand_dims":
            inner = formula_of(formulas, inner.operands[0])
        if inner is None or inner.operation not in ROOTS:
            continue
        other = Probe(formulas, [total.operands[1 - position]])
        if not (is_small(formulas, total, 1 - position) or other.uses("eye")):
            continue
        # The root of a value from elsewhere is most often an optimizer's second moment.
        is_length = inner.operation != "sqrt" or is_sum_of_squares(formulas, inner.operands[0])
        if is_length and _can_vanish(formulas, inner.operands[0]):
            _report_late(m, formulas, total, inner)


def is_sum_of_squares(formulas: Formulas, value: Value) -> bool:
    terms = [formula for formula, *_ in beneath(formulas, value, "add".__eq__)]
    return bool(terms) and all(term.operation in ("add", "sum", "square", "var") for term in terms)


def check_square(m: Machine, formulas: Formulas, square: Formula) -> None:
    """`norm(x) ** 2` is smooth at zero, but the chain rule goes through the root."""
    inner = formula_of(formulas, square.operands[0])
    # One that is also used as it is needs its root anyway.
    if inner is None or inner.operation != "norm" or inner.place.text not in square.place.text:
        return
    if _can_vanish(formulas, inner.operands[0]):
        report(m, square, "squared", inner.place, None)
