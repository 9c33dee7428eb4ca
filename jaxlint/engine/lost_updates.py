"""Updates that are made to a local name or a copy, and that nothing then reads."""

import ast

from jaxlint.domain.context import Place
from jaxlint.domain.events import LostUpdate
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import DictValue, Instance, ListValue
from jaxlint.domain.values import Value, kind_of
from jaxlint.models.host_paths import is_for_eager_calls
from jaxlint.per_node import per_node
from jaxlint.syntax import liveness, scopes

Definition = ast.FunctionDef | ast.AsyncFunctionDef


def check_rebinding(m: Machine, target: ast.Name, operation: str) -> None:
    """`x = x.at[i].set(v)` or `x = x.replace(...)`, where `x` is the caller's."""
    statement = m.frame.statement
    is_change = operation.startswith((".at", ".replace", "._replace", "eqx.", "dataclasses."))
    is_simple = isinstance(statement, ast.Assign) and statement.targets == [target]
    if is_change and is_simple and statement and scopes.reads(statement, target.id):
        check_name(m, target)


def check_name(m: Machine, target: ast.Name) -> None:
    """`x += v` makes a new array, so whoever else holds `x` keeps the old one."""
    function, statement, name = m.frame.function, m.frame.statement, target.id
    if statement is None or name not in m.frame.scope.slots or name.startswith("_"):
        return
    if function is None:
        is_lost = _is_an_unread_item(m, name, statement)
    else:
        is_lost = (
            not isinstance(function.node, ast.Lambda)
            and not liveness.is_read_after(function.node, name, statement)
            and _is_borrowed(function.node, target)
        )
    if is_lost:
        m.emit(LostUpdate(m.at(statement), name, None))


def _is_an_unread_item(m: Machine, name: str, statement: ast.stmt) -> bool:
    """At a module's top level: a loop's own variable, which the rest of its pass does not read."""
    loop = m.repeats[-1].place.node if m.repeats else None
    if not isinstance(loop, ast.For) or name not in scopes.bound_names(loop):
        return False
    return all(read.lineno <= (statement.end_lineno or 0) for read in scopes.reads(loop, name))


def _is_borrowed(function: Definition, target: ast.Name) -> bool:
    """Whether the name is a parameter, or stands for a part of something that outlives it."""
    parameters = (*function.args.posonlyargs, *function.args.args, *function.args.kwonlyargs)
    if any(parameter.arg == target.id for parameter in parameters):
        return True
    binding = _parts_bound(function).get(target.id, ())
    return any(type(s) is not ast.For or scopes.encloses(s, target) for s in binding)


@per_node
def _parts_bound(function: Definition) -> dict[str, list[ast.stmt]]:
    """The loops and the assignments that give each variable a part of something else."""
    found: dict[str, list[ast.stmt]] = {}
    for statement in scopes.own_statements(function):
        if type(statement) is ast.For or (
            type(statement) is ast.Assign and _names_a_part(statement)
        ):
            for name in scopes.bound_names(statement):
                found.setdefault(name, []).append(statement)
    return found


def _names_a_part(statement: ast.Assign) -> bool:
    is_part = isinstance(statement.value, (ast.Attribute, ast.Subscript))
    return is_part and isinstance(statement.targets[0], ast.Name)


def check_store(m: Machine, target: ast.Attribute | ast.Subscript, owner: Value) -> None:
    """A jitted function gets a copy of each container, so a store into one must be returned."""
    trace = next((trace for trace in reversed(m.traces) if trace.kind == "jit"), None)
    root = scopes.root_name(target) if trace else None
    if trace is None or root is None or trace.name.startswith("flax."):
        return
    if any(place.frame.yields is not None for place in m.at(target).outwards()):
        return  # A generator's stores are read by whoever drives it.
    value = m.frame.scope.slots.get(root.id)
    if value is None or value not in trace.arguments or not _is_container(owner, target):
        return
    inside = [place for place in m.at(target).outwards() if place.frame.born > trace.born]
    if all(_is_last_use(place, value) for place in inside) and not is_for_eager_calls(m, trace):
        m.emit(LostUpdate(m.at(target), root.id, trace))


def _is_container(value: Value, target: ast.Attribute | ast.Subscript) -> bool:
    if type(value) is Instance:
        return value.cls.family not in ("nnx", "linen") and not value.cls.is_frozen
    index = getattr(target, "slice", None)
    by_name = isinstance(index, ast.Constant) and isinstance(index.value, str)
    return isinstance(value, (DictValue, ListValue)) or (kind_of(value) == "tree" and by_name)


def _is_last_use(place: Place, value: Value) -> bool:
    function, statement = place.frame.function, place.frame.statement
    if function is None or statement is None or isinstance(function.node, ast.Lambda):
        return False
    for name in [str(name) for name, held in place.frame.scope.slots.items() if held is value]:
        is_returned = isinstance(statement, ast.Return) and len(scopes.reads(statement, name)) > 1
        if is_returned or liveness.is_read_after(function.node, name, statement):
            return False
    return True
