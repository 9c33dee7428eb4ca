"""Indices that JAX clamps, and Python lists where it wants an array."""

import ast

from jaxlint.domain.array_traits import axis_length, own_traits
from jaxlint.domain.context import Guard, Repeat
from jaxlint.domain.hazards import ListAsArray, OutOfBounds
from jaxlint.domain.key_arrays import count_of
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, ListValue
from jaxlint.domain.values import (
    Const,
    Data,
    Identity,
    Seq,
    Slice,
    Value,
    as_int,
    is_array,
    is_given,
    is_none,
    present,
)
from jaxlint.models import asking, demands, explicit, shapes
from jaxlint.models.deduction import may_be_another_counter
from jaxlint.models.key_validity import DERIVED
from jaxlint.patterns import regex
from jaxlint.per_node import per_node
from jaxlint.source import Node
from jaxlint.syntax import scopes

Amount = tuple[Identity | None, int]  # An unknown number, if any, plus a known one.
MASKING = frozenset({"where", "select", "cond", "nanmean", "nansum", "nan_to_num", "isnan"})
A_LENGTH = regex(r"(?i)dim|rank|len|size|shape|\b(n|d|n_\w+|num_\w+)$")
LENGTHENS = regex(r"append|concat|stack|insert|extend|grow|\b(pad|repeat|tile|kron|r_)\b")
SIGNS = {"add": 1, "radd": 1, "sub": -1}


def check_index(m: Machine, array: Data, index: Value, node: ast.Subscript, *, at: bool) -> None:
    if not is_array(array):
        return
    if type(index) is ListValue:
        m.emit(ListAsArray(m.at(node), "an index", m.at(node.slice), False))
        return
    parts = (index.items if index.exact else ()) if type(index) is Seq else (index,)
    written = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
    axis = 0
    for position, given in enumerate(parts):
        if type(given) is Slice or is_none(given):
            axis += type(given) is Slice
            continue
        part = _largest_item(m, given)
        is_whole_number = type(part) is Const and type(part.value) is int
        stated, amount = _stated_length(array, axis), _amount(part)
        is_whole_number |= bool(stated and amount and stated[0] is amount[0])
        if not is_whole_number and (shapes.of(part) != () or type(part) is not Data):
            return
        source = written[position] if len(written) == len(parts) else node.slice
        if found := _past_the_end(m, array, axis, part, source):
            if _is_computed(m) and not (at and _names_a_mode(m, node)):
                m.emit(OutOfBounds(m.at(node), m.at(source).text, found, at))
            return
        axis += 1


def check_take(m: Machine, call: Call) -> None:
    """Without a `mode`, it gives NaN or the smallest integer for an index past the end."""
    array, index = call.get(0, "a"), call.get(1, "indices")
    if type(array) is not Data or index is None or call.is_open or len(call.args) > 3:
        return
    given = call.get(2, "axis")
    axis = as_int(given) if is_given(given) else 0 if len(array.shape or ()) == 1 else None
    if axis is None or axis < 0 or call.kwargs.keys() & {"mode", "fill_value"}:
        return
    if axis == 0 and "out_sharding" not in call.kwargs:
        explicit.indexed(m, array, (index,), call.node)
    largest, source = _largest_item(m, index), call.node_of(index)
    is_known = type(largest) is Const and _is_computed(m)
    if is_known and (found := _past_the_end(m, array, axis, largest, source)):
        m.emit(OutOfBounds(m.at(call.node), m.at(source).text, found, False, fills=True))


def _largest_item(m: Machine, indices: Value) -> Value:
    """As a constant, if it is known and nothing may set the result for it aside."""
    largest = own_traits(indices).largest if is_array(indices) else None
    if largest is None or m.guards or _may_be_masked(m):
        return indices
    scope = m.frame.function.node if m.frame.function else m.run.tree
    held = (m.frame.scope.slots.get(name) for name in (_compared(scope) if scope else ()))
    return indices if indices in held else Const(largest)


@per_node
def _compared(scope: ast.AST) -> set[str]:
    """As in `indices < n`, which makes a mask for them."""
    tests = (part for part in scopes.walk(scope) if type(part) is ast.Compare)
    return {scopes.dotted_name(test.left) for test in tests}


def _is_computed(m: Machine) -> bool:
    return not any(trace.kind == "shapes" for trace in m.traces)


def _past_the_end(m: Machine, array: Data, axis: int, index: Value, node: Node) -> str:
    """The axis's length in words, if the index reaches it."""
    if array.shape is not None and axis >= len(array.shape):
        return ""
    size = axis_length(array, axis)
    if array.shape is None and any(guard.born > array.identity.born for guard in m.guards):
        size = None  # A test of its length was taken both ways.
    if size is not None and any(_may_ask_for_more(guard, size) for guard in m.guards):
        size = None
    if array.kind == "key" and axis == 0:
        size = count_of(array.identity)
    if size is None and type(index) is Const:
        return ""
    length: Amount = (None, size) if size is not None else (shapes.length(array, axis).identity, 0)
    largest, stated = _largest(m, array, index, node), _stated_length(array, axis)
    if stated and largest and largest[0] is stated[0]:
        length = stated
    if largest is None or largest[0] is not length[0]:
        return ""
    if largest[1] >= length[1] or (size is not None and largest[1] < -size):
        return "its length" if size is None else f"its length of {size}"
    return ""


