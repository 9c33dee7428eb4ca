"""Functions whose results or arguments do not have the form that a transform asks for."""

import ast

from jaxlint.domain.events import WrongForm
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Function, Transformed
from jaxlint.domain.trees import constants, describe_structure, exact_items
from jaxlint.domain.values import Value, is_none
from jaxlint.models import shapes
from jaxlint.models.arguments import is_real
from jaxlint.models.boundary import signature
from jaxlint.syntax import scopes


def check_scan_result(m: Machine, call: Call, result: Value) -> None:
    items, what = exact_items(result), describe_structure(result)
    # An array of two rows, or a record that can be iterated, unpacks as a pair does.
    is_single = is_none(result) or shapes.of(result) == ()
    if what and (is_single if items is None else len(items) != 2):
        m.emit(WrongForm(m.at(call.node), call.name, "body", what, 2))


def check_in_axes(m: Machine, callee: Transformed, call: Call) -> None:
    listed = exact_items(callee.options.get("in_axes"))
    is_counted = is_real(callee, call) and call.rest is None
    if listed is not None and is_counted and len(listed) != len(call.args):
        given = f"{len(call.args)}{' by position' * bool(call.kwargs)}"
        m.emit(WrongForm(m.at(call.node), callee.name, "axes", given, len(listed), callee.place))


def check_backward_rule(m: Machine, function: Transformed, rule: Value) -> None:
    """Read from the text, as the rule runs only where some caller differentiates."""
    wanted = _differentiable_count(function)
    if wanted is None or type(rule) is not Function or rule.wrapped:
        return
    node = rule.node
    if rule.closure.source is not m.frame.scope.source or getattr(node, "decorator_list", None):
        return
    body = [] if isinstance(node, ast.Lambda) else scopes.statements(node.body)
    results = [s.value for s in body if type(s) is ast.Return]
    for result in [node.body] if isinstance(node, ast.Lambda) else results:
        if type(result) is not ast.Tuple or ast.Starred in map(type, result.elts):
            continue
        if len(result.elts) != wanted:
            given, place = str(len(result.elts)), m.at(result)
            m.emit(WrongForm(place, function.name, "cotangents", given, wanted, function.place))


def _differentiable_count(function: Transformed) -> int | None:
    primal, found = function.function, signature(function.function)
    if function.name != "jax.custom_vjp" or function.is_open or type(primal) is not Function:
        return None
    numbers = constants(function.options.get("nondiff_argnums"))
    names = constants(function.options.get("nondiff_argnames"))
    if found is None or found.variadic or primal.wrapped or numbers is None or names is None:
        return None
    return sum(i not in numbers and name not in names for i, name in enumerate(found.positional))
