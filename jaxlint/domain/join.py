"""Join the values of paths that meet. Where they disagree the result knows less."""

from collections.abc import Hashable, Iterable
from functools import reduce

from jaxlint.domain.layouts import Sharding, Spec
from jaxlint.domain.objects import (
    Bound,
    Class,
    Descriptor,
    DictValue,
    Function,
    Instance,
    ListValue,
    Partial,
    Transformed,
)
from jaxlint.domain.values import (
    ARRAY_KINDS,
    NO_NOTES,
    SEEN_WHOLE,
    Const,
    Data,
    Entries,
    External,
    Foreign,
    Identity,
    Kind,
    Maybe,
    Method,
    Notes,
    OneOf,
    Seq,
    Stream,
    Value,
    is_none,
    kind_of,
    present,
)

CALLABLES = (Function, Bound, Partial, Transformed, External, Class, OneOf, Method)
MAX_OPTIONS = 4
MAX_TARGETS = 32  # A call tries each, and choices inside wrappers multiply them.
MAX_DEPTH = 4


def join_all(values: Iterable[Value]) -> Value:
    joined = None
    for value in values:
        joined = value if joined is None or joined is value else join(joined, value)
    return joined or Data()


def join(a: Value, b: Value, depth: int = 0) -> Value:
    if type(a) is Data and type(b) is Data:
        return a if a is b else _join_data(a, b)
    if same(a, b):
        return a
    if is_none(a) or is_none(b):
        return Maybe(present(b if is_none(a) else a))
    if type(a) is Maybe or type(b) is Maybe:
        return Maybe(join(present(a), present(b), depth))
    if _stands_in_for_keys(a, b) or _stands_in_for_keys(b, a):
        return b if type(a) is Seq else a
    if type(a) is type(b) and (joined := _join_alike(a, b, depth + 1)):
        return joined
    if isinstance(a, CALLABLES) and isinstance(b, CALLABLES):
        options = list(_options(a))
        options += [new for new in _options(b) if not any(same(new, old) for old in options)]
        return OneOf(tuple(options)) if _are_few(options) else Data()
    return _join_data(_as_data(a), _as_data(b))


def _stands_in_for_keys(absent: Value, keys: Value) -> bool:
    """`(None, None) if key is None else split(key)`"""
    items = absent.items if type(absent) is Seq else ()
    return bool(items) and kind_of(keys) == "key" and all(map(is_none, items))


def same(a: Value, b: Value) -> bool:
    if type(a) is Const and type(b) is Const:
        return a is b or (type(a.value) is type(b.value) and a.value == b.value)
    return a is b or (type(a) is External and type(b) is External and a.name == b.name)


def widen(value: Value) -> Value:
    """Forget a constant's content."""
    if is_none(value):
        return Maybe(Data())
    return _as_data(value) if type(value) is Const else value


def as_rebound(value: Value) -> Value:
    """A global that some function assigns. A switch is taken to stand as it was first set."""
    return value if type(value) is Const and type(value.value) is bool else widen(value)


def loosen(content: Seq) -> Seq:
    """Forget a sequence's length, and which item is where."""
    if not content.exact:
        return Seq(content.items, False) if content.known else content
    item = join_all(content.items)
    if type(item) is Data:
        # The leading keys of an array are still those keys.
        first, last = content.items[:1], content.items[-1:]
        whole = _whole(first[0], 0) if first else None
        item = item.renamed(
            whole if whole and whole is _whole(last[0], len(content.items) - 1) else None
        )
    return Seq((item,) if content.items else (), exact=False)


def _whole(item: Value, position: int) -> Identity | None:
    is_there = type(item) is Data and item.kind == "key" and item.identity.step == position
    return item.identity.parent if type(item) is Data and is_there else None


def join_seqs(a: Seq, b: Seq, depth: int = 0) -> Seq:
    if a.exact and b.exact and len(a.items) == len(b.items):
        return Seq(tuple([join(x, y, depth) for x, y in zip(a.items, b.items, strict=True)]))
    items = [*a.items, *b.items]
    return Seq((reduce(lambda x, y: join(x, y, depth), items),) if items else (), exact=False)


