"""A differentiated function that reads a variable from outside in place of its parameter."""

import ast

from jaxlint.domain.context import Frame, Place
from jaxlint.domain.hazards import UnusedGradArgument
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Function, Transformed
from jaxlint.models.boundary import signature
from jaxlint.syntax import scopes


def check(m: Machine, callee: Transformed, call: Call, position: int) -> None:
    found, argument = signature(callee.function), call.get(position)
    if found is None or argument is None or not 0 <= position < len(found.positional):
        return
    function, name, given = found.function, found.positional[position], call.node_of(argument)
    # A library may differentiate a caller's constant function, and that is no slip.
    if function.closure is not m.frame.scope or given is call.node:
        return
    if scopes.reads(function.node, name) or _is_meant_to_be_unused(function, name):
        return
    if isinstance(given, ast.expr) and (read := _read_in_its_place(function, given)):
        inside = Place(Frame(function.closure, function, m.at(call.node)), read)
        m.emit(UnusedGradArgument(inside, callee.name, name, m.at(call.node)))


def _is_meant_to_be_unused(function: Function, name: str) -> bool:
    names = {node.id for node in scopes.walk(function.node) if type(node) is ast.Name}
    # With no read, a mention of the name is a `del` or an assignment.
    return name.startswith(("_", "unused", "dummy")) or not names.isdisjoint((name, "locals"))


def _read_in_its_place(function: Function, given: ast.expr) -> ast.expr | None:
    """The argument's own expression in the function's body, or else the variable that holds it."""
    root, parts = scopes.root_name(given), list(scopes.walk(function.node))
    if root is None:
        return None
    is_local = any(
        part.arg == root.id
        if type(part) is ast.arg
        else type(part) is ast.Name and part.id == root.id and type(part.ctx) is ast.Store
        for part in parts
    )
    if is_local:
        return None
    wanted = ast.dump(given)
    same = [part for part in parts if isinstance(part, type(given)) and ast.dump(part) == wanted]
    return next(iter([*same, *scopes.reads(function.node, root.id)]), None)
