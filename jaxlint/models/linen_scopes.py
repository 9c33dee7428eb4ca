"""Linen keeps a module's variables in a scope, which only `init`, `apply` and `bind` provide."""

import ast
from collections.abc import Iterator

from jaxlint.domain.applications import Application
from jaxlint.domain.context import Frame, Place
from jaxlint.domain.hazards import OutsideScope
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import BOUND, UNSEEN, Call, Class, Instance
from jaxlint.domain.values import Foreign, Value
from jaxlint.models import repetition
from jaxlint.models.fields import CONSTRUCTORS
from jaxlint.patterns import regex
from jaxlint.source import Node
from jaxlint.syntax import scopes

RUNNING = "linen application"
WAS_RUN = "init or apply was called"
USED = "has made its variables"
WAS_BOUND = "linen was bound"
WITH_PARAMETERS = regex(r"flax\.linen\.(Dense|Conv|Embed|Einsum|\w+(Norm|Attention|Cell)$)")
WARMS_UP = ("is_initializing", "is_mutable_collection", "has_variable")
STAGED = ("jit", "loop", "branch", "checkpoint")


def running(m: Machine) -> Application | None:
    found: tuple[Application] | None = m.ledger.slots.get(RUNNING)
    return found[0] if found else None


def _receivers(place: Place) -> Iterator[tuple[Frame, Instance]]:
    """The methods that are under way, innermost first."""
    for frame, _ in place.outwards():
        is_method = frame.function and frame.function.class_scope and frame.arguments
        if is_method and type(receiver := frame.arguments[0]) is Instance:
            yield frame, receiver


def _modules(place: Place) -> list[tuple[Frame, Instance]]:
    return [pair for pair in _receivers(place) if pair[1].cls.family == "linen"]


def is_tried(m: Machine) -> bool:
    """Whether an error may be expected here, as it is where a tutorial shows one."""
    return bool(m.catches_since) or any(type(guard.place.node) is ast.Try for guard in m.guards)


def is_certain(m: Machine, node: Node, since: int = 0) -> bool:
    """A layer's own conditions may well have been set to suit its caller, as may any `since`."""
    own = (
        guard
        for guard in m.guards
        if 0 < since < guard.born or any(map(_is_a_layer, guard.place.frame.arguments[:1]))
    )
    return not is_tried(m) and all(repetition.is_routine(guard.place, node) for guard in own)


def _is_a_layer(value: Value) -> bool:
    return type(value) is Instance and value.cls.is_layer


def check_definition(m: Machine, cls: Class) -> None:
    """The base class's `__post_init__` is what joins a module to its parent."""
    for function in cls.definitions.get("__post_init__", ())[-1:]:
        calls = scopes.calls_in(function.node)
        if _may_have_variables(cls) and not any("init" in ast.unparse(c.func) for c in calls):
            m.emit(OutsideScope(m.at(function.node), "detached", cls.name))


def _may_have_variables(cls: Class) -> bool:
    decorators = (d for method in cls.methods() for d in getattr(method, "decorator_list", ()))
    return bool(cls.find("setup")) or any("compact" in ast.unparse(d) for d in decorators)


def check_creation(m: Machine, what: str, call: Call) -> None:
    """A submodule or a variable is made. That needs `setup` or a compact method."""
    place = m.at(call.node)
    modules = _modules(place)
    # A closure may be called by another module, as `Sequential` calls its members.
    if not modules or modules[0][0] is not m.frame or "parent" in call.kwargs or is_tried(m):
        return
    parent = modules[0][1]
    own = [frame for frame, module in modules if module.identity is parent.identity]
    functions = [frame.function for frame in own if frame.function]
    if parent.cls.has_unknown_base or any(
        function.name in CONSTRUCTORS["linen"]
        or getattr(function.node, "decorator_list", None)
        or "compact(" in function.closure.source.text
        for function in functions
    ):
        return
    # With no caller in sight, any other method may serve a compact one.
    is_outermost = own[-1].name == "__call__" and ".__call__(" not in place.source.text
    if is_outermost if UNSEEN in parent.slots else running(m):
        m.emit(OutsideScope(place, "not compact", what))


def _has_a_scope(m: Machine, place: Place, owner: Value) -> bool:
    modules = [owner, *(module for _, module in _modules(place))]
    known = (module.slots for module in modules if type(module) is Instance)
    return running(m) is not None or any(UNSEEN in slots or BOUND in slots for slots in known)


def is_unbound(m: Machine, owner: Foreign | Instance, node: Node) -> bool:
    """A function with no caller in sight may serve a compact method, but then calls no `init`."""
    place = m.at(node)
    if WAS_BOUND in m.ledger.slots or is_tried(m) or m.is_early:
        return False
    if _has_a_scope(m, place, owner) or any(v.cls.has_unknown_base for _, v in _receivers(place)):
        return False
    top = next((module for _, module in reversed(_modules(place))), owner)
    return m.closed or (top, WAS_RUN) in m.ledger.slots


def check_use(m: Machine, owner: Foreign | Instance, what: str, node: Node) -> None:
    """A layer or a module reads its parameters, or makes them."""
    place = m.at(node)
    modules = _modules(place)
    if not is_unbound(m, owner, node):
        if WAS_BOUND not in m.ledger.slots and _has_a_scope(m, place, owner):
            _check_transform(m, owner, what, place)
    elif not modules:
        m.emit(OutsideScope(place, "unbound", what))
    elif all(frame.name != "setup" for frame, _ in modules):  # Linen would not have run that.
        frame, top = modules[-1]
        m.emit(OutsideScope(frame.caller or place, "unbound", top.cls.name, place))


def _check_transform(m: Machine, owner: Foreign | Instance, what: str, place: Place) -> None:
    """Parameters that are first made under one of JAX's own transforms cannot leave it."""
    application, modules, trace = running(m), _modules(place), m.traces[-1] if m.traces else None
    # A compact method makes its layers anew, so it is the module around them that was used before.
    inside = (module for frame, module in reversed(modules) if trace and frame.born > trace.born)
    called = next(inside, owner)
    was_used = (called, USED) in m.ledger.slots
    for user in (owner, *(v for _, v in modules)) if application and application.is_init else ():
        m.note((user, USED), True)
    if was_used or not trace or trace.kind not in STAGED or not trace.name.startswith("jax."):
        return
    if application:
        is_first = application.is_init and application.born < trace.born
    else:
        is_first = called.born > trace.born and _entry_name(m, place.node) == "__call__"
    if not is_first or not _modules(trace.call) or not is_certain(m, place.node):
        return
    if not any(word in trace.call.source.text for word in WARMS_UP):
        m.emit(OutsideScope(trace.call, "transformed", what, place, trace.name))


def _entry_name(m: Machine, node: Node) -> str:
    return next((frame.name for frame in reversed(repetition.frames_of(m, node))), "")
