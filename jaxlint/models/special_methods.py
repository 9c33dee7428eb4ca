"""The methods that Python calls on a program's own objects, for an operator or a builtin.

They are followed only under a trace, where they may meet a tracer.
"""

import ast

from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Instance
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
