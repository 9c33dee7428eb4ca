"""Reads that use only a value's outline: its shape, its type or its structure."""

import ast

from jaxlint.patterns import regex
from jaxlint.syntax.scopes import (
    FunctionNode,
    arguments,
    dotted_name,
    last_name,
    named_by,
    parents_in,
    reads,
    walk,
)

ATTRIBUTES = ("shape", "dtype", "ndim", "size", "sharding")
FUNCTIONS = regex(
    r"(^|\.)(len|type|isinstance|shape|ndim|graphdef|(tree_)?structure|(zeros|ones|empty)_like)$"
)
RESHAPING = ("append", "astype", "concatenate", "hstack", "vstack", "inference_mode")
# The position of the result that holds the content. The other is a template.
SPLITTERS = {"ravel_pytree": 0, "partition": 0, "flatten": 0, "tree_flatten": 0, "split": 1}


def reads_outline(read: ast.AST, function: ast.AST) -> bool:
    parents = parents_in(function)
    outer = parents.get(read)
    while isinstance(outer, (ast.Attribute, ast.Subscript)) and outer.value is read:
        if type(outer) is ast.Attribute and outer.attr in ATTRIBUTES:
            return True
        read, outer = outer, parents.get(outer)
    if type(outer) is ast.Compare:
        return isinstance(outer.ops[0], (ast.Is, ast.IsNot))
    outer = parents.get(outer) if type(outer) is ast.keyword else outer
    if type(outer) is not ast.Call or read not in (given := arguments(outer)):
        return False
    callee = dotted_name(outer.func)
    if callee.endswith(("tree.leaves", "tree_leaves")):
        return reads_outline(outer, function)
    if callee == "map" or callee.endswith(("tree.map", "tree_map")):
        return read is not given[0] and _maps_outlines(given[0], given.index(read) - 1, function)
    return read is given[0] and (
        bool(FUNCTIONS.search(callee)) or _drops_content(callee, parents.get(outer))
    )


def _maps_outlines(mapper: ast.expr, position: int, function: ast.AST) -> bool:
    """Whether a mapped function takes only the outline of its argument at `position`."""
    written = named_by(mapper, function) if isinstance(function, FunctionNode) else mapper
    if type(written) is not ast.Lambda or position >= len(written.args.args):
        return bool(FUNCTIONS.search(dotted_name(mapper)))
    uses = reads(written, written.args.args[position].arg)
    return all(reads_outline(use, written) for use in uses)


def _drops_content(callee: str, statement: ast.AST | None) -> bool:
    """`_, unravel = ravel_pytree(params)`."""
    position = SPLITTERS.get(callee.rpartition(".")[2])
    match statement:
        case ast.Assign([ast.Tuple([_, _] as names)]) if position is not None:
            return dotted_name(names[position]) == "_" and "random" not in callee
    return False


def changes_outline(statement: ast.stmt) -> bool:
    """Whether it assigns a slice, a concatenation or the like."""
    match getattr(statement, "value", None):
        case ast.Subscript(slice=ast.Slice()):
            return True
        case ast.Call(callee, given):
            called = [callee, *(part.func for part in given if type(part) is ast.Call)]
            return any(last_name(name) in RESHAPING for name in called)
    return False


def shows_only_outlines(call: ast.AST) -> bool:
    """Whether a message holds the outline of some value, and no other variable."""
    parts = [node for argument in getattr(call, "args", ()) for node in walk(argument)]
    outlines = [node for node in parts if reads_outline(node, call)]
    covered = {inner for node in outlines for inner in walk(node)}
    names = (node for node in parts if type(node) is ast.Name and not FUNCTIONS.search(node.id))
    return bool(outlines) and covered.issuperset(names)
