"""Finding nodes, and making the calls that reach the probes."""

import ast
from collections.abc import Iterator
from typing import TypeVar

from jaxlint.runtime.records import Span, span_of

# Set in `builtins`. A name that ends in two underscores is not mangled inside a class.
PROBES = "__jaxlint__"
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
Located = TypeVar("Located", ast.expr, ast.stmt)


class Tree:
    """A module whose nodes can be found by position and replaced."""

    def __init__(self, file: str, module: ast.Module) -> None:
        self.file = file
        self.module = module
        self.parents: dict[ast.AST, ast.AST] = {}
        self._written = [n for n in ast.walk(module) if isinstance(n, ast.expr | ast.stmt)]
        self._adopt(module)

    def _adopt(self, top: ast.AST) -> None:
        for parent in ast.walk(top):
            self.parents.update(dict.fromkeys(ast.iter_child_nodes(parent), parent))

    def find(self, span: Span) -> ast.expr | ast.stmt | None:
        exact = [node for node in self._written if span_of(self.file, node) == span]
        # Before Python 3.12 the parts of an f-string all have the position of the whole.
        strings = [node for node in exact if isinstance(node, ast.JoinedStr)]
        return strings[0] if strings else exact[-1] if exact else None

    def around(self, span: Span) -> ast.expr | ast.stmt | None:
        holding = [node for node in self._written if span_of(self.file, node).holds(span)]
        return holding[-1] if holding else None

    def outwards(self, node: ast.AST) -> Iterator[ast.AST]:
        yield node
        while node in self.parents:
            node = self.parents[node]
            yield node

    def statement(self, node: ast.AST) -> ast.stmt:
        return next(outer for outer in self.outwards(node) if isinstance(outer, ast.stmt))

    def replace(self, old: ast.AST, *new: ast.AST) -> None:
        parent = self.parents[old]
        for name, value in ast.iter_fields(parent):
            if value is old:
                setattr(parent, name, new[0])
            elif isinstance(value, list) and old in value:
                index = value.index(old)
                value[index : index + 1] = new
        for node in new:
            self.parents[node] = parent
            self._adopt(node)


def is_value(tree: Tree, node: ast.AST) -> bool:
    return (
        isinstance(node, ast.expr)
        and not isinstance(node, ast.Starred | ast.Slice | ast.FormattedValue)
        and not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        and not isinstance(tree.parents.get(node), ast.JoinedStr)
    )


def probe(name: str, at: ast.AST, *arguments: ast.expr | int | str | None) -> ast.expr:
    """A call of a probe, at the position of the code that it watches."""
    method = ast.Attribute(ast.Name(PROBES, ast.Load()), name, ast.Load())
    values = [item if isinstance(item, ast.expr) else ast.Constant(item) for item in arguments]
    call: ast.expr = ast.Call(method, values, [])
    return placed(call, at)


def placed(node: Located, at: ast.AST) -> Located:
    return ast.fix_missing_locations(ast.copy_location(node, at))


def within(manager: ast.expr, statement: ast.stmt) -> ast.stmt:
    block: ast.stmt = ast.With([ast.withitem(manager)], [statement])
    return placed(block, statement)


def thunk(body: ast.expr) -> ast.expr:
    nothing = ast.arguments(posonlyargs=[], args=[], kwonlyargs=[], kw_defaults=[], defaults=[])
    function: ast.expr = ast.Lambda(nothing, body)
    return placed(function, body)


def last_name(node: ast.AST) -> str:
    """`c` for `a.b.c` and for `c`."""
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
