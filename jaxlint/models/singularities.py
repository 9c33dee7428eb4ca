"""A `where` that hides a singular point from the result but not from the gradient.

The masked expression and the condition are evaluated on a few probe numbers. It is a fault if,
at some probe, the branch is not selected and one of its operations has no finite derivative.
"""

import itertools
import math
import operator
from collections.abc import Callable, Iterator, Sequence

from jaxlint.domain.formulas import Formula
from jaxlint.domain.hazards import MaskedSingularity
from jaxlint.domain.machine import Machine
from jaxlint.domain.values import Const, Data, Identity, Value, is_number, present
from jaxlint.models.tracers import slope_of
from jaxlint.source import Node

Point = dict[Identity, float]
MAX_FORMULAS = 60
OVERFLOW = 200.0  # `exp` of this is infinite in float32.
LARGE_THRESHOLD = 10.0  # A test against so large a number shows that overflow was feared.
GENERIC = (0.37, 0.59, 0.23, 0.71, 0.43)
SYNONYMS = {
    **dict.fromkeys(("div", "divide", "true_divide"), "truediv"),
    **dict.fromkeys(("power", "float_power", "integer_pow"), "pow"),
    **dict.fromkeys(("absolute", "fabs"), "abs"),
    **dict.fromkeys(("greater", "Gt"), "gt"),
    **dict.fromkeys(("greater_equal", "GtE"), "ge"),
    **dict.fromkeys(("less", "Lt"), "lt"),
    **dict.fromkeys(("less_equal", "LtE"), "le"),
    **dict.fromkeys(("equal", "Eq", "isclose"), "eq"),
    **dict.fromkeys(("not_equal", "NotEq"), "ne"),
    **dict.fromkeys(("dot", "vdot", "inner", "multiply"), "mul"),
    **dict.fromkeys(("log2", "log10"), "log"),
    **dict.fromkeys(("acos", "asin", "arcsin"), "arccos"),
    **dict.fromkeys(("logical_not", "Invert"), "not"),
    **dict.fromkeys(("negative", "USub"), "neg"),
    # A reduction of equal items is zero when they are, which is all that a probe asks.
    **dict.fromkeys(
        [
            "sum",
            "mean",
            "max",
            "min",
            "any",
            "all",
            "array",
            "asarray",
            "astype",
            "squeeze",
            "reshape",
            "expand_dims",
        ],
        "same",
    ),
    "subtract": "sub",
    "logical_and": "and",
    "logical_or": "or",
    "select": "where",
    "identity": "eye",
    "vector_norm": "norm",
    "atanh": "arctanh",
    "acosh": "arccosh",
    "atan2": "arctan2",
}
# Each operation's count of operands, and its value.
OPERATIONS: dict[str, tuple[int, Callable[..., float]]] = {
    **{
        name: (2, getattr(operator, name))
        for name in ("add", "sub", "mul", "truediv", "gt", "ge", "lt", "le", "eq", "ne")
    },
    **{
        name: (1, getattr(math, name))
        for name in ("sqrt", "log", "log1p", "exp", "expm1", "sin", "cos", "tan", "tanh", "sinh")
    },
    "abs": (1, abs),
    "and": (2, lambda a, b: bool(a and b)),
    "arccos": (1, math.acos),
    "arccosh": (1, math.acosh),
    "arctan2": (2, math.atan2),
    "arctanh": (1, math.atanh),
    "cbrt": (1, math.cbrt),
    "clip": (3, lambda x, low, high: min(max(x, low), high)),
    "eye": (0, lambda: 1.0),
    "maximum": (2, max),
    "minimum": (2, min),
    "neg": (1, operator.neg),
    "norm": (1, abs),
    "not": (1, operator.not_),
    "or": (2, lambda a, b: bool(a or b)),
    "pow": (2, math.pow),
    "reciprocal": (1, lambda x: 1 / x),
    "relu": (1, lambda x: max(x, 0.0)),
    "rsqrt": (1, lambda x: 1 / math.sqrt(x)),
    "same": (1, lambda x: x),
    "sigmoid": (1, lambda x: 1 / (1 + math.exp(-x))),
    "softplus": (1, lambda x: math.log1p(math.exp(x))),
    "square": (1, lambda x: x * x),
    "where": (3, lambda test, a, b: a if test else b),
}
SINGULAR: dict[str, Callable[..., bool]] = {
    **dict.fromkeys(("sqrt", "rsqrt"), lambda x: x <= 0),
    **dict.fromkeys(("log", "norm", "reciprocal", "cbrt"), lambda x: x == 0),
    **dict.fromkeys(("exp", "expm1"), lambda x: x >= OVERFLOW / 2),
    "arccos": lambda x: abs(x) >= 1,
    "arccosh": lambda x: x <= 1,
    "arctan2": lambda y, x: x == y == 0,
    "arctanh": lambda x: abs(x) == 1,
    "log1p": lambda x: x == -1,
    "pow": lambda x, p: (x == 0 and p < 1 and p != 0) or (x < 0 and p != int(p)),
    "truediv": lambda _, divisor: divisor == 0,
}
FINITE_VALUE = ("sqrt", "norm", "cbrt", "arccos", "arccosh", "arctan2")


