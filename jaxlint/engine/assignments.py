"""Assignment in all its forms, and updates that nobody can see."""

import ast

from jaxlint.domain.events import LostUpdate
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import DictValue, Instance, ListValue
from jaxlint.domain.trees import item_at
from jaxlint.domain.values import ARRAY_KINDS, Data, Seq, Value, many, present
from jaxlint.engine import attributes, names, operators, subscripts
from jaxlint.models import containers, effects
from jaxlint.models.tracers import concretise
from jaxlint.syntax import scopes


def assign(m: Machine, target: ast.expr, value: Value) -> None:
    if type(target) is ast.Name:
        if type(value) is Data and value.notes.update:
            _check_rebound_parameter(m, target)
        names.bind(m, target.id, value, target)
    elif isinstance(target, ast.Tuple | ast.List):
        _unpack(m, target, value)
    elif isinstance(target, ast.Attribute):
        attributes.store(m, m.evaluate(target.value), target.attr, value, target)
        _check_store_into_copy(m, target)
    elif isinstance(target, ast.Subscript):
        subscripts.store(m, m.evaluate(target.value), m.evaluate(target.slice), value, target)
        _check_store_into_copy(m, target)


def _unpack(m: Machine, target: ast.Tuple | ast.List, value: Value) -> None:
    value, count = present(value), len(target.elts)
    star = next((i for i, part in enumerate(target.elts) if type(part) is ast.Starred), count)
    content = m.elements(value, target)
    if type(value) is Data and value.kind in ("unknown", "tree"):
        content = many(
            Data(value.kind, value.tracer, None, value.notes._replace(update=""), value.identity)
        )
    if content.exact and (
        len(content.items) != count if star == count else len(content.items) < count - 1
    ):
        content = many()
    for position, part in enumerate(target.elts):
        if type(part) is ast.Starred:
            rest = content.items[star : len(content.items) - (count - star - 1)]
            typical = Seq((item_at(content, ("rest", star)),), exact=False)
            assign(m, part.value, ListValue(Seq(rest) if content.exact else typical))
        else:
            assign(m, part, item_at(content, position if position < star else position - count))


def augmented(m: Machine, node: ast.AugAssign) -> None:
    target = node.target
    if isinstance(target, ast.Subscript):
        owner, index = m.evaluate(target.value), m.evaluate(target.slice)
        is_array = getattr(present(owner), "kind", "") in ARRAY_KINDS
        old = Data() if is_array else subscripts.load(m, owner, index, target)
        subscripts.store(m, owner, index, _updated(m, node, old), target, type(node.op).__name__)
    elif isinstance(target, ast.Attribute):
        owner = m.evaluate(target.value)
        new = _updated(m, node, attributes.load(m, owner, target.attr, target))
        attributes.store(m, owner, target.attr, new, target)
    else:
        old = names.load(m, target)
        new = _updated(m, node, old)
        if (
            getattr(present(old), "kind", "") in (*ARRAY_KINDS, "tree")
            and getattr(new, "kind", "") in ARRAY_KINDS
        ):
            _check_rebound_parameter(m, target, old)
        names.bind(m, target.id, new, target)
        return
    _check_store_into_copy(m, target)


def _updated(m: Machine, node: ast.AugAssign, old: Value) -> Value:
    operand, old = m.evaluate(node.value), present(old)
    if type(old) is ListValue and type(node.op) is ast.Add:
        added = m.elements(operand, node.value)
        content = containers.concatenate(containers.content_of(old), added)
        containers.change_list(m, old, content, [added], node.target, grows=True)
        return old
    if (
        type(old) is Data
        and old.kind == "numpy"
        and old.shape
        and not isinstance(node.target, ast.Subscript)
    ):
        # NumPy works in place, so the result stays a NumPy array and must be concrete.
        operation = "an in-place NumPy operator"
        if not concretise(m, operand, "numpy", operation, node, node.value, gradients=True):
            effects.rebind_array(m, old, node.target)
        return old
    return operators.binary(m, node.op, old, operand, node)


def _unread_after(m: Machine, name: str) -> bool:
    function, statement = m.frame.function, m.frame.statement
    if function is None or statement is None or isinstance(function.node, ast.Lambda):
        return False
    is_local = name in m.frame.scope.slots and not name.startswith("_")
    return is_local and not scopes.is_read_after(function.node, name, statement)


def _check_rebound_parameter(m: Machine, target: ast.Name, old: Value | None = None) -> None:
    """`x += v` makes a new array, so whoever passed `x` in keeps the old one."""
    statement = m.frame.statement
    if old is None:
        old = m.frame.scope.slots.get(target.id)
        if not isinstance(statement, ast.Assign) or statement.targets != [target]:
            return
        if old is None or not scopes.reads(statement.value, target.id):
            return
    function = m.frame.function
    if function is None or isinstance(function.node, ast.Lambda):
        return
    if _is_borrowed(function.node, target) and _unread_after(m, target.id):
        m.emit(LostUpdate(m.at(statement or target), target.id, None))


def _is_borrowed(function: ast.FunctionDef | ast.AsyncFunctionDef, target: ast.Name) -> bool:
    """Whether the name is a parameter, or stands for an item of something that outlives it."""
    parameters = (*function.args.posonlyargs, *function.args.args, *function.args.kwonlyargs)
    return any(parameter.arg == target.id for parameter in parameters) or any(
        target.id in scopes.bound_names(statement)
        and (
            (isinstance(statement, ast.For) and scopes.encloses(statement, target))
            or isinstance(getattr(statement, "value", None), ast.Attribute | ast.Subscript)
            and isinstance(statement, ast.Assign)
            and isinstance(statement.targets[0], ast.Name)
        )
        for statement in scopes.statements(function.body)
    )


def _check_store_into_copy(m: Machine, target: ast.Attribute | ast.Subscript) -> None:
    """A jitted function gets a copy of each container, so a store into one must be returned."""
    root = scopes.root_name(target) if m.traces else None
    if root is None:
        return
    trace = next((t for t in reversed(m.traces) if t.kind == "jit"), None)
    value = m.frame.scope.slots.get(root.id)
    if trace is None or trace.name.startswith("flax.") or value is None:
        return
    if type(value) is Instance and value.cls.family in ("nnx", "linen"):
        return
    is_copy = (
        isinstance(value, DictValue | ListValue | Instance) or getattr(value, "kind", "") == "tree"
    )
    by_key = (
        isinstance(target, ast.Subscript)
        and isinstance(target.slice, ast.Constant)
        and isinstance(target.slice.value, str)
    )
    if type(value) is Data and not by_key:
        return
    if (
        is_copy
        and any(value is argument for argument in trace.arguments)
        and all(
            _is_last_use(place, value)
            for place in m.at(target).outwards()
            if place.frame.born > trace.born
        )
    ):
        m.emit(LostUpdate(m.at(target), root.id, trace))


def _is_last_use(place, value: Value) -> bool:  # type: ignore[no-untyped-def]
    frame = place.frame
    if (
        frame.function is None
        or frame.statement is None
        or isinstance(frame.function.node, ast.Lambda)
    ):
        return False
    holders = [str(name) for name, held in frame.scope.slots.items() if held is value]
    is_returned = (
        isinstance(frame.statement, ast.Return)
        and frame is not None
        and any(len(scopes.reads(frame.statement, name)) > 1 for name in holders)
    )
    return not is_returned and not any(
        scopes.is_read_after(frame.function.node, name, frame.statement) for name in holders
    )
