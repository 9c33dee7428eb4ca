"""Evaluate recorded formulas on a few numbers, to see where they have no finite derivative."""

import ast
import itertools
import math
import operator
import re
from collections.abc import Callable, Iterator, Sequence

from jaxlint.domain.formulas import Formula, Formulas
from jaxlint.domain.values import Const, Data, Identity, Value, is_number
from jaxlint.patterns import regex

Point = dict[Identity, float]
MAX_FORMULAS = 60
OVERFLOW = 200.0  # `exp` of this is infinite in float32.
SMALL = 1e-3  # A number up to this is there to keep something off zero.
SMALL_NAME = regex(r"eps|tiny|small|tol\b|tolerance", re.IGNORECASE)
CONSTANT_NAME = regex(r"([\w.]+\.)?_?[A-Z][A-Z0-9_]{2,}(\[.*\])?")  # `N` or `AB` may be data.
GENERIC = (0.37, 0.59, 0.23, 0.71, 0.43, 0.31, 0.67, 0.19, 0.83, 0.53, 0.29)
SYNONYMS = {
    **dict.fromkeys(("div", "divide", "true_divide"), "truediv"),
    **dict.fromkeys(("power", "float_power", "integer_pow"), "pow"),
    **dict.fromkeys(("absolute", "fabs"), "abs"),
    **dict.fromkeys(("greater", "Gt"), "gt"),
    **dict.fromkeys(("greater_equal", "GtE"), "ge"),
    **dict.fromkeys(("less", "Lt"), "lt"),
    **dict.fromkeys(("less_equal", "LtE"), "le"),
    **dict.fromkeys(("equal", "Eq", "isclose", "allclose"), "eq"),
    **dict.fromkeys(("not_equal", "NotEq"), "ne"),
    **dict.fromkeys(("dot", "vdot", "inner", "matmul", "multiply"), "mul"),
    **dict.fromkeys(("log2", "log10"), "log"),
    **dict.fromkeys(("acos", "asin", "arcsin"), "arccos"),
    **dict.fromkeys(("logical_not", "Invert"), "not"),
    **dict.fromkeys(("negative", "USub"), "neg"),
    **dict.fromkeys(("mean", "max", "min", "any", "all"), "sum"),
    **dict.fromkeys(("array", "asarray", "astype", "float32", "float64", "real"), "same"),
    **dict.fromkeys(("squeeze", "reshape", "ravel", "flatten", "conj", "copy"), "same"),
    **dict.fromkeys(("transpose", "swapaxes", "moveaxis", "atleast_1d", "atleast_2d"), "same"),
    **dict.fromkeys(("tile", "repeat", "broadcast_to"), "same"),
    **dict.fromkeys(("isneginf", "isposinf"), "isinf"),
    **dict.fromkeys(("log_sigmoid", "logpdf", "logpmf"), "log_softmax"),
    "ones_like": "ones",
    "zeros_like": "zeros",
    "erf_inv": "erfinv",
    "lgamma": "gammaln",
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
    "cosh": (1, math.cosh),
    "erfinv": (1, math.atanh),  # Like it in sign and in its poles, as is `ndtri` like `logit`.
    "expand_dims": (1, lambda x: x),
    "eye": (0, lambda: 1.0),
    "gammaln": (1, math.lgamma),
    **dict.fromkeys(("logit", "ndtri"), (1, lambda x: math.log(x / (1 - x)))),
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
    "sign": (1, lambda x: (x > 0) - (x < 0)),
    "sigmoid": (1, lambda x: 1 / (1 + math.exp(-x))),
    "softplus": (1, lambda x: math.log1p(math.exp(x))),
    "square": (1, lambda x: x * x),
    "sum": (1, lambda x: x),  # A reduction of equal items is zero when they are.
    "where": (3, lambda test, a, b: a if test else b),
    "xlogy": (2, lambda x, y: x and x * math.log(y)),
}
SINGULAR: dict[str, Callable[..., bool]] = {
    **dict.fromkeys(("sqrt", "rsqrt"), lambda x: x <= 0),
    **dict.fromkeys(("log", "norm", "reciprocal", "cbrt", "gammaln"), lambda x: x == 0),
    **dict.fromkeys(("arctanh", "erfinv"), lambda x: abs(x) == 1),
    **dict.fromkeys(("logit", "ndtri"), lambda x: x in (0, 1)),
    **dict.fromkeys(("exp", "expm1"), lambda x: x >= OVERFLOW / 2),
    "arccos": lambda x: abs(x) >= 1,
    "arccosh": lambda x: x <= 1,
    "arctan2": lambda y, x: x == y == 0,
    "log1p": lambda x: x == -1,
    "pow": lambda x, p: (x == 0 and p < 1 and p != 0) or (x < 0 and p != int(p)),
    "truediv": lambda _, divisor: divisor == 0,
    "xlogy": lambda _, y: y == 0,
}
FINITE_VALUE = ("sqrt", "norm", "cbrt", "arccos", "arccosh", "arctan2")

