"""Functions whose results or arguments do not have the form that a transform asks for."""

import ast
from collections.abc import Sequence

from jaxlint.domain.array_traits import axis_length
from jaxlint.domain.context import Repeat
from jaxlint.domain.events import WrongForm
from jaxlint.domain.key_arrays import count_of
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Function, Transformed
from jaxlint.domain.trees import constants, describe_structure, exact_items
from jaxlint.domain.values import Const, Data, Value, as_int, is_array, is_given, is_none, is_number
from jaxlint.models import key_validity, shapes
from jaxlint.models.arguments import is_real
from jaxlint.models.boundary import signature
from jaxlint.source import Node
from jaxlint.syntax import scopes


def check_scan_result(m: Machine, call: Call, result: Value) -> None:
    items, what = exact_items(result), describe_structure(result)
    # An array of two rows, or a record that can be iterated, unpacks as a pair does.
    is_single = is_none(result) or shapes.of(result) == ()
    if what and (is_single if items is None else len(items) != 2):
        m.emit(WrongForm(m.at(call.node), call.name, "body", what, 2))


def check_scanned(m: Machine, call: Call, xs: Value) -> None:
    if call.is_open or is_given(call.get(3, "length")) or call.name != "jax.lax.scan":
        return
    is_literal = call.get(2, "xs") is None or type(call.node_of(xs)) is ast.Constant
    # Outside a script, a name may hold a default that every caller replaces.
    is_certain = m.closed or (is_literal and call.get(3, "length") is None)
    if is_certain and (is_none(xs) or (type(xs) is Const and is_number(xs))):
        m.emit(WrongForm(m.at(call.node), call.name, "length", "", 0))


def growth(init: Value, carry: Value, loop: Repeat) -> tuple[str, str] | None:
    """Whether a part of the carry is that very part with something joined to it."""
    if not loop.grown:
        return None
    if type(carry) is Data:
        has_grown = type(init) is Data and loop.grown.get(carry.identity) is init.identity
        return ("an array", "a longer one") if has_grown else None
    after = exact_items(carry) or ()
    if type(init) is Data:
        before: Sequence[Value] = [init.renamed(init.identity.child(i)) for i in range(len(after))]
    else:
        before = exact_items(init) or ()
    return next(
        filter(None, (growth(a, b, loop) for a, b in zip(before, after, strict=False))), None
    )


def check_in_axes(m: Machine, callee: Transformed, call: Call) -> None:
    listed = exact_items(callee.options.get("in_axes"))
    is_counted = is_real(callee, call) and call.rest is None
    if listed is None or not is_counted:
        return
    # Beside static arguments, `pmap` looks up the entries of the others alone.
    static = constants(callee.options.get("static_broadcasted_argnums"))
    if static is None or (static and all(i in static for i in range(len(listed), len(call.args)))):
        return
    if len(listed) != len(call.args):
        given = f"{len(call.args)}{' by position' * bool(call.kwargs)}"
        m.emit(WrongForm(m.at(call.node), callee.name, "axes", given, len(listed), callee.place))


def check_mapped(m: Machine, callee: Transformed, call: Call) -> None:
    """Each mapped argument needs the axis, and all must agree on its length."""
    axes = Data() if callee.is_open else callee.options.get("in_axes", Const(0))
    listed = exact_items(axes) or [axes] * len(call.args)
    if len(listed) != len(call.args) or call.rest:
        return
    first_length = None
    for value, axis in [
        *zip(call.args, map(as_int, listed), strict=True),
        *((value, 0) for value in call.kwargs.values()),
    ]:
        place = m.at(call.node_of(value))
        # A test on the way may have told the forms apart.
        if axis is None or (m.guards and type(place.node) is not ast.Constant):
            continue
        if what := _without_axes(m, value, place.node):
            m.emit(WrongForm(place, callee.name, "unmappable", what, axis, callee.place))
            return
        length = _length(value, axis)
        if first_length and length and length != first_length:
            given = str(length)
            m.emit(WrongForm(place, callee.name, "lengths", given, first_length, callee.place))
            return
        first_length = first_length or length


