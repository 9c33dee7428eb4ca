"""Reading items."""

import ast
from collections.abc import Hashable

from jaxlint.domain.array_traits import numpy_view
from jaxlint.domain.join import loosen
from jaxlint.domain.key_arrays import alone, count_of, tail, view
from jaxlint.domain.machine import Machine
from jaxlint.domain.members import has_members
from jaxlint.domain.objects import Call, Class, DictValue, Instance, ListValue
from jaxlint.domain.trees import exact_items, item_at
from jaxlint.domain.values import (
    ARRAY_KINDS,
    Const,
    Data,
    External,
    Identity,
    Indexer,
    Kind,
    Seq,
    Slice,
    Value,
    as_int,
    as_text,
    is_none,
    kind_of,
    present,
    term,
)
from jaxlint.engine import annotations, enums, type_reading
from jaxlint.models import (
    arrays,
    class_text,
    containers,
    data,
    effects,
    explicit,
    flow,
    indexing,
    resizing,
    shapes,
    singularities,
    timing,
)
from jaxlint.models.tracers import (
    certain_tracer,
    concretise,
    holds_tracer,
    slope_of,
    use_buffers,
    with_slope,
)

OF_TYPES = ("typing.", "jaxtyping.", "builtins.", "collections.abc.")
GRIDS = ("jax.numpy.r_", "jax.numpy.c_", "jax.numpy.mgrid", "jax.numpy.ogrid")


def parts_of(index: Value) -> tuple[Value, ...]:
    return index.items if type(index) is Seq else (index,)


def _is_static_index(m: Machine, index: Value, node: ast.Subscript) -> bool:
    """Report slice bounds and masks that would make the result's shape depend on a tracer."""
    for part in parts_of(index) if m.traces else ():
        if type(part) is Slice and concretise(m, part, "slice", "a slice", node, node.slice):
            return False
        if type(part) is Data and part.kind == "mask":
            return not concretise(m, part, "data-shape", "a boolean mask", node, node.slice)
    return True


def load(m: Machine, owner: Value, index: Value, node: ast.Subscript) -> Value:
    owner, index = present(owner), present(index)
    if type(owner) is Data:
        item = _load_from_data(m, owner, index, node)
        if m.repeats:
            resizing.sliced(m, item, parts_of(index), node)
        if not m.run.item_types or type(index) is Slice:
            return item
        return annotations.item_of(m, owner, item, index)
    if type(owner) is DictValue:
        return containers.lookup(m, owner, index, node, node.slice) or Data()
    if type(owner) is Indexer:
        if owner.array.kind != "ref":
            _is_static_index(m, index, node)
            indexing.check_index(m, owner.array, index, node, at=True)
        return Indexer(owner.array, index)
    if type(owner) is Instance and owner.cls.find("__getitem__"):
        return m.call_method(owner, "__getitem__", node, index)
    if isinstance(owner, (Seq, ListValue)) or exact_items(owner) is not None:
        content = _load_from_sequence(m, m.elements(owner, node), index, node)
        return (
            ListValue(content)
            if type(owner) is ListValue and type(index) is Slice and type(content) is Seq
            else content
        )
    if type(owner) is Class and has_members(owner):
        return enums.named(owner, as_text(index))
    if type(owner) is External and owner.name in GRIDS:
        for part in parts_of(index):
            if type(part) is Slice:
                concretise(m, part, "shape", f"`{arrays.short_name(owner.name)}`", node, node.slice)
        return Data() if owner.name.endswith("ogrid") else arrays.computed(m, [index], node)
    if type(owner) is External and owner.name.endswith(".s_"):
        return index
    if type(owner) is External and owner.name == "os.environ":
        return effects.host_input(m, Call(node, []))
    if type(owner) is External and owner.name.endswith(("Generic", "Protocol")):
        return owner
    if type(owner) is External and owner.name.startswith(OF_TYPES) and not m.frame.function:
        return type_reading.alias(m, node)
    if as_text(owner) is not None and type(index) is Data:
        concretise(m, index, "index", "a string index", node, node.slice)
    return owner if type(owner) is Class else Data()


def _load_from_sequence(m: Machine, content: Seq, index: Value, node: ast.Subscript) -> Value:
    if type(index) is Slice:
        concretise(m, index, "slice", "a slice", node, node.slice)
        bounds = [as_int(bound) for bound in index.bounds]
        is_known = all(
            is_none(b) or n is not None for b, n in zip(index.bounds, bounds, strict=True)
        )
        if content.exact and is_known and bounds[2] != 0:
            return Seq(content.items[slice(*bounds)])
        typical = loosen(content)
        return Seq((item_at(typical, _step(index)),), exact=False) if typical.items else typical
    if type(index) is Data and concretise(m, index, "index", "a list index", node, node.slice):
        return Data()
    content = content if as_int(index) is not None else loosen(content)
    item = item_at(content, term(index))
    if type(item) is Instance and item.identity.parent in _identities(content):
        # Each reading gives a new copy of the typical item, without what was stored in the last.
        item.slots |= {name: Data() for name in item.slots.keys() & class_text.reassigned(item.cls)}
    return item