def record(m: Machine, result: Value, name: str, operands: Sequence[Value], node: Node) -> None:
    """Call while `m.formulas` is kept."""
    name = SYNONYMS.get(name, name)
    if m.formulas is None or type(result) is not Data or name not in OPERATIONS:
        return
    count = OPERATIONS[name][0]
    if len(operands) < count:
        return
    formula = Formula(name, tuple(map(present, operands[:count])), m.at(node))
    m.formulas[result.identity] = formula
    if name == "where":
        _check_where(m, m.formulas, formula)
    elif name in ("maximum", "minimum"):
        _check_clamp(m, m.formulas, formula)


class Probe:
    """The formulas below some values, as functions of the unknowns that they start from."""

    def __init__(self, formulas: dict[Identity, Formula], roots: Sequence[Value]) -> None:
        self.formulas: dict[Identity, Formula] = {}
        self.unknowns: dict[Identity, Data] = {}
        self.numbers: list[float] = []
        pending = list(roots)
        for value in pending:
            if type(value) is Const and isinstance(value.value, int | float):
                self.numbers.append(float(value.value))
            elif type(value) is Data and value.identity not in self.formulas:
                formula = formulas.get(value.identity)
                if formula is None:
                    self.unknowns[value.identity] = value
                elif len(self.formulas) < MAX_FORMULAS:
                    self.formulas[value.identity] = formula
                    pending += formula.operands

    def at(self, value: Value, point: Point) -> float:
        """NaN if it is not known. `point` remembers what has been worked out."""
        if type(value) is not Data:
            number = value.value if type(value) is Const else None
            return float(number) if isinstance(number, int | float) else math.nan
        if value.identity not in point:
            point[value.identity] = math.nan
            if formula := self.formulas.get(value.identity):
                operands = [self.at(operand, point) for operand in formula.operands]
                point[value.identity] = _apply(formula.operation, operands)
        return point[value.identity]

    def uses(self, *operations: str) -> bool:
        return any(formula.operation in operations for formula in self.formulas.values())


def _apply(operation: str, operands: list[float]) -> float:
    try:
        return math.nan if any(map(math.isnan, operands)) else OPERATIONS[operation][1](*operands)
    except (ArithmeticError, ValueError):
        return math.nan


