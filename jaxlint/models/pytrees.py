"""`jax.tree`, and the functions that copy a record with some fields changed."""

from collections.abc import Hashable

from jaxlint.domain.context import Repeat
from jaxlint.domain.join import join_all, widen
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, DictValue, Instance, ListValue
from jaxlint.domain.trees import (
    MAX_DEPTH,
    children,
    exact_items,
    leaves,
    map_children,
    map_leaves,
    renewed,
)
from jaxlint.domain.values import (
    ARRAY_KINDS,
    NO_NOTES,
    Const,
    Data,
    Identity,
    Notes,
    Seq,
    Value,
    is_none,
    is_number,
    many,
    present,
)
from jaxlint.models import flow
from jaxlint.models.data import UPDATE
from jaxlint.models.tracers import strongest

MAX_MAPPED_LEAVES = 8


def tree_map(m: Machine, call: Call) -> Value:
    function, trees = call.get(0, "f"), call.args[1:] or [call.kwargs.get("tree", Data())]
    if function is None:
        return Data()
    path: list[Value] = [Data()] if call.name.endswith("with_path") else []
    custom_leaves = "is_leaf" in call.kwargs
    budget = [MAX_MAPPED_LEAVES]

    def apply(parts: list[Value], *, is_single: bool) -> Value:
        repeat = Repeat("body", call.name, m.at(call.node))
        repeats = m.repeats
        m.repeats += () if is_single else (repeat,)
        try:
            result = m.call(
                function, Call(call.node, [*(Data() for _ in path), *parts], rest=call.rest)
            )
        finally:
            m.repeats = repeats
        if m.dead:
            m.dead = False
            return Data()
        return result

    def visit(parts: list[Value], depth: int) -> Value:
        first = present(parts[0])
        if is_none(first) and not custom_leaves:
            return first
        if not custom_leaves and depth < MAX_DEPTH:
            positions = iter(range(10**6))
            copy = map_children(
                first,
                lambda child: visit(
                    [child, *_matching(first, child, parts[1:], next(positions))], depth + 1
                ),
            )
            if type(copy) is Instance:
                copy.identity = Identity()
            if copy:
                return copy
        budget[0] -= 1
        if budget[0] < 0:
            flow.settle(parts)
            return Data("unknown", strongest(leaves(parts)))
        if is_number(first) or (
            type(first) is Data and first.kind in (*ARRAY_KINDS, "numpy", "scalar")
        ):
            return apply(parts, is_single=depth == 0)
        result = apply([_some_leaf(part, custom_leaves) for part in parts], is_single=False)
        tracer = strongest(leaves([result]))
        is_traced = tracer and getattr(result, "kind", "") in ARRAY_KINDS and not custom_leaves
        notes = (
            result.notes._replace(update="")
            if type(result) is Data and result.notes is not NO_NOTES
            else NO_NOTES
        )
        return Data("tree" if is_traced else "unknown", tracer, None, notes)

    result = visit(trees, 0)
    if type(result) is Data and result.notes.update:
        return result.with_notes(result.notes._replace(update=""))
    return result


def _matching(container: Value, child: Value, others: list[Value], position: int) -> list[Value]:
    """The parts of the other trees that stand where `child` stands in `container`."""
    key: Hashable = None
    if isinstance(container, DictValue | Instance):
        table = container.content.known if isinstance(container, DictValue) else container.slots
        key = next((k for k, value in table.items() if value is child), None)
    found: list[Value] = []
    for other in map(present, others):
        items = exact_items(other)
        if type(other) is DictValue and key in other.content.known:
            found.append(other.content.known[key])
        elif type(other) is Instance and key in other.slots:
            found.append(other.slots[key])
        elif items is not None and key is None and position < len(items):
            found.append(items[position])
        else:
            found.append(_some_leaf(other, custom_leaves=False))
    return found