def _identities(content: Seq) -> list[Identity]:
    """That of the typical item, if it is an object."""
    typical = () if content.exact else content.items
    return [item.identity for item in typical if type(item) is Instance]


def _step(index: Value) -> Hashable:
    """Equal for two indices only if they pick the same part."""
    if type(index) is Slice:
        return (
            Identity()
            if any(type(b) is not Const for b in index.bounds)
            else ("slice", *map(term, index.bounds))
        )
    if type(index) is Seq and index.exact:
        # An identity's age and origin are read off the last part of a step, so only one may vary.
        steps = [Identity() if type(part) is Seq else _step(part) for part in index.items]
        varying = [step for step in steps if type(step) is Identity]
        if len(varying) < 2:
            fixed = tuple(... if type(step) is Identity else (step,) for step in steps)
            return fixed, varying[0] if varying else None
    return term(index)


def _load_from_data(m: Machine, owner: Data, index: Value, node: ast.Subscript) -> Value:
    if as_text(index) is None:  # A dict of donated arrays may hold other things too.
        use_buffers(m, [owner], node)
    elif owner.kind == "array":  # No array takes a text: it is a dict, or an archive of NumPy's.
        owner = owner.as_kind("unknown")
    if owner.kind == "ref":
        return arrays.computed(m, [owner, index], node)
    if owner.kind == "variable":
        if type(index) is Const and index.value is ...:
            return data.attribute(m, owner, "value", node)
        return Data("tree" if owner.tracer else "unknown", owner.tracer)
    if not _is_static_index(m, index, node):
        return Data()
    if m.stopwatch and kind_of(index) == "mask":
        timing.wait(m)  # The host must learn the size of the result.
    indexing.check_index(m, owner, index, node, at=False)
    if owner.kind == "numpy":
        concretise(m, index, "numpy", "indexing a NumPy array", node, node.slice)
        shape = shapes.indexed(owner.shape, index)
        is_view = all(
            type(part) is Slice or (type(part) is Const and type(part.value) is not bool)
            for part in parts_of(index)
        )
        return numpy_view(owner, shape) if is_view else Data("numpy", None, shape)
    shows_array = owner.kind == "tree" and (
        type(index) is Seq or is_none(index) or certain_tracer(index)
    )
    if owner.kind in ARRAY_KINDS or shows_array:
        if m.closed:
            explicit.indexed(m, owner, parts_of(index), node)
        item = arrays.computed(m, [owner, index], node, "array" if shows_array else owner.kind)
        item.shape = shapes.indexed(owner.shape, index)
        item.notes = (
            flow.picked(owner.notes, parts_of(index)) if owner.kind == "key" else item.notes
        )
        item.identity = owner.identity.child(_step(index))
        if owner.kind == "key" and type(index) is Slice:
            item.identity = _sliced_keys(owner, index) or item.identity
        elif owner.kind == "key" and is_none(index):
            item.identity = alone(owner.identity)
        if m.formulas is not None:
            _follow_gradient(m, owner, index, item, node)
        return item
    kind: Kind = owner.kind if owner.kind in ("tree", "text") else "unknown"
    part = Data(kind, owner.tracer, None, flow.picked(owner.notes.of_a_part(), parts_of(index)))
    if kind == "unknown" and m.traces and (tracer := holds_tracer(parts_of(index))):
        part.kind, part.tracer = "tree", tracer  # What a tracer picks is traced, or it raises.
    found = data.part(m, owner.identity, _step(index), part)
    if m.formulas is not None and type(index) is Seq:
        _follow_gradient(m, owner, index, part, node)
    return found


def _follow_gradient(m: Machine, array: Data, index: Value, item: Data, node: ast.expr) -> None:
    if item.notes.cut is not array.notes.cut:  # An index has no gradient to lose.
        item.notes = item.notes._replace(cut=array.notes.cut)
    item.tracer = item.tracer and with_slope(item.tracer, slope_of(array))
    only_adds_axes = all(
        is_none(part)
        or (type(part) is Const and part.value is ...)
        or (type(part) is Slice and all(map(is_none, part.bounds)))
        for part in parts_of(index)
    )
    if only_adds_axes:
        singularities.record(m, item, "expand_dims", (array,), node)


def _sliced_keys(keys: Data, index: Slice) -> Identity | None:
    """A slice of an array of keys holds those same keys."""
    count = count_of(keys.identity)
    start, stop, step = map(as_int, index.bounds)
    has_start, has_stop, has_step = (as_int(b) is not None or is_none(b) for b in index.bounds)
    if not has_start or not has_step or step == 0:
        return None
    if count is not None and has_stop:
        return view(keys.identity, range(count)[start:stop:step])
    first, stride = start or 0, step or 1
    if first < 0 or stride < 0 or (stop is not None and stop >= 0):
        return None
    if has_stop and stop is None and stride == 1:
        return tail(keys.identity, first)
    return view(keys.identity, range(first, first + 1), is_whole=False)
