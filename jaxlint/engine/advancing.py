"""Try a class's compiled methods around each method that moves one of its attributes on.

`self.epsilon *= 0.99` is of use only between calls, so no caller needs to be in sight.
"""

import ast
from collections.abc import Iterator

from jaxlint.domain.events import StaleCapture
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Bound, Call, Class, Function, Instance, Transformed
from jaxlint.domain.values import Data, Value
from jaxlint.models import boundary, captures, seeds
from jaxlint.syntax import scopes

Advance = tuple[Function, ast.Attribute]


def compiled_members(instance: Instance) -> Iterator[tuple[Value, Transformed]]:
    """What a caller can call, and its `jit`. A library's base class may hash by content."""
    cls = instance.cls
    if cls.family != "plain" or cls.has_unknown_base:
        return
    for name in dict.fromkeys(name for base in cls.lineage for name in base.members):
        if type(member := cls.find(name)) is Transformed and member.name == "jax.jit":
            yield Bound(member, instance), member
    for value in instance.slots.values():
        if type(value) is Transformed and value.name == "jax.jit":
            yield value, value


def advances(cls: Class) -> list[Advance]:
    """The stores that compute an attribute from itself, in public methods that build nothing."""
    constructing = {
        node.attr
        for name in scopes.CONSTRUCTORS
        if type(constructor := cls.find(name)) is Function
        for node in scopes.walk(constructor.node)
        if type(node) is ast.Attribute
    }
    return [
        (method, target)
        for name, method in cls.members.items()
        if type(method) is Function and not seeds.BUILDS.search(str(name))
        if name not in constructing and (name == "__call__" or not str(name).startswith("_"))
        for statement in scopes.own_statements(method.node)
        for target in scopes.targets(statement)
        if type(target) is ast.Attribute and _advances(statement, scopes.dotted_name(target))
    ]


def _advances(statement: ast.stmt, name: str) -> bool:
    if name.rpartition(".")[0] != "self":
        return False
    read = scopes.walk(statement.value) if type(statement) is ast.Assign else ()
    return type(statement) is ast.AugAssign or name in map(scopes.dotted_name, read)


def call_around(
    instance: Instance, callee: Value, jit: Transformed, found: list[Advance], m: Machine
) -> None:
    events, start = m.run.events, len(m.run.events)
    call = boundary.unknown_call(callee, jit.place.node)
    m.call(callee, call)
    for method, target in found:
        # A script shows how the method is used, and under a trace the store is another fault.
        is_shown = method.node in m.run.called_by_script or method.node in m.run.staged
        if not is_shown and captures.is_watched(m, instance, target.attr):
            with m.store.discarding():
                m.dead = False
                m.call(Bound(method, instance), Call(method.node, [], {}, Data(), True))
                m.call(callee, call)
    stores = [target for _, target in found]
    events[start:] = [
        e for e in events[start:] if type(e) is StaleCapture and e.place.node in stores
    ]
    m.unentered.clear()