def _stated_length(array: Data, axis: int) -> Amount | None:
    """The `n` of `zeros(n)` or of `split(key, n)`."""
    made, lengths = array.notes.derivation, own_traits(array).lengths
    if made and array.identity.step == DERIVED:
        lengths = (made.length,)
    length = lengths[axis] if axis < len(lengths) else None
    stated = _amount(Data(identity=length)) if length else None
    # All counters share one identity, so an index would be taken for a length that is one.
    return None if stated is None or may_be_another_counter(stated[0]) else stated


def _may_ask_for_more(guard: Guard, size: int) -> bool:
    """`if dim == 3`, or `match dim`, may be what keeps shorter vectors from the index."""
    match asking.question(guard):
        case ast.Compare(subject, _, [ast.Constant(int(count))]) if size <= count:
            return bool(A_LENGTH.search(ast.unparse(subject)))
        case ast.Match(subject):
            return bool(A_LENGTH.search(ast.unparse(subject)))
    return False


def _amount(value: Value | None) -> Amount | None:
    if (number := as_int(value)) is not None:
        return None, number
    if type(value) is not Data:
        return None
    identity, offset = value.identity, 0
    while identity.parent and type(step := identity.step) is tuple and identity.operation in SIGNS:
        if type(step[1]) is not int:
            break
        identity, offset = identity.parent, offset + SIGNS[step[0]] * step[1]
    return identity, offset


def _largest(m: Machine, array: Data, index: Value, node: Node) -> Amount | None:
    amount = _amount(index)
    if amount is None or amount[0] is None:
        return amount
    for loop in reversed(m.repeats):
        if loop.stop is None or type(loop.item) is not Data or loop.item.identity is not amount[0]:
            continue
        # All counters share one identity, so the name tells which loop this one belongs to.
        held = [m.frame.scope.slots.get(n.id) for n in scopes.walk(node) if isinstance(n, ast.Name)]
        if loop.item in held:
            stop = _amount(loop.stop)
            # A test or a `where` may keep the last pass away from it.
            is_guarded = any(guard.born > loop.born for guard in m.guards) or _may_be_masked(m)
            is_guarded |= _may_skip_an_inner_loop(m, loop) or _may_grow(array, loop)
            # A generous bound is there for a search that ends sooner. An offset is a slip.
            is_guarded |= amount[1] == 0 and _has_an_exit(loop.place.node)
            return None if stop is None or is_guarded else (stop[0], stop[1] - 1 + amount[1])
    return amount


def _may_grow(array: Data, loop: Repeat) -> bool:
    frame, node = loop.place
    return any(frame.scope.slots.get(name) is array for name in _lengthened_in(node))


@per_node
def _has_an_exit(loop: Node) -> bool:
    return any(isinstance(statement, (ast.Break, ast.Return)) for statement in scopes.in_loop(loop))


@per_node
def _lengthened_in(loop: Node) -> set[str]:
    body = scopes.in_loop(loop)
    growing = (s for s in body if type(s) is ast.Assign and LENGTHENS.search(ast.unparse(s.value)))
    return {name for statement in growing for name in scopes.bound_names(statement)}


def _may_skip_an_inner_loop(m: Machine, outer: Repeat) -> bool:
    """`for j in range(i + 1, n)` has no pass for the last `i`."""
    inner = (r.place for r in m.repeats if r.born > outer.born and r.place.frame is m.frame)
    heads = [getattr(place.node, "iter", place.node) for place in inner]
    names = {part.id for head in heads for part in scopes.walk(head) if type(part) is ast.Name}
    return any(m.frame.scope.slots.get(name) is outer.item for name in names)


def _may_be_masked(m: Machine) -> bool:
    function = m.frame.function
    scope = function.node if function else m.frame.statement
    return scope is not None and _masks(scope)


@per_node
def _masks(scope: ast.AST) -> bool:
    return any(scopes.last_name(part) in MASKING for part in scopes.walk(scope))


def _names_a_mode(m: Machine, indexer: Node) -> bool:
    """`x.at[i].get(mode=...)` says what an index past the end should do."""
    return any(
        isinstance(call, ast.Call)
        and getattr(call.func, "value", None) is indexer
        and any(keyword.arg in ("mode", "fill_value", None) for keyword in call.keywords)
        for call in scopes.walk(m.frame.statement or indexer)
    )


def check_arguments(m: Machine, call: Call, operation: str) -> None:
    operands = call.args[: demands.ARRAY_OPERANDS.get(call.name, 0)]
    for position in demands.LATER_ARRAY_OPERANDS.get(call.name, ()):
        operands += call.args[position : position + 1]
    for value in operands:
        if type(value) is not Data:
            check_operand(m, present(value), operation, call.node, call.node_of(value))


def check_operand(m: Machine, value: Value, operation: str, node: Node, subject: Node) -> None:
    if type(value) is Seq or (type(value) is ListValue and not value.is_set):
        m.emit(ListAsArray(m.at(node), operation, m.at(subject), type(value) is Seq))
