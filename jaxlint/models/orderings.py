"""What compares the items of a sequence, and so needs their values."""

import ast
from collections.abc import Iterable

from jaxlint.domain.join import loosen, widen
from jaxlint.domain.machine import Machine, Model
from jaxlint.domain.objects import UNSEEN, Call, Instance, ListValue
from jaxlint.domain.trees import exact_items, item_at
from jaxlint.domain.values import (
    ARRAY_KINDS,
    Data,
    Identity,
    Seq,
    Value,
    is_array,
    is_none,
    kind_of,
    many,
)
from jaxlint.models import arrays, effects, special_methods
from jaxlint.models.tables import each
from jaxlint.models.tracers import certain_tracer, concretise, needs_concrete
from jaxlint.source import Node

NUMERIC = (*ARRAY_KINDS, "scalar")


def _choose(m: Machine, call: Call) -> Value:
    """`min`, `max` and `sorted`."""
    name = call.name.rpartition(".")[2]
    content = Seq(tuple(call.args)) if len(call.args) > 1 else m.elements(call.first, call.node)
    # An argument's item may be static, unless the call spells it out.
    is_written = len(call.args) > 1 or isinstance(call.node_of(call.first), (ast.List, ast.Tuple))
    failed = _order(m, content, call, f"the builtin `{name}`", is_written=is_written)
    content = many() if failed else loosen(content)
    if name == "sorted":
        return ListValue(content)
    chosen, notes = widen(item_at(content, Identity())), effects.host_notes(call.args)
    return chosen.with_notes(notes) if type(chosen) is Data and notes.host_input else chosen


def _order(
    m: Machine, content: Seq, call: Call, operation: str, *, is_written: bool = False
) -> bool:
    """The call compares these items with each other. Gives whether that fails."""
    compared = content
    if (key := call.kwargs.get("key")) and not is_none(key):
        compared = m.for_each(content, lambda item: m.call(key, Call(call.node, [item])), call.node)
    if not m.traces and not m.stopwatch:
        return False
    if compared.exact and len(compared.items) < 2:
        return False
    certain = () if key else (*call.trailing, *(content.known.anywhere if content.known else ()))
    items = [_deciding_part(m, item, compared, call.node) for item in compared.items]
    return any(
        concretise(m, item, "boolean", operation, call.node, _source(call, item))
        for item in (*items, *certain)
        if type(item) is Data and (item.kind != "tree" or is_written or item in certain)
    )


def _source(call: Call, item: Value) -> Node:
    return call.node_of(item if len(call.args) > 1 else call.first)


def _deciding_part(m: Machine, item: Value, others: Seq, node: Node) -> Value:
    """What Python takes for true or false, as it compares the item with another."""
    if answer := special_methods.compare(m, ast.Lt, item, others.items[-1], node):
        return answer
    if type(item) is Seq and item.exact and item.items:
        item = item.items[0]
    if m.staging and is_array(item) and not certain_tracer(item):
        # The comparison is staged, even of concrete arrays.
        return arrays.computed(m, [item], node)
    return item


def check_equality(m: Machine, left: Value, right: Value, node: Node) -> None:
    """Tuples, lists and dataclasses are equal item by item, up to the first pair that is not."""
    first, second = _compared_parts(left), _compared_parts(right)
    is_alike = type(left) is type(right) and getattr(left, "cls", 0) is getattr(right, "cls", 0)
    if is_alike and first and second and len(first) == len(second):
        pair = next(
            (pair for pair in zip(first, second, strict=True) if pair[0] is not pair[1]), ()
        )
        if all(kind_of(part) in NUMERIC for part in pair):
            concretise(m, Seq(pair), "boolean", "`==` on a sequence or a record", node)


def _compared_parts(value: Value) -> tuple[Value, ...] | None:
    if type(value) is not Instance:
        return exact_items(value)
    cls = value.cls
    is_by_fields = cls.family in ("dataclass", "namedtuple") and cls.hashing != "other"
    if not is_by_fields or cls.has_unknown_base or UNSEEN in value.slots:
        return None
    return tuple(value.slots.get(name) or Data() for name, f in cls.fields.items() if f.hashed)


def search(
    m: Machine,
    items: Iterable[Value],
    wanted: Value,
    operation: str,
    node: Node,
    subject: Node | None = None,
) -> None:
    """`in`, `index`, `count` and `remove`, which compare each item with the one that is wanted."""
    if type(wanted) is Data and any(kind_of(item) in NUMERIC for item in items):
        concretise(m, wanted, "boolean", operation, node, subject)


def check_method(m: Machine, sequence: ListValue | Seq, name: str, call: Call) -> None:
    content = sequence.content if isinstance(sequence, ListValue) else sequence
    if name == "sort":
        _order(m, content, call, "`.sort()`", is_written=content.exact)
    elif name in ("index", "count", "remove") and call.first not in content.items[:1]:
        search(m, content.items, call.first, f"`.{name}()`", call.node, call.node_of(call.first))


def _rank(m: Machine, call: Call) -> Value:
    """`heapq.nlargest` and `nsmallest`, and the medians."""
    content = m.elements(call.args[-1] if call.args else Data(), call.node)
    _order(m, content, call, f"`{call.name}`")
    return Data()


def _bisect(m: Machine, call: Call) -> Value:
    if "key" not in call.kwargs and type(wanted := call.get(1, "x")) is Data:
        needs_concrete(m, call, wanted, "boolean", f"`{call.name}`")
    return Data("scalar")


MODELS: dict[str, Model] = {
    **each(_choose, "min max sorted", "builtins."),
    **each(_rank, "heapq.nlargest heapq.nsmallest statistics.median"),
    **each(_bisect, "bisect bisect_left bisect_right", "bisect."),
}
