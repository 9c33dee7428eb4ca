"""The place of one finding, with what a rewrite may ask about it."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field

from jaxlint.diagnostic import Position
from jaxlint.fixes.document import Change, Document, NoFixError, require
from jaxlint.fixes.names import Names
from jaxlint.source import Node
from jaxlint.syntax.scopes import FunctionNode

ARRAY_MODULES = ("jax.numpy.", "jax.lax.", "jax.nn.", "jax.random.", "jax.scipy.")
ARRAYS = ("jax.Array", "jax.numpy.ndarray")
PURE_MODULES = (*ARRAY_MODULES, "math.")
PURE_BUILTINS = {
    f"builtins.{name}" for name in ("abs", "float", "int", "len", "max", "min", "slice", "tuple")
}
PURE_METHODS = {"all", "any", "argmax", "argmin", "astype", "max", "mean", "min", "reshape", "sum"}
SUSPENDS_OR_BINDS = (ast.NamedExpr, ast.Yield, ast.YieldFrom, ast.Await)


@dataclass
class Site:
    document: Document
    names: Names
    node: Node | ast.alias
    floor: int  # The first row that may be edited: in a notebook, that of the finding's cell.
    imports: list[Change] = field(default_factory=list)
    new_names: list[str] = field(default_factory=list)

    def fresh(self, stem: str) -> str:
        self.new_names.append(self.names.fresh(stem, self.node, self.new_names))
        return self.new_names[-1]

    def spell(self, dotted: str, at: ast.AST | None = None) -> str:
        """How to write a library's name here. The import, if one is needed, joins the fix."""
        code, changes = self.names.spell(dotted, at or self.node, self.floor)
        self.imports += [change for change in changes if change not in self.imports]
        return code

    def node_at(self, span: str) -> Node:
        """The node that a check named with `checks.remedies.span`."""
        row, column, end_row, end_column = map(int, span.split())
        require(row >= self.floor)
        found = self.document.find(Position(row, column), Position(end_row, end_column))
        if isinstance(found, ast.alias):
            raise NoFixError
        return found

    def is_pure(self, node: ast.AST) -> bool:
        """Whether evaluating it once more, or at another time, can have no effect."""
        return not any(
            isinstance(part, SUSPENDS_OR_BINDS)
            or (isinstance(part, ast.Call) and not self._is_pure_call(part))
            for part in ast.walk(node)
        )

    def _is_pure_call(self, call: ast.Call) -> bool:
        name = self.names.resolve(call.func)
        is_method = isinstance(call.func, ast.Attribute) and (
            call.func.attr in PURE_METHODS or updated_array(call) is not None
        )
        return is_method or name in PURE_BUILTINS or name.startswith(PURE_MODULES)

    def is_jax_array(self, node: ast.AST | None, seen: frozenset[str] = frozenset()) -> bool:
        """Whether it is a JAX array whoever calls the function, and never a NumPy one."""
        match node:
            case ast.Name():
                bindings = self.names.bindings(node.id, node)
                return node.id in seen or (
                    bool(bindings) and all(self._binds_array(b, seen | {node.id}) for b in bindings)
                )
            case ast.BinOp():
                # `n = n + 1` shows nothing about `n`, so there the other bindings must.
                return self.is_jax_array(node.left, seen) or self.is_jax_array(node.right, seen)
            case ast.UnaryOp(operand=inner) | ast.Subscript(value=inner):
                return self.is_jax_array(inner, seen)
            case ast.Call() if self.names.resolve(node.func).startswith(ARRAY_MODULES):
                return True
            case ast.Call(func=ast.Attribute(value=inner, attr=method)):
                is_kept = method in PURE_METHODS or method == "copy"
                return bool(updated_array(node)) or (is_kept and self.is_jax_array(inner, seen))
        return False

    def _binds_array(self, binding: ast.AST, seen: frozenset[str]) -> bool:
        parent = self.document.parents[binding]
        if isinstance(binding, ast.arg):
            function = self.names.scope(binding)
            decorators = getattr(function, "decorator_list", ())
            is_declared = binding.annotation and self.names.resolve(binding.annotation) in ARRAYS
            return any(self.names.resolve(d) in ("jax.jit", "jax.vmap") for d in decorators) or (
                bool(is_declared) and self.is_jitted(binding)
            )
        if isinstance(parent, ast.Assign | ast.AnnAssign):
            return self.is_jax_array(parent.value, seen)
        return isinstance(parent, ast.AugAssign)

    def is_jitted(self, node: ast.AST) -> bool:
        """Whether a function around it is decorated with `jit`, whatever the options."""
        return any(
            self.names.resolve(part) == "jax.jit"
            for scope in self.names.scopes(node)
            for decorator in getattr(scope, "decorator_list", ())
            for part in ast.walk(decorator)
        )

    def loops(self, node: ast.AST) -> Iterator[ast.For | ast.While]:
        """The loops of the same function whose body holds the node, innermost first."""
        inner = node
        for outer in self.document.around(node):
            if isinstance(outer, FunctionNode | ast.ClassDef):
                return
            if isinstance(outer, ast.For | ast.While) and inner in outer.body:
                yield outer
            inner = outer


def updated_array(node: ast.AST) -> ast.expr | None:
    """The `x` of `x.at[i].set(v)`."""
    match node:
        case ast.Call(
            func=ast.Attribute(value=ast.Subscript(value=ast.Attribute(attr="at") as at))
        ):
            return at.value
    return None


def same(first: ast.expr, second: ast.expr) -> bool:
    return type(first) is type(second) and ast.unparse(first) == ast.unparse(second)
