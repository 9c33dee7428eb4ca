"""What a class that flattens itself lets JAX trace, as the text of its `tree_flatten` shows."""

import ast
from collections import Counter

from jaxlint.domain.objects import Class, Descriptor, Function, FunctionNode
from jaxlint.models import tables
from jaxlint.models.class_text import per_class
from jaxlint.syntax import scopes

OF_ARRAYS = {"at", *tables.STATIC_ATTRIBUTES, *tables.ARRAY_ATTRIBUTES, *tables.ARRAY_METHODS}


@per_class
def leaves_of(cls: Class) -> set[str]:
    """The attributes that `tree_flatten` always gives as children, and that hold no objects."""
    flatten = cls.find("tree_flatten")
    if type(flatten) is not Function:
        return set()
    match scopes.sole_result(flatten.node):
        case ast.Tuple([children, _]):
            items = _listed(children, flatten.node)
            # One that the method names again may be tested, or be static in some cases.
            named = Counter(_own_attribute(part, flatten) for part in scopes.walk(flatten.node))
            names = {_own_attribute(item, flatten) for item in items}
            always = {name for name in names if named[name] == 1} - _holding_objects(cls)
            return {_behind_property(cls, name) for name in always} - {""}
    return set()


def _holding_objects(cls: Class) -> set[str]:
    """A child that is looped over, or has attributes of its own, is a pytree with static parts."""
    used: list[ast.expr] = []
    for part in (part for method in cls.methods() for part in scopes.walk(method)):
        if type(part) is ast.Attribute and part.attr not in OF_ARRAYS:
            used.append(part.value.value if type(part.value) is ast.Subscript else part.value)
        elif isinstance(part, (ast.For, ast.comprehension)):
            used += [node for node in scopes.walk(part.iter) if type(node) is ast.Attribute]
    return {node.attr for node in used if type(node) is ast.Attribute}


def _listed(node: ast.expr, function: FunctionNode) -> list[ast.expr]:
    """What a sequence or a dict begins with, as far as the function writes it out."""
    found, assigned = [node], scopes.assigned_values(function)
    for part in found:
        match part:
            case ast.Tuple(inner) | ast.List(inner) | ast.Dict(_, inner):
                found += inner
            case ast.Call(ast.Name("tuple" | "list"), [whole]) | ast.Starred(whole):
                found.append(whole)
            case ast.BinOp(left, ast.Add(), right):
                found += [left, right]
            case ast.Name(name) if len(given := assigned.get(name, [])) == 1:
                found += [value for value in given if value not in found]
    return found


def _own_attribute(node: ast.AST | None, method: Function) -> str:
    receiver = [parameter.arg for parameter in method.node.args.args[:1]]
    is_own = type(node) is ast.Attribute and [scopes.dotted_name(node.value)] == receiver
    return scopes.last_name(node) if node and is_own else ""


def _behind_property(cls: Class, name: str) -> str:
    member = cls.find(name)
    if type(member) is not Descriptor or type(getter := member.function) is not Function:
        return name
    return _own_attribute(scopes.sole_result(getter.node), getter)
