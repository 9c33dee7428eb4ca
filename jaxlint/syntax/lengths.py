"""Counts as they are written, so that `len(sizes) - 1` can be compared with `sizes[1:]`."""

import ast
from collections.abc import Mapping

from jaxlint.syntax.scopes import argument, last_name

# A sum: the factor of each term's text. The empty text stands for 1.
Count = dict[str, int]
RANGES = ("range", "trange")
KEEP_THE_LENGTH = ("enumerate", "list", "tqdm", "tuple")


def literal(node: ast.expr) -> int | None:
    return as_number(amount(node, {}))


def as_number(count: Count) -> int | None:
    return None if any(factor for term, factor in count.items() if term) else count.get("", 0)


def plus(first: Count, second: Count, times: int = 1) -> Count:
    return {term: first.get(term, 0) + times * second.get(term, 0) for term in first | second}


def amount(node: ast.expr, known: Mapping[str, Count]) -> Count:
    """The value of an expression. `known` has the lengths of some variables."""
    match node:
        case ast.Constant(int(value)):
            return {"": value}
        case ast.UnaryOp(ast.USub(), operand):
            return plus({}, amount(operand, known), -1)
        case ast.BinOp(left, ast.Add() | ast.Sub() as op, right):
            return plus(amount(left, known), amount(right, known), 1 if type(op) is ast.Add else -1)
        case ast.BinOp(ast.Constant(int(times)), ast.Mult(), other) | ast.BinOp(
            other, ast.Mult(), ast.Constant(int(times))
        ):
            return plus({}, amount(other, known), times)
        case ast.Call(ast.Name("len"), [items]):
            return length(items, known)
    return {ast.unparse(node): 1}


def length(node: ast.expr, known: Mapping[str, Count]) -> Count:
    """How many items an expression gives, if its sequences are long enough for its slices."""
    match node:
        case ast.Call(callee, [stop]) if last_name(callee) in RANGES:
            return amount(stop, known)
        case ast.Call(callee, [start, stop]) if last_name(callee) in RANGES:
            return plus(amount(stop, known), amount(start, known), -1)
        case ast.Call(callee, [items, *_]) if last_name(callee) in KEEP_THE_LENGTH:
            return length(items, known)
        case ast.Call(ast.Name("zip"), [_, *_] as columns):
            lengths = [length(column, known) for column in columns]
            excess = [as_number(plus(other, lengths[0], -1)) for other in lengths]
            if None not in excess:
                return plus(lengths[0], {"": min(more or 0 for more in excess)})
        case ast.Subscript(items, ast.Slice(lower, upper, None)):
            head, tail = literal(lower) if lower else 0, literal(upper) if upper else 0
            if head is not None and tail is not None and head >= 0 and (tail < 0 or not upper):
                return plus(length(items, known), {"": tail - head})
    text = ast.unparse(node)
    return known.get(text) or {f"len({text})": 1}


def counting(node: ast.expr) -> tuple[int, int | None] | None:
    """The start and the stride of the count that a `range` or an `enumerate` gives."""
    if type(node) is not ast.Call or not node.args or ast.Starred in map(type, node.args):
        return None
    if (name := last_name(node.func)) == "enumerate":
        start = literal(argument(node, 1, "start") or ast.Constant(0))
        return None if start is None else (start, 1)
    if name not in RANGES:
        return counting(node.args[0]) if name == "tqdm" else None
    start = literal(node.args[0]) if len(node.args) > 1 else 0
    stride = literal(node.args[2]) if len(node.args) > 2 else 1
    return None if start is None else (start, stride)
