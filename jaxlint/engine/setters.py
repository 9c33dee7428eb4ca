"""Call a class's compiled methods before and after each method that sets what they read.

A user may call public methods in any order, so no caller needs to be in sight.
"""

import ast
from collections.abc import Callable, Container, Iterator
from functools import cache, partial

from jaxlint.domain.events import StaleCapture
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Bound, Call, Class, Descriptor, Function, Instance, Transformed
from jaxlint.domain.values import Data, Value
from jaxlint.engine.traits import is_a_wrapper
from jaxlint.models import asking, boundary, captures, class_text, seeds
from jaxlint.syntax import scopes

Store = tuple[Function, ast.Attribute]


def compiled_members(instance: Instance) -> Iterator[tuple[Value, Transformed]]:
    """What a caller can call, and its `jit`. A library's base class may hash by content."""
    cls = instance.cls
    if cls.family not in ("plain", "dataclass") or cls.is_frozen or cls.has_unknown_base:
        return
    for name in cls.member_names:
        if type(member := cls.find(name)) is Transformed and member.name == "jax.jit":
            yield Bound(member, instance), member
    for value in instance.slots.values():
        if type(value) is Transformed and value.name == "jax.jit":
            yield value, value


def stores(cls: Class) -> list[Store]:
    """The assignments to attributes in the public methods that build nothing."""
    constructing = {
        node.attr
        for base in cls.lineage
        for name in scopes.CONSTRUCTORS
        for constructor in base.definitions.get(name, ())
        for node in scopes.walk(constructor.node)
        if type(node) is ast.Attribute
        if type(node.ctx) is ast.Load or constructor is cls.find(name)
    }
    changing = class_text.reassigned(cls)
    consulted = cache(partial(_consulted, cls))
    return [
        (method, target)
        for name in cls.member_names
        if type(method := _setting(cls.find(name))) is Function and name not in constructing
        if name == "__call__" or not (name.startswith("_") or seeds.BUILDS.search(name))
        for statement in scopes.own_statements(method.node)
        for target in scopes.targets(statement)
        if type(target) is ast.Attribute and not _stores_the_same(statement, changing)
        if not _is_done_once(method, statement) and not _is_a_permit(target, statement, consulted)
    ]


def _setting(member: Value | None) -> Value | None:
    return member.setter if type(member) is Descriptor else member


def _is_done_once(method: Function, store: ast.stmt) -> bool:
    """Under `if self.mean is None` or `if not self.built`, where that block sets what it tests."""
    for block in scopes.own_statements(method.node):
        if type(block) is not ast.If:
            continue
        match test := asking.plain_test(block.test, method.node):
            case ast.Compare(ast.Attribute() as flag, [ast.Is()]) | ast.UnaryOp(
                ast.Not(), ast.Attribute() as flag
            ) if store in (inside := scopes.statements(block.body)):
                written = (scopes.dotted_name(t) for s in inside for t in scopes.targets(s))
                is_switch = type(test) is ast.UnaryOp and len(inside) == 1
                if scopes.dotted_name(flag) in written and not is_switch:
                    return True
    return False


def _consulted(cls: Class) -> set[str]:
    """The attributes that are read for more than to require them."""
    reads, required = set(), set()
    for part in (part for method in cls.methods() for part in scopes.walk(method)):
        match part:
            case ast.Attribute(ctx=ast.Load()):
                reads.add(part)
            case ast.If(ast.UnaryOp(ast.Not(), subject), [ast.Raise()]) | ast.Assert(subject):
                required.add(subject)
    return {read.attr for read in reads if read not in required}


def _is_a_permit(flag: ast.Attribute, store: ast.stmt, consulted: Callable[[], set[str]]) -> bool:
    """`self.is_fitted = True`, if it is only ever required. Until then, a trace raises."""
    is_set = getattr(getattr(store, "value", None), "value", None) is True
    return is_set and flag.attr not in consulted()


def _stores_the_same(statement: ast.stmt, changing: Container[str]) -> bool:
    """A fixed attribute, or a function that is wrapped again, is most likely what it was."""
    value = getattr(statement, "value", None)
    if type(statement) is ast.Assign and type(value) is ast.Attribute:
        return scopes.dotted_name(value).startswith("self.") and value.attr not in changing
    return type(value) is ast.Call and is_a_wrapper(scopes.dotted_name(value.func))


def call_around(
    instance: Instance, callee: Value, jit: Transformed, found: list[Store], m: Machine
) -> None:
    events, start = m.run.events, len(m.run.events)
    call, applied = boundary.unknown_call(callee, jit.place.node), set(m.run.applied)
    m.call(callee, call)
    for method, target in found:
        # A script shows how the method is used, and under a trace the store is another fault.
        is_shown = method.node in m.run.called_by_script or method.node in m.run.staged
        if not is_shown and captures.is_watched(m, instance, target.attr):
            with m.store.discarding():
                m.dead = False
                m.call(Bound(method, instance), Call(method.node, [], {}, Data(), True))
                m.call(callee, call)
    targets = [target for _, target in found]
    events[start:] = [
        e for e in events[start:] if type(e) is StaleCapture and e.place.node in targets
    ]
    m.run.applied = applied  # Their other findings are dropped, so they still need an entry.
    m.unentered.clear()
