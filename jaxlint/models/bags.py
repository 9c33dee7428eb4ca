"""Objects whose attributes are also items, or are another object's."""

import ast

from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import UNSEEN, Call, DictValue, Function, Instance
from jaxlint.domain.store import MISSING
from jaxlint.domain.values import Value, as_text, keyed
from jaxlint.models import class_text, opaque
from jaxlint.syntax import scopes

CHANGES_ITEMS = ("update", "setdefault", "pop", "clear")
MAX_WRAPPERS = 8


def is_attribute_dict(instance: Instance) -> bool:
    """A subclass of a mapping, for which `config.size` is `config["size"]`."""
    cls = instance.cls
    is_linked = cls.find("__getattr__") is not None or "__dict__" in instance.slots
    return is_linked and cls.has_unknown_base and cls.family == "plain"


def store_item(m: Machine, owner: Instance, index: Value, value: object = MISSING) -> None:
    """With no `value`, the attribute is forgotten: a mapping may be changed in many unseen ways."""
    if (name := as_text(index)) is None:
        opaque.forget_attributes(m, owner)
    else:
        m.store.write(owner, name, value)


def call_unseen_method(m: Machine, owner: Instance, name: str) -> None:
    if name in CHANGES_ITEMS and is_attribute_dict(owner):
        opaque.forget_attributes(m, owner)


def update_namespace(m: Machine, table: ast.expr, call: Call) -> None:
    """`self.__dict__.update(options)`."""
    owner = opaque.owner_of_namespace(m, table)
    if owner is None:
        return
    given = [value.content for value in call.args if type(value) is DictValue]
    if call.is_open or len(given) < len(call.args) or any(content.rest for content in given):
        opaque.forget_attributes(m, owner)
        return
    for known in (*(content.known for content in given), keyed(call.kwargs)):
        for name, value in known.items():
            m.store.write(owner, name, value)


def wrapped_by(wrapper: Instance, name: str) -> Instance | None:
    """The object that has the attribute, where each `__getattr__` on the way only asks the next."""
    for _ in range(MAX_WRAPPERS):
        cls = wrapper.cls
        inner = wrapper.slots.get(_delegate(cls.find("__getattr__")))
        if type(inner) is not Instance or UNSEEN in wrapper.slots or cls.has_unknown_base:
            return None
        if cls.find("__setattr__") or name in cls.fields or name in class_text.stored(cls):
            return None
        if name in inner.slots or inner.cls.find(name):
            return inner
        wrapper = inner
    return None


def _delegate(hook: Value | None) -> str:
    """The `env` of an only `return getattr(self.env, name)`."""
    node = hook.node if type(hook) is Function else None
    if type(node) is not ast.FunctionDef:
        return ""
    match scopes.sole_result(node):
        case ast.Call(ast.Name("getattr"), [held, ast.Name(name)]):
            is_as_asked = [name] == [parameter.arg for parameter in node.args.args[1:]]
            return scopes.dotted_name(held).removeprefix("self.") if is_as_asked else ""
    return ""
