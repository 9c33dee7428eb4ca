"""Abstract values as pytrees: their leaves, their structure and their copies."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial

from jaxlint.domain.dtypes import dtype_difference
from jaxlint.domain.objects import UNSEEN, DictValue, Instance, ListValue, Partial
from jaxlint.domain.store import Cell
from jaxlint.domain.values import (
    ARRAY_KINDS,
    Const,
    Data,
    Entries,
    Identity,
    Maybe,
    Same,
    Seq,
    Shape,
    Slice,
    Value,
    is_array,
    is_none,
    is_number,
)

MAX_DEPTH = 6
ARRAY = "an array"
CONTAINERS = frozenset({Seq, ListValue, DictValue, Instance, Maybe, Slice})
Mapper = Callable[[Value], Value]


def children(value: Value) -> Iterable[Value]:
    if type(value) is Seq:
        return value.items
    if type(value) is ListValue:
        return value.content.items
    if type(value) is DictValue:
        content = value.content
        return (*content.known.values(), content.rest) if content.rest else content.known.values()
    if type(value) is Instance and value.cls.is_record:
        return [item for name, item in value.slots.items() if not is_static(value, name)]
    if type(value) is Maybe:
        return (value.value,)
    return value.bounds if type(value) is Slice else ()


def is_static(instance: Instance, name: Hashable) -> bool:
    field = instance.cls.fields.get(name) if type(name) is str else None
    return type(name) is not str or (field is not None and field.static)


def steps_of(value: Value) -> list[Hashable]:
    """The key, field or position of each of `children(value)`; None where it is not known."""
    if type(value) is DictValue:
        return [*value.content.known, *([None] if value.content.rest else [])]
    if type(value) is Instance and value.cls.is_record:
        return [name for name in value.slots if not is_static(value, name)]
    count = len(list(children(value)))
    return list(range(count)) if exact_items(value) is not None else [None] * count


def nodes(values: Iterable[Value]) -> list[Value]:
    """The values and everything inside them, each once."""
    found = list(values)
    seen: set[int] = set()
    for value in found:
        if type(value) in CONTAINERS and id(value) not in seen:
            seen.add(id(value))
            found += children(value)
    return found


def leaves(values: Iterable[Value]) -> list[Data]:
    given, found = list(values), []
    for value in given:
        if type(value) is Data:
            found.append(value)
        elif type(value) in CONTAINERS:  # Mostly there is none.
            return [value for value in nodes(given) if type(value) is Data]
    return found


def exact_items(value: Value | None) -> tuple[Value, ...] | None:
    """The items of a tuple, list or named tuple of known length."""
    if type(value) is ListValue:
        value = value.content
    if type(value) is Seq:
        return value.items if value.exact else None
    if type(value) is Instance and value.cls.family == "namedtuple":
        items = tuple(value.slots[name] for name in value.cls.fields if name in value.slots)
        return items if len(items) == len(value.cls.fields) else None
    return None


def constants(value: Value | None) -> tuple[object, ...] | None:
    """A constant or a sequence of constants as a tuple, in which `None` is empty."""
    if value is None or is_none(value):
        return ()
    items = (value,) if type(value) is Const else exact_items(value)
    if items is None or not all(type(item) is Const for item in items):
        return None
    return tuple(item.value for item in items if type(item) is Const)


def map_children(value: Value, mapper: Mapper) -> Value | None:
    """A copy of a container with each child mapped; None if it is a leaf."""
    if type(value) is Seq:
        return Seq(tuple([mapper(item) for item in value.items]), value.exact)
    if type(value) is ListValue:
        content = value.content
        items = Seq(tuple([mapper(item) for item in content.items]), content.exact)
        return ListValue(items, is_set=value.is_set)
    if type(value) is DictValue:
        entries = value.content
        known = {key: mapper(item) for key, item in entries.known.items()}
        return DictValue(Entries(known, entries.rest and mapper(entries.rest)))
    if type(value) is Instance and value.cls.is_record:
        slots = {k: v if is_static(value, k) else mapper(v) for k, v in value.slots.items()}
        return Instance(value.cls, slots, value.identity, value.tracer)
    if type(value) is Partial and value.is_pytree:
        kwargs = {name: mapper(item) for name, item in value.kwargs.items()}
        return Partial(value.function, tuple(map(mapper, value.args)), kwargs, value.is_open, True)
    return Maybe(mapper(value.value)) if type(value) is Maybe else None


def map_leaves(
    tree: Value, leaf: Mapper, record: Callable[[Instance], None] | None = None
) -> Value:
    """Copy a pytree. `record` may adjust each copied instance, for the fields not yet known."""
    return _copy(leaf, record, {}, 0, tree)


# Not a closure: one that calls itself is a cycle, which would hold the whole analysis in memory.
def _copy(
    leaf: Mapper,
    record: Callable[[Instance], None] | None,
    copies: dict[int, Value],
    depth: int,
    value: Value,
) -> Value:
    if type(value) is Data or type(value) is Const:
        return leaf(value)
    if id(value) not in copies:
        copies[id(value)] = Data()  # What a cycle, or too deep a tree, gives.
        if depth < MAX_DEPTH:
            copy = map_children(value, partial(_copy, leaf, record, copies, depth + 1))
            if record and type(copy) is Instance:
                record(copy)
            copies[id(value)] = copy or leaf(value)
    return copies[id(value)]


def variant(typical: Value, step: Hashable, depth: int = 0) -> Value:
    """The item at `step` of a sequence with this typical item: alike, but its own object."""
    if type(typical) is Data:
        return typical.renamed(typical.identity.child(step))
    if type(typical) is Same:
        return typical.value
    if depth > 2:
        return Data() if type(typical) in (Seq, ListValue, DictValue, Instance) else typical
    copy: Value | None
    if type(typical) is Instance:
        slots = {name: variant(item, step, depth + 1) for name, item in typical.slots.items()}
        copy = Instance(typical.cls, slots, typical.identity.child(step), typical.tracer)
    elif type(typical) is ListValue and not typical.content.items:
        # What `groups[i].append(x)` adds is lost with its copy, so none is known to be empty.
        copy = ListValue(Seq((), exact=False), is_set=typical.is_set)
    elif type(typical) is DictValue and not typical.content.known:
        copy = DictValue(Entries({}, variant(typical.content.rest or Data(), step, depth + 1)))
    else:
        copy = map_children(typical, lambda item: variant(item, step, depth + 1))
    if isinstance(copy, Cell) and isinstance(typical, Cell):
        copy.born = typical.born
    return copy or typical


def item_at(content: Seq, step: Hashable) -> Value:
    items = content.items
    if not content.exact:
        if (known := content.known) and type(step) is int:
            end = known.first if step >= 0 else known.last
            if -len(end) <= step < len(end):
                return end[step]
        return variant(items[0], step) if items else Data()
    return items[step] if isinstance(step, int) and -len(items) <= step < len(items) else Data()


def renewed(tree: Value) -> Value:
    """A pytree like this one, made of new objects."""

    def rename(instance: Instance) -> None:
        instance.identity = Identity()

    return map_leaves(tree, lambda leaf: leaf.renamed() if type(leaf) is Data else leaf, rename)


def structure_difference(
    a: Value, b: Value, depth: int = 0, *, is_carry: bool = False
) -> tuple[str, str] | None:
    """How two pytrees certainly differ, in words; None if they may agree."""
    first, second = describe_structure(a), describe_structure(b)
    if not first or not second or depth > MAX_DEPTH:
        return None
    if first != second:
        return first, second
    if first == ARRAY:
        shapes = (v.shape if type(v) is Data and is_array(v) else () for v in (a, b))
        return _shape_difference(*shapes) or dtype_difference(a, b, is_carry=is_carry)
    pairs: Iterable[tuple[Value, Value]] = ()
    if type(a) is DictValue and type(b) is DictValue:
        pairs = [(item, b.content.known[key]) for key, item in a.content.known.items()]
    elif type(a) is Instance and type(b) is Instance:
        shared = [name for name in a.slots if name in b.slots and not is_static(a, name)]
        pairs = [(a.slots[name], b.slots[name]) for name in shared]
    else:
        pairs = zip(children(a), children(b), strict=False)
    found = (structure_difference(x, y, depth + 1, is_carry=is_carry) for x, y in pairs)
    return next(filter(None, found), None)


def _shape_difference(a: Shape | None, b: Shape | None) -> tuple[str, str] | None:
    if a is None or b is None or a == b:
        return None
    if None in (*a, *b):
        return (f"rank {len(a)}", f"rank {len(b)}") if len(a) != len(b) else None
    return f"shape {a}", f"shape {b}"


def describe_structure(value: Value) -> str:
    if is_none(value):
        return "None"
    if type(value) is Data and value.notes.is_promised:
        return ""  # Such an annotation is often put on a tuple of arrays.
    if is_number(value) or (type(value) is Data and value.kind in (*ARRAY_KINDS, "scalar")):
        return ARRAY
    if type(value) is Instance:
        return (
            f"a `{value.cls.name}`"
            if value.cls.is_record and value.cls.name and UNSEEN not in value.slots
            else ""
        )
    if type(value) is DictValue and value.content.rest is None:
        return f"a dict with the keys {sorted(map(str, value.content.known))}"
    if (items := exact_items(value)) is not None:
        return f"a {'tuple' if type(value) is Seq else 'list'} of {len(items)}"
    return ""