def _join_entries(a: Entries, b: Entries, depth: int) -> Entries:
    known = {key: join(v, b.known[key], depth) for key, v in a.known.items() if key in b.known}
    if len(known) == len(a.known) == len(b.known) and a.rest is None and b.rest is None:
        return Entries(known)
    rest = join(a.rest, b.rest, depth) if a.rest and b.rest else a.rest or b.rest or Data()
    partial: dict[Hashable, Value] = {k: widen(v) for k, v in (a.known | b.known).items()}
    return Entries(partial | known, rest)


def _join_alike(a: Value, b: Value, depth: int) -> Value | None:
    # A cell's content keeps its type however deep it lies.
    if type(a) is Seq and type(b) is Seq:
        return join_seqs(a, b, depth) if depth <= MAX_DEPTH else Seq((Data(),), exact=False)
    if type(a) is Entries and type(b) is Entries:
        return _join_entries(a, b, depth)
    if depth > MAX_DEPTH:
        return None
    joined: ListValue | DictValue | Instance
    if type(a) is ListValue and type(b) is ListValue:
        joined = ListValue(join_seqs(a.content, b.content, depth), is_set=a.is_set)
    elif type(a) is DictValue and type(b) is DictValue:
        joined = DictValue(_join_entries(a.content, b.content, depth))
    elif type(a) is Instance and type(b) is Instance and a.cls.node is b.cls.node:
        slots = {k: join(v, b.slots[k], depth) for k, v in a.slots.items() if k in b.slots}
        joined = Instance(a.cls, slots, tracer=a.tracer and b.tracer)
    elif type(a) is Stream and type(b) is Stream:
        return Stream(join_seqs(a.content, b.content, depth), max(a.born, b.born))
    elif type(a) is Foreign and type(b) is Foreign and a.maker == b.maker:
        shared = {k: v for k, v in a.options.items() if k in b.options}
        if a.options.keys() != b.options.keys() or not all(
            same(shared[k], b.options[k]) for k in shared
        ):
            shared.pop(SEEN_WHOLE, None)
        return Foreign(a.maker, shared)
    elif type(a) is Sharding and type(b) is Sharding:
        return Sharding(a.mesh if a.mesh is b.mesh else None, None)
    elif type(a) is Spec and type(b) is Spec:
        return a if a.exact and a.entries == b.entries else Spec((), a.place, exact=False)
    else:
        return None
    joined.born = max(a.born, b.born)
    return joined


def _options(value: Value) -> tuple[Value, ...]:
    return value.options if type(value) is OneOf else (value,)


def _are_few(options: list[Value]) -> bool:
    pending, targets = list(options), len(options)
    while pending and targets <= MAX_TARGETS:
        callee = present(pending.pop())
        if isinstance(callee, (Bound, Descriptor, Partial, Transformed)):
            pending.append(callee.function)
        elif type(callee) is OneOf:
            pending += callee.options
            targets += len(callee.options) - 1
    return len(options) <= MAX_OPTIONS and targets <= MAX_TARGETS


def _as_data(value: Value) -> Data:
    return value if type(value) is Data else Data(kind_of(value))


def _join_data(a: Data, b: Data) -> Data:
    kind: Kind = "unknown"
    if a.kind == b.kind:
        kind = a.kind
    elif a.kind in ARRAY_KINDS and b.kind in ARRAY_KINDS:
        kind = "array"
    elif {a.kind, b.kind} <= {"tree", *ARRAY_KINDS}:
        kind = "tree"
    first, second = a.tracer and a.live_tracer, b.tracer and b.live_tracer
    tracer = first or second
    if bool(first) != bool(second) and kind != "text":
        # Traced on one path alone: the branch that follows may be the one that tells them apart.
        kind = "unknown"
    elif first and second and second.trace.kind == "grad":
        tracer = second
    identity = a.identity if a.identity is b.identity else None
    shape = a.shape if a.shape == b.shape else None
    return Data(kind, tracer, shape, _join_notes(a.notes, b.notes), identity)


def _join_notes(a: Notes, b: Notes) -> Notes:
    if a is b:
        return a
    if a is NO_NOTES or b is NO_NOTES:
        for creation in (*a.fresh, *b.fresh):
            creation.settled = True
        return NO_NOTES
    return Notes(
        host_input=a.host_input and b.host_input,
        layout=a.layout if a.layout is b.layout else None,
        split=a.split and b.split,
        fresh=tuple(dict.fromkeys((*a.fresh, *b.fresh))),
        varies=a.varies & b.varies,
    )
