"""The methods that Python calls on a program's own objects, for an operator or a builtin.

They are followed only under a trace, where they may meet a tracer.
"""

import ast

from jaxlint.domain.events import Use
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Class, Instance
from jaxlint.domain.values import Value
from jaxlint.source import Node

UNARY: dict[type, str] = {ast.USub: "__neg__", ast.UAdd: "__pos__", ast.Invert: "__invert__"}
# The left operand's method, and the right one's that takes its place.
COMPARING: dict[type, tuple[str, str]] = {
    ast.Eq: ("__eq__", "__eq__"),
    ast.NotEq: ("__ne__", "__ne__"),
    ast.Lt: ("__lt__", "__gt__"),
    ast.Gt: ("__gt__", "__lt__"),
    ast.LtE: ("__le__", "__ge__"),
    ast.GtE: ("__ge__", "__le__"),
}
CONVERTING: dict[Use, tuple[str, ...]] = {
    "boolean": ("__lt__", "__gt__", "__bool__"),
    "branch": ("__bool__",),
    "index": ("__index__",),
    "python": ("__float__", "__int__", "__index__"),
    "shape": ("__index__",),
    "slice": ("__index__",),
}


def call(m: Machine, owner: Value, name: str, node: Node, *args: Value) -> Value | None:
    """None if `owner` has no such method."""
    if m.traces and type(owner) is Instance and owner.cls.find(name):
        return m.call_method(owner, name, node, *args)
    return None


def compare(m: Machine, op: type, left: Value, right: Value, node: Node) -> Value | None:
    own, reflected = COMPARING[op]
    result = call(m, left, own, node, right)
    # An array on the left tries to convert the object, and does not ask it.
    is_asked = result is None and not hasattr(left, "kind")
    return call(m, right, reflected, node, left) if is_asked else result


def may_convert(m: Machine, use: Use) -> bool:
    """Whether an unknown pytree may be of a class of this file that knows how to serve the use."""
    names = CONVERTING.get(use, ())
    if not any(f"def {name}(" in m.frame.scope.source.text for name in names):
        return False
    classes = (v for v in m.frame.scope.module.slots.values() if type(v) is Class)
    trees = (cls for cls in classes if cls.is_record or cls.find("tree_flatten"))
    return any(cls.find(name) for cls in trees for name in names)
