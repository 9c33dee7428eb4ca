"""Probes for the rules whose evidence lies in the parts of an expression, or at its other end."""

import ast
from itertools import pairwise

from jaxlint.runtime.records import Suspect
from jaxlint.runtime.rewriting.nodes import DEFINITIONS, Tree, is_value, names_in, placed, probe


def of_call(call: ast.Call) -> list[ast.expr]:
    """The receiver, as in `x.at[i].set(v)`, the arguments, and the values that these format."""
    found: list[ast.expr] = []
    match call.func:
        case ast.Attribute(value=ast.Subscript(value=ast.Attribute(attr="at", value=receiver))):
            found.append(receiver)
        case ast.Attribute(value=receiver):
            found.append(receiver)
    for argument in [*call.args, *(keyword.value for keyword in call.keywords)]:
        match argument:
            case ast.JoinedStr(values=parts):
                found += [part.value for part in parts if isinstance(part, ast.FormattedValue)]
            case ast.BinOp(left=ast.Constant(value=str()), right=values):
                found.append(values)
            case ast.Call(func=ast.Attribute(attr="format") | ast.Name(id="str" | "repr")):
                found += of_call(argument)
            case ast.Starred(value=values):
                found.append(values)
            case _:
                found.append(argument)
    return found


def call_around(tree: Tree, node: ast.expr | ast.stmt) -> ast.expr | ast.stmt:
    """The call that the node is an argument of, or else the node."""
    parent = tree.parents[node]
    while isinstance(parent, ast.keyword | ast.Starred):
        parent = tree.parents[parent]
    return parent if isinstance(parent, ast.Call) and parent.func is not node else node


def note_all(tree: Tree, node: ast.AST, number: int) -> None:
    operands = of_call(node) if isinstance(node, ast.Call) else []
    if isinstance(node, ast.BinOp):
        operands = [node.left, node.right]
    elif isinstance(node, ast.AugAssign):
        operands = [node.value]
    for operand in operands:
        if is_value(tree, operand):
            tree.replace(operand, probe("note", operand, number, operand))


def note_output(tree: Tree, call: ast.Call, number: int) -> None:
    """The finished text too, which is all that `jax.debug.print` sees of an f-string."""
    text, parts = call.args[:1], of_call(call)
    note_all(tree, call, number)
    for node in text:
        if node not in parts and not isinstance(node, ast.Starred):
            tree.replace(node, probe("note", node, number, node))


def watch_related(tree: Tree, node: ast.expr | ast.stmt, suspect: Suspect) -> None:
    code, number = suspect.code, suspect.number
    if code in ("JAX703", "JAX708", "JAX804"):
        note_all(tree, node, number)
    if code == "JAX805":
        _bracket(tree, node, number)
    elif code not in ("JAX703", "JAX708") and isinstance(node, ast.expr) and is_value(tree, node):
        tree.replace(node, probe("saw_related", node, number, node))


def _bracket(tree: Tree, node: ast.expr | ast.stmt, number: int) -> None:
    """Tell the witness before and after the node runs."""
    before = probe("nearing_related", node, number)
    if isinstance(node, ast.expr) and is_value(tree, node):
        # The first call gives the number, so that it runs ahead of the second argument.
        tree.replace(node, probe("saw_related", node, before, node))
        return
    statement, after = tree.statement(node), probe("saw_related", node, number, None)
    first: ast.stmt = ast.Expr(before)
    last: ast.stmt = ast.Expr(after)
    tree.replace(statement, placed(first, statement), statement, placed(last, statement))


def is_provided_for(tree: Tree, node: ast.AST, code: str) -> bool:
    """Whether the code says what should happen, so that its happening is no fault."""
    outer = list(tree.outwards(node))
    if code == "JAX702":
        calls = [part for part in outer[2:3] if isinstance(part, ast.Call)]
        return any(keyword.arg == "mode" for call in calls for keyword in call.keywords)
    return code == "JAX901" and any(
        handler.type and names_in(handler.type) & {"ImportError", "AttributeError"}
        for inner, part in pairwise(outer)
        if isinstance(part, ast.Try) and inner in part.body
        for handler in part.handlers
    )


def watch_entry(tree: Tree, node: ast.AST, number: int) -> None:
    """Tell the witness when the scope that holds the node begins."""
    scopes = (part for part in tree.outwards(tree.statement(node)) if isinstance(part, DEFINITIONS))
    scope = next(scopes, None)
    if scope is None:
        top = tree.statement(node)
        top = [part for part in tree.outwards(top) if isinstance(part, ast.stmt)][-1]
    else:
        top = scope.body[ast.get_docstring(scope) is not None and len(scope.body) > 1]
    told: ast.stmt = ast.Expr(probe("nearing_related", top, number))
    tree.replace(top, placed(told, top), top)


def watch_index(tree: Tree, node: ast.Subscript, number: int) -> None:
    """A slice is no value, so the array is wrapped in something that is given the index."""
    tree.replace(node.value, probe("indexing", node.value, number, node.value))


def watch_loop(tree: Tree, node: ast.expr | ast.stmt, number: int) -> None:
    statement = tree.statement(node)
    told: ast.stmt = ast.Expr(probe("note", statement, number, node.end_lineno))
    tree.replace(statement, placed(told, statement), statement)
