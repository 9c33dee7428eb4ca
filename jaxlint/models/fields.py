"""The fields of frozen records: when they may be set, and what a static one may hold."""

import ast

from jaxlint.domain.array_traits import has_axes
from jaxlint.domain.context import Frame, Place
from jaxlint.domain.hazards import FrozenAssignment, StaticArray
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import BOUND, UNSEEN, Class, Function, Instance
from jaxlint.domain.trees import leaves
from jaxlint.domain.values import External, Foreign, Value, is_array, kind_of
from jaxlint.models import asking, class_text
from jaxlint.patterns import regex
from jaxlint.source import Node
from jaxlint.syntax.scopes import dotted_name, own_statements

CONSTRUCTORS = {
    "equinox": ("__init__", "__post_init__"),
    "linen": ("__init__", "__post_init__", "setup"),
}
MAKE_ARRAYS = ("jax.numpy.array", "jax.numpy.asarray", "numpy.array", "numpy.asarray")
# A subclass elsewhere may call such a method from its constructor.
MAY_CONSTRUCT = regex(r"_(?!_call__)|.*(init|setup|build|make|create|configure|register)")
SETTER = regex(r"(set|reset|enable|disable|load|attach)(_|$)")


def is_frozen_write(m: Machine, owner: Instance, name: str, node: Node) -> bool:
    cls = owner.cls
    if not cls.is_frozen or cls.find("__setattr__") or name.startswith("__"):
        return False
    frames = [place.frame for place in m.at(node).outwards() if place.frame.function]
    own = [frame for frame in frames if frame.arguments[:1] == (owner,)]
    if any(frame.name in CONSTRUCTORS.get(cls.family, ("__init__",)) for frame in own):
        m.run.constructing.update(frame.function.node for frame in frames if frame.function)
        if _lacks_field(owner, name):
            m.emit(FrozenAssignment(m.at(node), name, cls.name, cls.family, is_undeclared=True))
        # A hook of the project's own may have made something else of the annotation.
        is_field = (
            name in cls.fields and cls.fields[name].in_init and not cls.find("__init_subclass__")
        )
        if cls.family == "linen" and is_field and any(frame.name == "setup" for frame in own):
            m.emit(FrozenAssignment(m.at(node), name, cls.name, "setup"))
        return False
    if cls.family == "linen" and not _is_bound(m.at(node)):
        return False
    if UNSEEN in owner.slots and any("hasattr(" in asking.wording(g.place) for g in m.guards):
        return False  # It may be of another class than its annotation names.
    if UNSEEN in owner.slots and cls.family in CONSTRUCTORS and frames:
        entry = frames[-1]
        is_helper = entry.function is not None and entry.function.node in m.run.constructing
        is_helper |= entry.name in class_text.called_by_constructors(cls)
        if is_helper or MAY_CONSTRUCT.match(entry.name) or entry not in own:
            return False
    m.emit(FrozenAssignment(m.at(node), name, cls.name, cls.family))
    return True


def _lacks_field(module: Instance, name: str) -> bool:
    """Equinox lets a constructor set declared fields only. An unseen subclass may declare more."""
    cls = module.cls
    is_known = cls.family == "equinox" and not cls.has_unknown_base and UNSEEN not in module.slots
    return is_known and name not in cls.fields and cls.find(name) is None


def _is_bound(place: Place) -> bool:
    """Linen freezes a module only under `init` or `apply`. Until then anything may be set."""
    return any(_runs_a_bound_module(call.frame) for call in place.outwards())


def _runs_a_bound_module(frame: Frame) -> bool:
    module = frame.arguments[0] if frame.arguments else None
    if type(module) is not Instance or module.cls.family != "linen":
        return False
    if UNSEEN not in module.slots:
        return BOUND in module.slots
    function = frame.function
    if function is None or function.class_scope is None or SETTER.match(frame.name):
        return False
    # Under `apply`, a method that returns nothing would have no way to be of use.
    body = own_statements(function.node)
    return frame.name == "__call__" or any(type(s) is ast.Return and s.value for s in body)


def check_container(m: Machine, container: Value, holder: Node | None, node: Node) -> None:
    """It is about to change. But Linen's `setup` stores a list as a tuple, and freezes a dict."""
    owner = m.frame.arguments[0] if m.frame.name == "setup" and m.frame.arguments else None
    if type(owner) is Instance and owner.cls.family == "linen" and type(holder) is ast.Attribute:
        is_own = owner.slots.get(holder.attr) is container and dotted_name(holder.value) == "self"
        is_converted = "deque" not in m.frame.scope.source.text  # That passes for a list here.
        if is_own and is_converted and not owner.cls.find("__setattr__"):
            m.emit(FrozenAssignment(m.at(node), holder.attr, owner.cls.name, "container"))


def assign_to_layer(m: Machine, layer: Foreign, name: str, node: Node) -> None:
    library, _, short = layer.maker.rpartition(".")
    if library == "equinox.nn" or (library == "flax.linen" and _is_bound(m.at(node))):
        family = "equinox" if library == "equinox.nn" else "linen"
        m.emit(FrozenAssignment(m.at(node), name, short, family))


def holds_array(value: Value) -> bool:
    return any(is_array(x) or (x.kind == "numpy" and has_axes(x)) for x in leaves([value]))


def check_static(m: Machine, owner: Instance, name: str, value: Value, node: Node) -> None:
    field = owner.cls.fields.get(name)
    if field is None or not field.is_declared_static:
        return
    if field.annotation and kind_of(value) == "scalar":
        m.run.given_no_array.add(field.annotation)
    if type(node) is ast.Attribute and node.attr == name and is_reported(m, owner.cls, name):
        return  # The field is only copied, and the fault lies where the array first went in.
    converter = field.converter.name if type(field.converter) is External else ""
    if converter in MAKE_ARRAYS or (field.converter is None and holds_array(value)):
        m.emit(StaticArray(m.at(node), name, owner.cls.name))


def is_reported(m: Machine, cls: Class, name: str) -> bool:
    earlier = (event for event in m.run.events if type(event) is StaticArray)
    return any((event.name, event.owner) == (name, cls.name) for event in earlier)


def check_auxiliary(m: Machine, owner: Instance, static: Value, call: Place) -> None:
    """The second half of what `tree_flatten` returns is static too."""
    if holds_array(static):
        flatten = owner.cls.find("tree_flatten")
        body = flatten.node.body if type(flatten) is Function else None
        if type(flatten) is Function and isinstance(body, list):
            call = Place(Frame(flatten.closure, flatten, call), body[-1])
        m.emit(StaticArray(call, "", owner.cls.name))