COMPARISONS = ("gt", "ge", "lt", "le", "eq", "ne")
# These are recorded for their names. To a probe, their results are unknowns.
UNEVALUATED = {
    **dict.fromkeys(("isfinite", "isinf", "isnan", "log_softmax", "nan_to_num", "std", "var"), 1),
    **dict.fromkeys(("nanmean", "nansum"), 1),
    **dict.fromkeys(("ones", "zeros"), 0),
}


def formula_of(formulas: Formulas, value: Value) -> Formula | None:
    return formulas.get(value.identity) if type(value) is Data else None


class Probe:
    """The formulas below some values, as functions of the unknowns that they start from."""

    def __init__(self, formulas: Formulas, roots: Sequence[Value]) -> None:
        self.formulas: Formulas = {}
        self.unknowns: dict[Identity, Data] = {}
        self.numbers: list[float] = []
        pending = list(roots)
        for value in pending:
            if type(value) is Const and isinstance(value.value, int | float):
                self.numbers.append(float(value.value))
            elif type(value) is Data and value.identity not in self.formulas:
                formula = formulas.get(value.identity)
                if formula is None or formula.operation in UNEVALUATED:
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

    def generic(self) -> Point:
        """A point at which nothing special happens."""
        return dict(zip(self.unknowns, itertools.cycle(GENERIC)))

    def is_singular(self, formula: Formula, point: Point) -> bool:
        operands = [self.at(operand, point) for operand in formula.operands]
        if formula.operation in ("truediv", "xlogy"):
            operands[0] = 1.0  # Whatever it is.
        elif formula.operation == "pow" and is_root_exponent(self.formulas, formula.operands[1]):
            operands[1] = 0.5
        return all(map(math.isfinite, operands)) and SINGULAR[formula.operation](*operands)

    def uses(self, *operations: str) -> bool:
        return any(formula.operation in operations for formula in self.formulas.values())


def _apply(operation: str, operands: list[float]) -> float:
    try:
        return math.nan if any(map(math.isnan, operands)) else OPERATIONS[operation][1](*operands)
    except (ArithmeticError, ValueError):
        return math.nan


def beneath(
    formulas: Formulas, root: Value, through: Callable[[str], bool]
) -> Iterator[tuple[Formula, Data, Data]]:
    """Each operation that a gradient reaches from the root, with its result and its reader."""
    pending, seen = [(root, root)], set()
    for value, reader in itertools.islice(pending, MAX_FORMULAS):
        formula = formula_of(formulas, value)
        if formula and type(value) is Data and type(reader) is Data and value.identity not in seen:
            seen.add(value.identity)
            yield formula, value, reader
            if through(formula.operation) and formula.operation not in COMPARISONS:
                operands = formula.operands[formula.operation == "where" :]
                pending += [(operand, value) for operand in operands]


def whole_of(formulas: Formulas, value: Value) -> Identity | None:
    """The result that the value is an item or a slice of."""
    if type(value) is not Data or value.identity in formulas:
        return None
    parent = value.identity.parent
    return parent if parent in formulas and type(value.identity.step) is not str else None


def number(formulas: Formulas, value: Value) -> float:
    """NaN unless it is a constant."""
    formula = formula_of(formulas, value)
    if formula and formula.operation in ("zeros", "ones"):
        return float(formula.operation == "ones")
    return Probe(formulas, [value]).at(value, {})


def spelling(formula: Formula, position: int) -> str:
    """How an operand is written, if that can be told."""
    node, parts = formula.place.node, []
    if isinstance(node, ast.BinOp):
        parts = [node.left, node.right]
    elif isinstance(node, ast.Compare):
        parts = [node.left, *node.comparators]
    elif isinstance(node, ast.AugAssign):
        parts = [node.target, node.value]
    elif isinstance(node, ast.Call):
        parts = node.args
    position = formula.positions[position] if formula.positions else position
    return ast.unparse(parts[position]) if len(parts) == len(formula.operands) else ""


def is_small(formulas: Formulas, formula: Formula, position: int) -> bool:
    """Whether an operand is an epsilon, by its value or else by its name."""
    size = number(formulas, formula.operands[position])
    if math.isnan(size):
        return bool(SMALL_NAME.search(spelling(formula, position)))
    return 0 < size <= SMALL


def is_root_exponent(formulas: Formulas, exponent: Value) -> bool:
    """Whether it is written as `1 / gamma`."""
    formula = formula_of(formulas, exponent)
    return bool(formula and formula.operation == "truediv" and is_number(formula.operands[0]))


def is_named_constant(formula: Formula, position: int) -> bool:
    return bool(CONSTANT_NAME.fullmatch(spelling(formula, position)))


def singular_operand(formula: Formula) -> Value:
    return formula.operands[formula.operation in ("truediv", "xlogy")]