def _points(test: Probe, whole: Probe, overflow: bool) -> Iterator[Point]:
    """One tested unknown at a time takes each telling number; then all data is zero."""
    base = dict(zip(whole.unknowns, itertools.cycle(GENERIC)))
    numbers = [0.0, *test.numbers, *(-n for n in test.numbers), 1.0, -1.0]
    numbers += [OVERFLOW, -OVERFLOW] if overflow else []
    data = [i for i, value in test.unknowns.items() if value.kind != "scalar" and i in base]
    is_signed = any(n < 0 for n in test.numbers) or 1.0 in test.numbers
    for identity in data:
        others = [base[other] for other in test.unknowns if other is not identity and other in base]
        for number in dict.fromkeys(numbers + others):
            if number >= 0 or number == -OVERFLOW or (is_signed and number == -1.0):
                yield base | {identity: number}
    for identity, formula in test.formulas.items():
        top = formula.operands[0] if formula.operation == "truediv" else None
        if type(top) is Data and top.identity in data:  # A share is zero while its total is not.
            yield base | {identity: 0.0}
    yield base | {i: 0.0 for i in data if test.unknowns[i].tracer}


def _suspects(
    formulas: dict[Identity, Formula], branch: Value
) -> Iterator[tuple[Formula, Data, Data]]:
    """Each operation that gets a zero cotangent through the branch, its result and its reader."""
    pending = [(branch, branch)]
    for value, reader in itertools.islice(pending, MAX_FORMULAS):
        formula = formulas.get(value.identity) if type(value) is Data else None
        if formula and formula.operation != "where" and type(value) is Data:
            if formula.operation in SINGULAR and type(reader) is Data:
                yield formula, value, reader
            pending += [(operand, value) for operand in formula.operands]


def _check_where(m: Machine, formulas: dict[Identity, Formula], where: Formula) -> None:
    condition, *branches = where.operands
    suspects = [(side, *found) for side in (0, 1) for found in _suspects(formulas, branches[side])]
    if not suspects:
        return
    test, whole = Probe(formulas, [condition]), Probe(formulas, where.operands)
    sides = {side for side, formula, *_ in suspects if formula.operation.startswith("exp")}
    overflow = len(sides) == 2 or any(LARGE_THRESHOLD <= abs(n) < OVERFLOW for n in test.numbers)
    for point in _points(test, whole, overflow and bool(sides)):
        holds = whole.at(condition, point)
        for side, formula, result, reader in () if math.isnan(holds) else suspects:
            operands = [whole.at(operand, point) for operand in formula.operands]
            if bool(holds) != bool(side) or any(map(math.isnan, operands)):
                continue
            if SINGULAR[formula.operation](*operands) and _is_exposed(formulas, test, formula):
                is_finite = formula.operation in FINITE_VALUE
                slope = slope_of(result) or (None if is_finite else slope_of(reader))
                trace = slope.trace if slope and m.differentiating else None
                m.emit(
                    MaskedSingularity(where.place, formula.operation, formula.place, "where", trace)
                )
                if trace:
                    return


def _is_exposed(formulas: dict[Identity, Formula], test: Probe, suspect: Formula) -> bool:
    """Whether the condition is about this operand, and no inner `where` stops its NaN."""
    operands = suspect.operands[1:] if suspect.operation == "truediv" else suspect.operands
    if suspect.operation == "pow" and not is_number(operands[1]):
        return False
    below = Probe(formulas, operands)
    is_related = not below.unknowns.keys().isdisjoint(test.unknowns) or test.uses("eye")
    return is_related and not below.uses("where")


def _check_clamp(m: Machine, formulas: dict[Identity, Formula], clamp: Formula) -> None:
    """`maximum(sqrt(x), eps)` is a `where` in disguise."""
    for value, limit in (clamp.operands, clamp.operands[::-1]):
        inner = formulas.get(value.identity) if type(value) is Data else None
        masked = ("sqrt", "norm") if clamp.operation == "maximum" else ("rsqrt", "reciprocal")
        if inner is None or inner.operation not in masked or slope_of(limit):
            continue
        below = Probe(formulas, inner.operands)
        is_guarded = below.uses("add", "where", "maximum", "clip") or not below.unknowns
        zero = dict.fromkeys(below.unknowns, 0.0)
        if not is_guarded and below.at(inner.operands[0], zero) == 0:
            m.emit(
                MaskedSingularity(clamp.place, inner.operation, inner.place, clamp.operation, None)
            )