def _length(value: Value, axis: int) -> int | None:
    if type(value) is not Data:
        return None
    if value.kind == "key":
        return count_of(value.identity) if axis == 0 else None
    return axis_length(value, axis)


def _without_axes(m: Machine, value: Value, node: Node) -> str:
    if type(value) is Data and value.kind == "key":
        return "a single key" if key_validity.is_single(value) else ""
    # Outside a script, a number may be a default, or what an annotation loosely calls `float`.
    is_certain = m.closed or type(node) is ast.Constant
    is_single = is_number(value) or (is_array(value) and shapes.of(value) == ())
    return "a single number" if is_single and is_certain else ""


def check_predicate(m: Machine, call: Call, predicate: Value | None) -> None:
    if type(predicate) is Data and is_array(predicate) and predicate.shape:
        place = m.at(call.node_of(predicate))
        m.emit(WrongForm(place, call.name, "predicate", f"{len(predicate.shape)}", 0))


def check_parameters(m: Machine, call: Call, function: Value, count: int) -> bool:
    """Gives False if a loop's body or a branch cannot take the `count` arguments that it gets."""
    # The old form of `cond` has five arguments, with an operand before each branch.
    if (is_array(function) or is_number(function)) and len(call.args) < 5 and not call.is_open:
        if not m.guards:  # A test may have asked whether it is callable.
            m.emit(WrongForm(m.at(call.node_of(function)), call.name, "function", "", count))
        return False
    if type(function) is not Function or function.wrapped or call.is_open:
        return True
    found = signature(function)
    if found is None or (
        found.required <= count and (found.variadic or count <= len(found.positional))
    ):
        return True
    taken = found.required if count < found.required else len(found.positional)
    m.emit(WrongForm(m.at(call.node_of(function)), call.name, "parameters", str(taken), count))
    return False


def check_backward_rule(m: Machine, function: Transformed, rule: Value) -> None:
    """Read from the text, as the rule runs only where some caller differentiates."""
    wanted = _differentiable_count(function)
    if wanted is None or type(rule) is not Function or rule.wrapped:
        return
    node = rule.node
    if rule.closure.source is not m.frame.scope.source or getattr(node, "decorator_list", None):
        return
    top = [] if isinstance(node, ast.Lambda) else node.body
    end = next((n + 1 for n, statement in enumerate(top) if type(statement) is ast.Return), None)
    body = scopes.statements(top[:end])
    results = [s.value for s in body if type(s) is ast.Return]
    for result in [node.body] if isinstance(node, ast.Lambda) else results:
        if result and (given := _misfit(scopes.named_by(result, node), wanted)):
            place = m.at(result)
            m.emit(WrongForm(place, function.name, "cotangents", given, wanted, function.place))


def _misfit(result: ast.expr, wanted: int) -> str:
    if type(result) is ast.Tuple:
        is_wrong = len(result.elts) != wanted and ast.Starred not in map(type, result.elts)
        return f"{len(result.elts)} gradients" if is_wrong else ""
    is_arithmetic = type(result) is ast.BinOp and type(result.op) in scopes.ARITHMETIC
    is_single = is_arithmetic and not any(type(part) is ast.Tuple for part in scopes.walk(result))
    return "an array and no tuple" if is_single else ""


def _differentiable_count(function: Transformed) -> int | None:
    primal, found = function.function, signature(function.function)
    if function.name != "jax.custom_vjp" or function.is_open or type(primal) is not Function:
        return None
    numbers = constants(function.options.get("nondiff_argnums"))
    names = constants(function.options.get("nondiff_argnames"))
    if found is None or found.variadic or primal.wrapped or numbers is None or names is None:
        return None
    return sum(i not in numbers and name not in names for i, name in enumerate(found.positional))
