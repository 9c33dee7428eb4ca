"""What the text of a class's methods shows. It is read once, as each method's check may ask."""

import ast
from collections import Counter
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from jaxlint.domain.objects import Class, Descriptor, Function, FunctionNode
from jaxlint.syntax import scopes, spellings

T = TypeVar("T")


def per_class(compute: Callable[[Class], T]) -> Callable[[Class], T]:
    @wraps(compute)
    def remembered(cls: Class) -> T:
        if compute not in cls.facts:
            cls.facts[compute] = compute(cls)
        fact: T = cls.facts[compute]
        return fact

    return remembered


@per_class
def stored(cls: Class) -> set[str]:
    """The attributes that any of its methods assigns, on any object."""
    return scopes.stored_attributes(cls.methods())


@per_class
def reassigned(cls: Class) -> dict[str, list[FunctionNode]]:
    """The methods other than constructors that assign each attribute."""
    found: dict[str, list[FunctionNode]] = {}
    for method in cls.methods(constructors=False):
        for name in scopes.stored_attributes([method]):
            found.setdefault(name, []).append(method)
    return found


@per_class
def copying_calls(cls: Class) -> str:
    """The calls of `replace` and `tree_at` outside its constructors, as text."""
    copies = (c for c in _calls(cls) if scopes.dotted_name(c.func).endswith(("replace", "tree_at")))
    return "\n".join(map(ast.unparse, copies))


@per_class
def makes_its_successor(cls: Class) -> bool:
    makers = (cls.name, "type(self)", "self.__class__")
    return any(ast.unparse(c.func) in makers for c in _calls(cls) if c.args or c.keywords)


@per_class
def _calls(cls: Class) -> list[ast.Call]:
    parts = (part for method in cls.methods(constructors=False) for part in scopes.walk(method))
    return [part for part in parts if type(part) is ast.Call]


@per_class
def called_by_constructors(cls: Class) -> set[str]:
    """The methods that its constructors call, directly or through each other."""
    found, pending = set[str](), [*scopes.CONSTRUCTORS, "setup"]
    for name in pending:
        methods = (method for base in cls.lineage for method in base.definitions.get(name, ()))
        parts = (part for method in methods for part in scopes.walk(method.node))
        called = (scopes.dotted_name(part.func) for part in parts if type(part) is ast.Call)
        new = {name.removeprefix("self.") for name in called if name.startswith("self.")} - found
        found |= new
        pending += new
    return found


@per_class
def flattened(cls: Class) -> set[str]:
    """The attributes that its own `tree_flatten` always gives as children."""
    flatten = cls.find("tree_flatten")
    if type(flatten) is not Function:
        return set()
    match scopes.sole_result(flatten.node):
        case ast.Tuple([children, _]):
            items = _listed(children, flatten.node)
            # One that the method names again may be tested, or be static in some cases.
            named = Counter(_own_attribute(part, flatten) for part in scopes.walk(flatten.node))
            names = {_own_attribute(item, flatten) for item in items}
            return {_behind_property(cls, name) for name in names if named[name] == 1} - {""}
    return set()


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


@per_class
def filled_by_numpy(cls: Class) -> set[str]:
    """The attributes in which some method stores what a function of NumPy gives."""
    return {
        target.attr
        for base in cls.lineage
        for method in (function for group in base.definitions.values() for function in group)
        for statement in scopes.own_statements(method.node)
        if type(statement) is ast.Assign and type(statement.value) is ast.Call
        if spellings.usual_name(statement.value.func, method.closure.source).startswith("np.")
        for target in statement.targets
        if type(target) is ast.Attribute
    }
