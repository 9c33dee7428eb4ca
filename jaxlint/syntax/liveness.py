"""Whether a variable's value can still be read after a statement."""

import ast
from itertools import islice, takewhile

from jaxlint.per_node import per_node
from jaxlint.syntax import scopes
from jaxlint.syntax.scopes import FunctionNode, encloses, reads

LAST_STATEMENTS = 16


def is_read_after(
    function: ast.FunctionDef | ast.AsyncFunctionDef, name: str, statement: ast.stmt
) -> bool:
    """Whether anything but a store into `name` itself can read it once `statement` has run."""
    following = takewhile(lambda s: s.lineno > (statement.end_lineno or 0), reversed(function.body))
    if any(
        isinstance(s, (ast.Assign, ast.Return)) and reads(s, name) and _stored_into(s) != name
        for s in islice(following, LAST_STATEMENTS)
    ):
        return True  # The usual case, which needs no walk of the whole function.
    found = _reads_beside_stores(function).get(name, [])
    if found and _begins_later(found[-1], statement):
        return True
    found = [read for read in found if not encloses(statement, read)]
    repeating = (
        node
        for node in (_loops_and_closures(function) if found else ())
        if _may_run_later(node, name, statement)
    )
    return any(encloses(node, read) for node in repeating for read in found)


def _begins_later(read: ast.Name, statement: ast.stmt) -> bool:
    is_below = (read.lineno, read.col_offset) > (statement.lineno, statement.col_offset)
    return is_below and not encloses(statement, read)


def _may_run_later(
    node: ast.For | ast.While | FunctionNode, name: str, statement: ast.stmt
) -> bool:
    if isinstance(node, (ast.For, ast.While)):
        return encloses(node, statement) and name not in scopes.bound_names(node)
    return all(parameter.arg != name for parameter in node.args.args)


@per_node
def _loops_and_closures(function: FunctionNode) -> list[ast.For | ast.While | FunctionNode]:
    loops = (s for s in scopes.own_statements(function) if isinstance(s, (ast.For, ast.While)))
    return [*loops, *(n for n in scopes.walk(function)[1:] if isinstance(n, FunctionNode))]


@per_node
def _reads_beside_stores(function: FunctionNode) -> dict[str, list[ast.Name]]:
    """Each variable's reads in source order, without those in statements that store into it."""
    idle = {read for s in scopes.own_statements(function) for read in _reads_to_store(s)}
    names = [n for n in scopes.walk(function) if type(n) is ast.Name and type(n.ctx) is ast.Load]
    found: dict[str, list[ast.Name]] = {}
    for read in sorted(set(names) - idle, key=lambda n: (n.lineno, n.col_offset)):
        found.setdefault(read.id, []).append(read)
    return found


def _reads_to_store(statement: ast.stmt) -> list[ast.Name]:
    name = _stored_into(statement)
    return reads(statement, name) if name else []


def _stored_into(statement: ast.stmt) -> str | None:
    """The variable whose items or attributes it sets, if it does nothing else."""
    targets = (
        scopes.targets(statement) if isinstance(statement, (ast.Assign, ast.AugAssign)) else []
    )
    roots = (None if type(t) is ast.Name else scopes.root_name(t) for t in targets)
    names = {root.id if root else None for root in roots}
    return names.pop() if len(names) == 1 else None
