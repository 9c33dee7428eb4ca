"""A condition in one form, for what goes by its text: flags spelt out, constants on the right."""

import ast

from jaxlint.domain.context import Guard, Place, without_nots
from jaxlint.source import Node
from jaxlint.syntax import scopes
from jaxlint.syntax.spellings import respelt

MIRRORED: dict[type, type[ast.cmpop]] = {
    ast.Lt: ast.Gt,
    ast.Gt: ast.Lt,
    ast.LtE: ast.GtE,
    ast.GtE: ast.LtE,
    ast.Eq: ast.Eq,
    ast.NotEq: ast.NotEq,
}
TESTS = (ast.Compare, ast.BoolOp, ast.UnaryOp, ast.Call)


def question(guard: Guard) -> Node:
    """Without its leading `not`s, which the guard's `holds` already accounts for."""
    return without_nots(plainly(guard.place))


def wording(test: Place) -> str:
    """As it is written, and then in the plain form if that differs."""
    if not isinstance(test.node, ast.expr):
        return test.text
    known: dict[str, str] = test.node.__dict__
    if "wording" not in known:
        forms = dict.fromkeys((test.node, plainly(test)))
        known["wording"] = respelt(" ".join(map(ast.unparse, forms)), test.source)
    return known["wording"]


def plainly(test: Place) -> Node:
    if not isinstance(test.node, ast.expr):
        return test.node
    return plain_test(test.node, test.frame.function.node if test.frame.function else None)


def plainly_in(loop: Node, test: Place) -> Node:
    """A flag that is set before the loop stays as it is, since no pass works it out anew."""
    plain = plainly(test)
    return plain if scopes.encloses(loop, plain) else test.node


def plain_test(test: ast.expr, function: scopes.FunctionNode | None) -> ast.expr:
    if function is None or not scopes.encloses(function, test):
        return _plain(test, None)
    known: dict[str, ast.expr] = test.__dict__  # Kept as long as the tree.
    if "plainly" not in known:
        known["plainly"] = _plain(test, function)
    return known["plainly"]


def _plain(test: ast.expr, function: scopes.FunctionNode | None) -> ast.expr:
    """The flags within a flag's test stay, as a chain of them would double with each line."""
    plain = test
    if type(test) is ast.Name and function:
        value = scopes.named_by(test, function)
        return _plain(value, None) if isinstance(value, TESTS) else test
    if type(test) is ast.UnaryOp and (inner := _plain(test.operand, function)) is not test.operand:
        plain = ast.UnaryOp(test.op, inner)
    elif type(test) is ast.BoolOp:
        parts = [_plain(part, function) for part in test.values]
        plain = test if parts == test.values else ast.BoolOp(test.op, parts)
    elif type(test) is ast.Compare and _has_its_bound_first(test):
        plain = ast.Compare(test.comparators[0], [MIRRORED[type(test.ops[0])]()], [test.left])
    return ast.copy_location(plain, test)


def _has_its_bound_first(test: ast.Compare) -> bool:
    """`0 < i` or `n - 1 > i`."""
    match test.left, test.comparators:
        case (ast.Constant(), [_]) | (ast.BinOp(op=ast.Sub(), right=ast.Constant(1)), [ast.Name()]):
            return type(test.ops[0]) in MIRRORED
    return False