def _some_leaf(tree: Value, custom_leaves: bool) -> Value:
    tree = present(tree)
    if type(tree) is not Data:
        return Data("unknown", strongest([tree, *leaves([tree])]))
    is_array = (tree.kind == "tree" and not custom_leaves) or tree.kind == "array"
    return Data(
        "array" if is_array else "key" if tree.kind == "key" else "unknown",
        tree.tracer,
        None,
        tree.notes,
    )


def tree_leaves(m: Machine, call: Call) -> Value:
    tree = call.get(0, "tree") or Data()
    found = [_some_leaf(leaf, "is_leaf" in call.kwargs) for leaf in leaves([tree])]
    flow.settle([tree])
    listed = ListValue(many(join_all(found)))
    return Seq((listed, Data())) if call.name.endswith("flatten") else listed


def tree_reduce(m: Machine, call: Call) -> Value:
    function, tree = call.get(0, "function"), call.get(1, "tree") or Data()
    leaf = _some_leaf(tree, "is_leaf" in call.kwargs)
    return m.call(function or Data(), Call(call.node, [call.get(2, "initializer") or leaf, leaf]))


def stop_gradient(m: Machine, call: Call) -> Value:
    from jaxlint.models.tracers import result_tracer

    def leaf(value: Value) -> Value:
        if type(value) is not Data:
            return value
        abstract = value.tracer if value.tracer and value.tracer.trace.kind != "grad" else None
        tracer = result_tracer(m, [Data(tracer=abstract)]) if value.kind != "unknown" else abstract
        return Data(value.kind, tracer, value.shape, value.notes, value.identity)

    return map_leaves(call.get(0, "x") or Data(), leaf)


def replace_fields(record: Value, call: Call, operation: str) -> Value:
    """`record.replace(**fields)`, in any of its spellings."""
    if type(record) is not Instance:
        return Data("unknown", getattr(record, "tracer", None), None, Notes(update=operation))
    slots: dict[Hashable, Value] = {**record.slots, **call.kwargs}  # type: ignore[dict-item]
    copy = Instance(
        record.cls,
        {} if call.is_open else slots,
        None if call.is_open else record.identity,
        record.tracer,
    )
    copy.slots[UPDATE] = Const(operation)
    return copy


def dataclass_replace(m: Machine, call: Call) -> Value:
    return replace_fields(present(call.get(0) or Data()), call, "dataclasses.replace")


def updated(tree: Value, operation: str, tracer_from: list[Value]) -> Value:
    """A pytree like `tree`, some of whose leaves are new."""
    tracer = strongest(leaves(tracer_from))

    def leaf(value: Value) -> Value:
        value = widen(value)
        if type(value) is not Data:
            return value
        kind = "unknown" if value.kind in ("scalar", "numpy") else value.kind
        return Data(kind, strongest([value]) or tracer, None, Notes(update=operation))

    copy = map_leaves(renewed(present(tree)), leaf)
    if type(copy) is Instance:
        copy.slots[UPDATE] = Const(operation)
    return copy


def tree_at(m: Machine, call: Call) -> Value:
    flow.settle(call.values)
    return updated(call.get(1, "pytree") or Data(), "eqx.tree_at", [])


def apply_updates(m: Machine, call: Call) -> Value:
    flow.settle(call.values)
    return updated(call.get(0, "params", "model") or Data(), "apply_updates", call.values)


def copy(m: Machine, call: Call) -> Value:
    """`copy.copy` and `copy.deepcopy`."""
    deep = call.name.endswith("deepcopy")

    def visit(value: Value, depth: int) -> Value:
        if type(value) is Data:
            return value.renamed(value.identity if value.kind == "key" else None)
        if depth > 3:
            return Data() if children(value) or type(value) is Instance else value

        def child(item: Value) -> Value:
            return visit(item, depth + 1) if deep and isinstance(item, Value) else item

        if type(value) is Instance:
            return Instance(
                value.cls, {k: child(v) for k, v in value.slots.items()}, None, value.tracer
            )
        return map_children(value, child) or value

    return visit(present(call.get(0) or Data()), 0)
