"""Arithmetic and comparisons."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from jaxlint.domain.array_traits import Traits, has_axes
from jaxlint.domain.dtypes import is_floating
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Class, DictValue, Instance, ListValue
from jaxlint.domain.trees import exact_items
from jaxlint.domain.values import (
    ARRAY_KINDS,
    Const,
    Data,
    Extent,
    External,
    Identity,
    Kind,
    Seq,
    Value,
    as_int,
    as_text,
    is_array,
    is_none,
    kind_of,
    present,
    term,
)
from jaxlint.engine.conditions import NEGATION, is_none_test
from jaxlint.models import (
    arrays,
    containers,
    data,
    effects,
    explicit,
    indexing,
    orderings,
    questions,
    shapes,
    singularities,
    special_methods,
    texts,
    timing,
    typetests,
)
from jaxlint.models.tracers import concretise, strongest, truth, without_slope
from jaxlint.patterns import regex
from jaxlint.source import Node

PLAIN = (Data, Const, Extent)
ARITHMETIC: dict[type, tuple[str, Callable[[Any, Any], object] | None]] = {
    ast.Add: ("add", operator.add),
    ast.Sub: ("sub", operator.sub),
    ast.Mult: ("mul", operator.mul),
    ast.Div: ("truediv", operator.truediv),
    ast.FloorDiv: ("floordiv", operator.floordiv),
    ast.Mod: ("mod", operator.mod),
    ast.Pow: ("pow", lambda a, b: a**b if abs(b) <= 64 else None),
    ast.LShift: ("lshift", lambda a, b: a << b if b <= 64 else None),
    ast.RShift: ("rshift", operator.rshift),
    ast.BitAnd: ("and", operator.and_),
    ast.BitOr: ("or", operator.or_),
    ast.BitXor: ("xor", operator.xor),
    ast.MatMult: ("matmul", None),
}
COMPARISONS: dict[type, Callable[[Any, Any], object]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
FUNCTIONS: dict[str, ast.operator | ast.cmpop] = {
    **{f"operator.{n}{'_' * (n in ('and', 'or'))}": op() for op, (n, _) in ARITHMETIC.items()},
    **{f"operator.{function.__name__}": op() for op, function in COMPARISONS.items()},
}
BITWISE = (ast.BitAnd, ast.BitOr, ast.BitXor)
ON_CONTAINERS = (ast.Add, ast.Mult, ast.BitOr)
ON_TEXT = (ast.Add, ast.Mult, ast.Mod, ast.Div)  # The last joins paths.
NUMERIC_FORMAT = regex(r"%[-+ #0]*\d*(?:\.\d+)?([a-zA-Z])")
LARGEST_CONSTANT = 2**128


def _fold(function: Callable[[Any, Any], object] | None, left: object, right: object) -> Value:
    try:
        result = function(left, right) if function else None
        if isinstance(result, (int, float, complex)) and abs(result) < LARGEST_CONSTANT:
            return Const(result)
    except (ArithmeticError, TypeError, ValueError):
        pass  # The program would raise, which is not this linter's business.
    return Data("scalar")


def _result_identity(name: str, left: Value, right: Value) -> Identity | None:
    """The same operation on the same numbers gives the same number."""
    if type(left) is Data and type(right) in (Data, Const):
        return left.identity.child((name, term(right)))
    if type(right) is Data and type(left) is Const:
        return right.identity.child(("r" + name, left.value))
    return None


def _may_be_of_scipy(m: Machine, matrix: Value) -> bool:
    """A sparse matrix or an operator of SciPy's, whose product with a JAX array is NumPy's."""
    is_unknown = type(matrix) is Data and matrix.kind == "unknown" and not matrix.tracer
    return is_unknown and "scipy.sparse" in m.frame.scope.source.text


def binary(m: Machine, op: ast.operator, left: Value, right: Value, node: Node) -> Value:
    left, right = present(left), present(right)
    name, function = ARITHMETIC[type(op)]
    kinds = {kind_of(left), kind_of(right)}
    if type(left) is not Data and type(right) is not Data and kinds == {"scalar"}:
        return _on_numbers(function, left, right)
    if "text" in kinds:
        if special := _overloaded(m, name, left, right, node):
            return special
        if type(op) not in ON_TEXT:
            return Data()
        if type(op) is ast.Add and (known := texts.added(left, right)):
            return known
        if type(op) is ast.Mod:
            _percent_format(m, as_text(left) or "", right, node)
        return data.shown(m, [left, right])
    is_plain = type(left) in PLAIN and type(right) in PLAIN
    if not is_plain and (special := _on_objects(m, op, name, left, right, node)):
        return special
    if name == "matmul" and _may_be_of_scipy(m, left) and not strongest([right]):
        return Data()
    # `+`, `*` and `|` also join containers, so by themselves they do not show an array.
    shows_array = type(op) not in ON_CONTAINERS or "scalar" in kinds or "numpy" in kinds
    if kinds & ARRAY_KINDS or "tree" in kinds:
        kind: Kind = "array" if kinds & ARRAY_KINDS or shows_array else "tree"
        is_logic = isinstance(op, BITWISE) and kinds <= {"mask", "unknown", "numpy"}
        if "mask" in kinds and (is_logic or (name == "mul" and len(kinds) == 1)):
            kind = "mask"
        result = arrays.computed(m, [left, right], node, kind, elementwise=name != "matmul")
    else:
        kind = "numpy" if kinds == {"numpy", "scalar"} else "unknown"
        kind = kind_of(left) if len(kinds) == 1 else kind
        result = Data(kind, strongest((left, right)), None, effects.host_notes((left, right)))
    first, second = shapes.of(left), shapes.of(right)
    if first is not None and second is not None:
        is_product = name == "matmul"
        result.shape = (
            shapes.matmul(first, second) if is_product else shapes.broadcast((first, second))
        )
        if is_product and result.notes.split:
            explicit.multiplied(m, result, left, right, node)
    if "scalar" in kinds and (identity := _result_identity(name, left, right)):
        result.identity = identity
    else:
        axes = result.shape is None and name != "matmul" and (_has_axes(left) or _has_axes(right))
        floats = bool(m.traces) and (name == "truediv" or is_floating(left) or is_floating(right))
        if axes or floats:
            result.identity.step = Traits(has_axes=axes, floats=floats)
    if m.formulas is not None:
        singularities.record(m, result, name, (left, right), node)
        if result.notes.cut and name == "sub" and result.notes.cut.operation == "int()":
            result.notes = result.notes._replace(cut=None)  # The fraction keeps its gradient.
    if m.stopwatch and name == "sub":
        timing.subtracted(m, left, right, node)
    elif m.stopwatch and name == "matmul" and is_array(result):
        timing.dispatched(m, node, is_compiled=False)
    return result


def _has_axes(value: Value) -> bool:
    return type(value) is Data and has_axes(value)


def _on_numbers(function: Callable[[Any, Any], object] | None, left: Value, right: Value) -> Value:
    a, b = (side.value if type(side) is Const else as_int(side) for side in (left, right))
    result = _fold(function, a, b)
    # A multiple of a split axis's length still says that the axis should be split.
    is_extent = Extent in (type(left), type(right)) and function is operator.mul
    return Extent(as_int(result)) if is_extent else result


def _percent_format(m: Machine, template: str, arguments: Value, node: Node) -> None:
    conversions = NUMERIC_FORMAT.findall(template.replace("%%", ""))
    for conversion, value in zip(conversions, exact_items(arguments) or (arguments,), strict=False):
        if (
            conversion in "defg"
            and type(value) is Data
            and (value.kind != "tree" or len(conversions) == 1)
        ):
            concretise(m, value, "python", "a format spec", node, gradients=conversion != "d")


def _overloaded(m: Machine, name: str, left: Value, right: Value, node: Node) -> Value | None:
    for receiver, other, method in ((left, right, f"__{name}__"), (right, left, f"__r{name}__")):
        if type(receiver) is Instance and receiver.cls.find(method):
            return m.call_method(receiver, method, node, other)
    return None


def _on_objects(
    m: Machine, op: ast.operator, name: str, left: Value, right: Value, node: Node
) -> Value | None:
    if result := _overloaded(m, name, left, right, node):
        return result
    if type(op) is ast.BitOr and type(left) is DictValue:
        return DictValue(containers.merged(m, left.content, right, node))
    if type(op) is ast.BitOr and isinstance(left, (External, Class, Seq)):
        return Seq((left, right))  # A union of types, as `isinstance` takes it.
    for sequence, other in ((left, right), (right, left)):
        if isinstance(sequence, (Seq, ListValue)):
            if is_array(other) and (type(op) is not ast.Mult or _has_axes(other)):
                side = getattr(node, "left" if sequence is left else "right", node)
                indexing.check_operand(m, sequence, "arithmetic with an array", node, side)
            if type(op) is ast.Mult and _may_scale(other, sequence is right, node):
                return Data()
            if type(op) is ast.Mult:
                concretise(
                    m, other if type(other) is Data else Data(), "index", "repeating a list", node
                )
                content = containers.repeated(m.elements(sequence, node), other)
            elif type(op) is ast.Add and kind_of(other) not in (*ARRAY_KINDS, "numpy"):
                content = containers.concatenate(m.elements(left, node), m.elements(right, node))
            else:
                return Data()
            return content if isinstance(sequence, Seq) else ListValue(content)
    return Data() if Instance in (type(left), type(right)) else None


def _may_scale(factor: Value, is_first: bool, node: Node) -> bool:
    """An array multiplies a list's items, and an integer repeats them."""
    is_vague = type(factor) is Data and factor.kind == "unknown" and not factor.tracer
    is_named = type(getattr(node, "right", None)) is ast.Name  # Unlike in `n * [0]`.
    return kind_of(factor) == "numpy" or (is_vague and is_first and is_named)


