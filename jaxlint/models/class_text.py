"""What the text of a class's methods shows. It is read once, as each method's check may ask."""

import ast
from collections import Counter
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from jaxlint.domain.objects import Class, Field, FunctionNode
from jaxlint.source import Source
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
    return [call for method in cls.methods(constructors=False) for call in scopes.calls_in(method)]


@per_class
def called_by_constructors(cls: Class) -> set[str]:
    """The methods that its constructors call, directly or through each other."""
    found, pending = set[str](), [*scopes.CONSTRUCTORS, "setup"]
    for name in pending:
        methods = (method for base in cls.lineage for method in base.definitions.get(name, ()))
        calls = (call for method in methods for call in scopes.calls_in(method.node))
        called = (scopes.dotted_name(call.func) for call in calls)
        new = {name.removeprefix("self.") for name in called if name.startswith("self.")} - found
        found |= new
        pending += new
    return found


@per_class
def makers(cls: Class) -> dict[str, set[str]]:
    """For each attribute, the functions whose results its methods store there, beside `None`.

    The empty name stands for any other value.
    """
    found: dict[str, set[str]] = {}
    for method in (f for base in cls.lineage for group in base.definitions.values() for f in group):
        for statement, target in scopes.attribute_stores(method.node):
            made_by = _makers(statement, target, method.closure.source)
            found.setdefault(target.attr, set()).update(made_by)
    return found


def _makers(store: ast.stmt, target: ast.expr, source: Source) -> list[str]:
    match store:
        case ast.Assign(targets, ast.Constant(None)) if target in targets:
            return []
        case ast.Assign(targets, ast.Call(function)) if target in targets:
            return [spellings.usual_name(function, source)]
        case ast.Assign(targets, ast.Dict()) if target in targets:
            return ["dict"]
    return [""]


@per_class
def typed_by_constructor(cls: Class) -> dict[str, Field]:
    """The attributes that only `__init__` sets, once, to a new object or an annotated parameter."""
    owner = cls.owner_of("__init__")
    constructors = owner.definitions.get("__init__", []) if owner else []
    found: dict[str, Field] = {}
    for constructor in constructors[-1:]:
        node, stores = constructor.node, scopes.attribute_stores(constructor.node)
        rebound = {name for s in scopes.own_statements(node) for name in scopes.bound_names(s)}
        given = {p.arg: p.annotation for p in (*node.args.args, *node.args.kwonlyargs)}
        counts = Counter(target.attr for _, target in stores)
        for statement, target in stores:
            match statement:
                case ast.Assign([ast.Attribute(ast.Name("self"))], ast.Name(name)) if (
                    name not in rebound
                ):
                    annotation = given.get(name)
                case ast.Assign([ast.Attribute(ast.Name("self"))], ast.Call(maker)):
                    annotation = maker if scopes.last_name(maker)[:1].isupper() else None
                case _:
                    continue
            if annotation and counts[target.attr] == 1 and target.attr not in reassigned(cls):
                found[target.attr] = Field(annotation, constructor.closure)
    return found
