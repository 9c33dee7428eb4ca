"""`split(key, n)[i]`: a key that is split again gives the same children, and may give a new one.

Such a split is no reuse. If it takes a child that was taken before, spending that child is.
"""

import ast

from jaxlint.domain.keys import Spend
from jaxlint.domain.objects import Function
from jaxlint.syntax import scopes

LOOPS = (ast.For, ast.While, ast.ListComp, ast.DictComp, ast.GeneratorExp)


def takes_another_child(old: Spend, new: Spend) -> bool:
    before, after = _index(old), _index(new)
    if before is None or after is None:
        return False
    return not _is_literal(after) or ast.dump(before) != ast.dump(after)


def takes_a_computed_child(spent: Spend) -> bool:
    index = _index(spent)
    return index is not None and not _is_literal(index)


def _is_literal(index: ast.expr) -> bool:
    return not any(type(part) is ast.Name for part in scopes.walk(index))


def _index(spent: Spend) -> ast.expr | None:
    """The index that is the only use of a split's result."""
    function, statement = spent.place.frame.function, spent.statement
    around = statement or (function.node if function else None)
    if spent.how != "split" or around is None:
        return None
    for part in scopes.walk(around):
        if type(part) is ast.Subscript and _is_given(part.value, spent):
            return _single(part)
    if function and type(statement) is ast.Assign and _is_given(statement.value, spent):
        reads = scopes.reads(function.node, scopes.dotted_name(statement.targets[0]))
        only = scopes.parents_in(function.node)[reads[0]] if len(reads) == 1 else None
        if type(only) is ast.Subscript and only.value is reads[0]:
            return None if _is_in_a_later_loop(only, statement, function) else _single(only)
    return None


def _is_in_a_later_loop(item: ast.Subscript, split: ast.stmt, function: Function) -> bool:
    """`keys[i]` then goes through all the children of one split."""
    loops = (part for part in scopes.walk(function.node) if isinstance(part, LOOPS))
    return any(scopes.encloses(loop, item) and not scopes.encloses(loop, split) for loop in loops)


def _is_given(call: ast.expr, spent: Spend) -> bool:
    if type(call) is not ast.Call:
        return False
    return spent.place.node in scopes.arguments(call)


def _single(item: ast.Subscript) -> ast.expr | None:
    return None if isinstance(item.slice, (ast.Slice, ast.Tuple)) else item.slice