def unary(m: Machine, op: ast.unaryop, operand: Value, node: Node) -> Value:
    operand = present(operand)
    number = operand.value if type(operand) is Const else None
    if isinstance(number, (int, float, complex)) and type(op) is ast.USub:
        return Const(-number)
    if type(operand) is not Data:
        return special_methods.call(m, operand, special_methods.UNARY[type(op)], node) or Data()
    if operand.kind in ARRAY_KINDS or operand.kind == "tree":
        result = arrays.computed(
            m, [operand], node, "mask" if operand.kind == "mask" else "array", elementwise=True
        )
        result.shape = operand.shape
    else:
        result = operand.renamed()
    if m.formulas is not None:
        singularities.record(m, result, type(op).__name__, (operand,), node)
    return result


def compare(m: Machine, op: ast.cmpop, left: Value, right: Value, node: Node) -> Value:
    if m.traces and typetests.excludes_a_tracer(m, node, left, right):
        return Const(type(op) in (ast.IsNot, ast.NotEq, ast.NotIn))
    if type(op) is ast.Is or type(op) is ast.IsNot:
        return _negated_if(type(op) is ast.IsNot, is_none_test(left, right))
    if type(op) is ast.In or type(op) is ast.NotIn:
        return _negated_if(type(op) is ast.NotIn, _contains(m, present(right), left, node))
    if type(left) is Const and type(right) is Const:
        return _fold(COMPARISONS[type(op)], left.value, right.value)
    left, right = present(left), present(right)
    kinds = {kind_of(left), kind_of(right)}
    is_plain = type(left) in PLAIN and type(right) in PLAIN
    if m.traces and not is_plain:
        if answer := special_methods.compare(m, type(op), left, right, node):
            return answer if type(answer) is Data else Data("scalar")
        if type(op) in (ast.Eq, ast.NotEq):
            orderings.check_equality(m, left, right, node)
    is_numeric = is_plain and "text" not in kinds and not is_none(left) and not is_none(right)
    shows_array = type(op) not in (ast.Eq, ast.NotEq) or kinds <= {"scalar", "tree"}
    if is_numeric and (kinds & ARRAY_KINDS or ("tree" in kinds and shows_array)):
        result = arrays.computed(m, [left, right], node, "mask", elementwise=True)
        result.shape = shapes.broadcast((shapes.of(left), shapes.of(right)))
        result.tracer = without_slope(result.tracer)  # A comparison has no derivative.
        if m.formulas is not None:
            result.notes = result.notes._replace(cut=None) if result.notes.cut else result.notes
            singularities.record(m, result, type(op).__name__, (left, right), node)
        return result
    kind: Kind = "scalar" if kinds <= {"scalar", "text"} else "unknown"
    name = "Eq" if type(op) is ast.NotEq else type(op).__name__
    tracer = strongest((left, right)) if is_numeric else None
    identity = _result_identity(name, _as_tested(left), _as_tested(right))
    answer = Data("numpy" if "numpy" in kinds else kind, tracer, identity=identity)
    outcome = _negated_if(type(op) is ast.NotEq, answer)
    if m.formulas is not None and is_numeric:
        singularities.record(m, outcome, type(op).__name__, (left, right), node)
    return outcome


