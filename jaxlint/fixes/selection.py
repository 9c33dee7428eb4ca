"""Conditional expressions become `jnp.where`, and boolean operators their logical functions."""

import ast
from itertools import pairwise

from jaxlint.fixes import concrete
from jaxlint.fixes.concrete import expect
from jaxlint.fixes.document import Rewrite, require
from jaxlint.fixes.site import SUSPENDS_OR_BINDS, Site
from jaxlint.syntax.scopes import DEFINITIONS

COMPARISONS = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
}
PREDICATES = ("all", "allclose", "any", "array_equal", "isclose", "isfinite", "isinf", "isnan")
PYTHON_TESTS = ("callable", "hasattr", "isinstance", "issubclass", "len")
HAS_EFFECT = ("append", "next", "pop", "popleft", "print", "send", "write")
NO_ARRAYS = (
    *(ast.Tuple, ast.List, ast.Set, ast.Dict, ast.Lambda, ast.JoinedStr),
    *(ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp),
)
MAKES_NO_ARRAY = ("apply_updates", "dict", "list", "partial", "str", "tree_map", "tuple")
CONSTANTS = ("e", "inf", "nan", "pi", "tau")
# Smooth everywhere, so that the arm that is not chosen cannot put a NaN into a gradient.
HARMLESS = ("abs", "cos", "maximum", "minimum", "ones_like", "relu", "sin", "tanh", "zeros_like")


def select(site: Site, safety: str, subject: str, *facts: str) -> Rewrite:
    """`facts` say of some expressions that they are a `mask`, or `other` than arrays."""
    document, node = site.document, expect(site.node, ast.expr)
    while _is_logical(parent := document.parents[node]):
        node = expect(parent, ast.expr)
    # An operand after the first is not always evaluated, so the code may work on some calls.
    first = _leftmost(node) is _leftmost(expect(site.node_at(subject), ast.expr))
    if isinstance(parent, ast.IfExp) and parent.test is node:
        is_safe = all(_is_harmless(arm) for arm in (parent.body, parent.orelse))
        new, node, message = _where(site, parent, facts), parent, "Select with `jnp.where`"
        is_safe &= site.is_pure(parent.test)
    else:
        # Where Python tests the result, an array would fail just the same.
        require(getattr(parent, "test", None) is not node and _is_logical(node))
        require(not isinstance(parent, ast.comprehension | ast.match_case))
        if isinstance(parent, ast.keyword):  # Most likely an option, which must be static.
            callee = expect(document.parents[parent], ast.Call).func
            require(parent.arg in ("where", "mask") or "replace" in ast.unparse(callee))
        is_safe, message = site.is_pure(node), "Use the logical functions of `jax.numpy`"
        if _is_boolean(site, node, facts):
            require(not _counts(site, parent, facts))
            new = _condition(site, node, facts)
        else:
            new, is_safe = _operand_itself(site, expect(node, ast.BoolOp), facts), False
            message = "Select with `jnp.where`"
    require(not any(_may_act(site, part) for part in ast.walk(node)))
    return Rewrite(message, is_safe and first and safety == "safe", [document.replace(node, new)])


def _is_logical(node: ast.AST) -> bool:
    match node:
        case ast.BoolOp() | ast.UnaryOp(op=ast.Not()) | ast.Compare(ops=[_, _, *_]):
            return True
    return False


def _counts(site: Site, user: ast.AST, facts: tuple[str, ...]) -> bool:
    """Python computes with booleans as with integers. JAX's `+` is `or`, and its `-` raises."""
    match user:
        case ast.BinOp(op=ast.Add() | ast.Sub()):
            return all(_is_boolean(site, side, facts) for side in (user.left, user.right))
    return isinstance(user, ast.UnaryOp)


def _leftmost(node: ast.expr) -> ast.expr:
    if isinstance(node, ast.BoolOp):
        return _leftmost(node.values[0])
    return _leftmost(node.operand) if isinstance(node, ast.UnaryOp) else node


def _may_act(site: Site, node: ast.AST) -> bool:
    """Every part will now be evaluated, so none may have an effect or recurse."""
    if not isinstance(node, ast.Call):
        return isinstance(node, SUSPENDS_OR_BINDS)
    name = getattr(node.func, "attr", getattr(node.func, "id", ""))
    is_own = name == getattr(site.names.function(node), "name", None)
    return (name in HAS_EFFECT or is_own) and not site.is_pure(node)


def _call(site: Site, node: ast.expr, function: str, arguments: list[tuple[ast.expr, str]]) -> str:
    name = site.spell(f"jax.numpy.{function}")
    return concrete.call_in_place_of(site.document, node, name, arguments)


def _where(site: Site, node: ast.IfExp, facts: tuple[str, ...]) -> str:
    require(_may_be_array(site, node.body, facts) and _may_be_array(site, node.orelse, facts))
    # An array is not called, and `a, b = ...` most likely unpacks a tuple.
    user = site.document.parents[node]
    require(getattr(user, "func", None) is not node)
    require(not any(isinstance(target, ast.Tuple) for target in getattr(user, "targets", ())))
    arms = [(arm, site.document.code(arm)) for arm in (node.body, node.orelse)]
    return _call(site, node, "where", [(node.test, _condition(site, node.test, facts)), *arms])


def _operand_itself(site: Site, node: ast.BoolOp, facts: tuple[str, ...]) -> str:
    """`a or b` gives one of its operands, which is right for numbers and booleans alike."""
    require(len(node.values) == 2 and site.is_pure(node.values[0]))
    require(
        all(_may_be_array(site, value, facts) and not _is_guard(value) for value in node.values)
    )
    a, b = ((value, site.document.code(value)) for value in node.values)
    return _call(site, node, "where", [a, a, b] if isinstance(node.op, ast.Or) else [a, b, a])


