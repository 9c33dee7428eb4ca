"""Code that meets none of JAX's values: that for a machine without it, or for a type checker."""

import ast

from jaxlint.patterns import regex
from jaxlint.syntax.scopes import bound_names, last_name, reads

HAS_JAX = regex(r"(?i)_*(ha(s|ve)_jax|jax_(is_)?(available|installed))")


def asks_for_jax(test: ast.expr) -> bool | None:
    """The truth of a test of whether JAX could be imported, where it could."""
    match test:
        case ast.Name(name) if name == "jax" or HAS_JAX.fullmatch(name):
            return True
        case ast.Compare(ast.Name("jax"), [ast.Is() | ast.IsNot() as op], [ast.Constant(None)]):
            return type(op) is ast.IsNot
        case ast.UnaryOp(ast.Not(), operand) if (inner := asks_for_jax(operand)) is not None:
            return not inner
    return None


def only_tries_jax(node: ast.Try) -> bool:
    """Whether it imports JAX and sets flags, so that its handlers are for a machine without."""
    imported = [s for s in node.body if isinstance(s, (ast.Import, ast.ImportFrom))]
    modules = (getattr(s, "module", None) or s.names[0].name for s in imported)
    others = (getattr(s, "value", None) for s in node.body if s not in imported)
    is_plain = all(isinstance(value, (ast.Constant, ast.Name, ast.Attribute)) for value in others)
    return is_plain and any(module.partition(".")[0] == "jax" for module in modules)


def asks_for_a_type_checker(test: ast.expr) -> bool:
    return last_name(test) == "TYPE_CHECKING"


def functions_bound_by(statement: ast.stmt) -> list[str]:
    """Unlike a function, a class in an annotation is still meant as the type checker sees it."""
    return [name for name in bound_names(statement) if name.islower()]


def binds_only_functions(statement: ast.stmt) -> bool:
    """Whether it imports or defines them, or wraps one as `f = jax.jit(f)` does."""
    names = bound_names(statement)
    may_do_so = isinstance(statement, (ast.ImportFrom, ast.FunctionDef))
    if type(statement) is ast.Assign and type(statement.value) is ast.Call:
        may_do_so = any(reads(statement, name) for name in names)
    return may_do_so and functions_bound_by(statement) == names