def _as_tested(value: Value) -> Value:
    if type(value) is Data and value.identity.step is questions.ANSWER:
        return value.renamed(questions.as_tested(value.identity))
    return value


def _negated_if(negated: bool, answer: Value) -> Value:
    if negated and type(answer) is Data:
        return answer.renamed(answer.identity.child(NEGATION))
    return Const(not answer.value) if negated and type(answer) is Const else answer


def _contains(m: Machine, container: Value, item: Value, node: Node) -> Value:
    if type(container) is DictValue:
        is_known, key = containers.dict_key(m, item, node)
        if is_known and container.content.rest is None and container.born:
            return Const(key in container.content.known)
    elif isinstance(container, (Seq, ListValue)):
        content = m.elements(container, node)
        is_listed = content.exact and all(type(i) is Const for i in content.items)
        is_written_out = type(node) is ast.Compare and hasattr(node.comparators[-1], "elts")
        if is_listed and (type(item) is Const or (is_written_out and not content.items)):
            return Const(term(item) in [term(i) for i in content.items])
        orderings.search(m, content.items, item, "`in`", node)
        if is_listed and type(asked := present(item)) is Data:
            step = "in", frozenset(map(term, content.items))
            return Data("scalar", identity=questions.as_tested(asked.identity).child(step))
    elif is_array(container) and kind_of(item) != "text":  # No array holds a text: it is a dict.
        concretise(m, Seq((container, item)), "boolean", "`in`", node)
    elif answer := special_methods.call(m, container, "__contains__", node, item):
        truth(m, answer, "boolean", "`in`", node)
    elif (entry := as_text(item)) is not None:
        return Data("scalar", identity=questions.answer(m, container, ("contains", entry)))
    return Data("scalar")


def call_operator(m: Machine, name: str, call: Call) -> Value:
    """A function of the `operator` module."""
    op, (left, right) = FUNCTIONS[name], call.args
    if isinstance(op, ast.operator):
        return binary(m, op, left, right, call.node)
    return compare(m, op, left, right, call.node)