def _condition(site: Site, node: ast.expr, facts: tuple[str, ...]) -> str:
    """Code with the same truth as `node` that never asks for a Python bool."""
    code = site.document.code
    require(_may_be_array(site, node, facts) and not _is_guard(node))
    match node:
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return _call(site, node, "logical_not", [(operand, _condition(site, operand, facts))])
        case ast.BoolOp(values=values):
            function = "logical_and" if isinstance(node.op, ast.And) else "logical_or"
            parts = [(value, _condition(site, value, facts)) for value in values]
            if len(parts) == 2:
                return _call(site, node, function, parts)
            return _nested(site, function, [text for _, text in parts])
        case ast.Compare(ops=[_, _, *_]):
            require(all(map(site.is_pure, node.comparators[:-1])))
            operands = [
                f"({code(n)})"
                if isinstance(n, ast.IfExp | ast.Compare) or _is_logical(n)
                else code(n)
                for n in (node.left, *node.comparators)
            ]
            pairs = zip(pairwise(operands), node.ops, strict=True)
            tests = [f"{a} {COMPARISONS[type(op)]} {b}" for (a, b), op in pairs]
            return _nested(site, "logical_and", tests)
    return code(node)


def _nested(site: Site, function: str, operands: list[str]) -> str:
    name, result = site.spell(f"jax.numpy.{function}"), operands[0]
    for operand in operands[1:]:
        result = f"{name}({result}, {operand})"
    return result


def _is_guard(node: ast.expr) -> bool:
    """A test such as `x is not None` is there to keep the rest from being evaluated."""
    if isinstance(node, ast.Compare):
        is_numeric = all(type(op) in COMPARISONS for op in node.ops)
        return not is_numeric or any(map(_is_guard, (node.left, *node.comparators)))
    if isinstance(node, ast.Call):
        return ast.unparse(node.func) in PYTHON_TESTS
    return isinstance(node, NO_ARRAYS) or getattr(node, "attr", "") in ("ndim", "size")


def _is_boolean(site: Site, node: ast.AST | None, facts: tuple[str, ...], depth: int = 0) -> bool:
    def all_are(parts: list[ast.expr] | list[ast.expr | None]) -> bool:
        return depth < 8 and all(_is_boolean(site, part, facts, depth + 1) for part in parts)

    match node:
        case ast.Compare() | ast.UnaryOp(op=ast.Not()) | ast.Constant(value=bool()):
            return True
        case ast.BoolOp():
            return all_are(node.values)
        case ast.BinOp(op=ast.BitAnd() | ast.BitOr() | ast.BitXor()):
            return all_are([node.left, node.right])
        case ast.UnaryOp(op=ast.Invert()):
            return all_are([node.operand])
        case ast.Call(func=ast.Attribute(attr=name) | ast.Name(id=name)):
            return name in PREDICATES or name.startswith("logical_")
        case ast.Name():
            hints = [getattr(b, "annotation", None) for b in site.names.bindings(node.id, node)]
            if (hints and all(h and ast.unparse(h) == "bool" for h in hints)) or all_are(
                site.names.values(node)
            ):
                return True
    return node is not None and f"mask {ast.unparse(node)}" in facts


def _may_be_array(site: Site, node: ast.expr, facts: tuple[str, ...]) -> bool:
    if isinstance(node, ast.IfExp):
        return all(_may_be_array(site, arm, facts) for arm in (node.body, node.orelse))
    if f"other {ast.unparse(node)}" in facts or not _may_give_array(site, node):
        return False
    if not isinstance(node, ast.Name):
        return True
    is_definition = any(isinstance(b, DEFINITIONS) for b in site.names.bindings(node.id, node))
    values = site.names.values(node)
    return not is_definition and any(v is None or _may_give_array(site, v) for v in values)


def _may_give_array(site: Site, node: ast.expr) -> bool:
    if isinstance(node, ast.Constant):
        return isinstance(node.value, int | float | complex)
    if isinstance(node, ast.Call):  # A record, or a copy of one.
        name = getattr(node.func, "attr", getattr(node.func, "id", ""))
        return not (name[:1].isupper() or name.endswith("replace") or name in MAKES_NO_ARRAY)
    module, _, name = site.names.resolve(node).rpartition(".")
    is_function = module.partition(".")[0] in ("jax", "numpy", "math") and name not in CONSTANTS
    return not is_function and not isinstance(node, NO_ARRAYS)


def _is_harmless(node: ast.AST) -> bool:
    """Whether the arm can be computed when it is not chosen, and keeps its operands' shape."""
    match node:
        case ast.Constant() | ast.Name() | ast.Attribute():
            return True
        case ast.Compare() | ast.BoolOp():
            return not any(isinstance(part, ast.Call | ast.Subscript) for part in ast.walk(node))
        case ast.IfExp():
            return all(map(_is_harmless, (node.test, node.body, node.orelse)))
        case ast.Call(func=ast.Attribute(attr="where"), args=[_, _, _]):
            return all(map(_is_harmless, node.args))
        case ast.UnaryOp():
            return _is_harmless(node.operand)
        case ast.BinOp(op=ast.Div() | ast.Pow(), right=ast.Constant(value=int() | float() as n)):
            is_smooth = isinstance(node.op, ast.Div) or isinstance(n, int)
            return is_smooth and _is_harmless(node.left)
        case ast.BinOp(op=ast.Add() | ast.Sub() | ast.Mult()):
            return _is_harmless(node.left) and _is_harmless(node.right)
        case ast.Call(func=ast.Attribute(attr=name), keywords=[]) if name in HARMLESS:
            return all(_is_harmless(argument) for argument in node.args)
    return False
