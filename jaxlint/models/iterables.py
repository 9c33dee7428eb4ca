"""The builtins that make, walk and reduce sequences."""

from jaxlint.domain.join import join_all, loosen, widen
from jaxlint.domain.machine import Machine, Model
from jaxlint.domain.objects import (
    Call,
    DictValue,
    Instance,
    ListValue,
)
from jaxlint.domain.trees import exact_items, item_at, variant
from jaxlint.domain.values import (
    ARRAY_KINDS,
    CARRIED,
    COUNTER,
    NONE,
    Const,
    Data,
    Entries,
    External,
    Identity,
    Same,
    Seq,
    Stream,
    Value,
    as_int,
    bare,
    is_array,
    is_none,
    is_number,
    keyed,
    kind_of,
    many,
)
from jaxlint.models import (
    arrays,
    containers,
    dependence,
    effects,
    questions,
    shapes,
    special_methods,
)
from jaxlint.models.tables import each
from jaxlint.models.tracers import concretise, truth
from jaxlint.syntax.scopes import dotted_name

ADD = External("operator.add")


def _len(m: Machine, call: Call) -> Value:
    value = call.first
    items = exact_items(containers.content_of(value) if type(value) is ListValue else value)
    if items is not None:
        return Const(len(items))
    special_methods.call(m, value, "__len__", call.node)
    if type(value) is ListValue and m.repeats:
        return Data("scalar", identity=Identity(step=(CARRIED, dotted_name(call.node_of(value)))))
    if type(value) is Data and value.shape and (value.kind != "unknown" or value.tracer):
        return item_at(m.elements(m.attribute(value, "shape", call.node), call.node), 0)
    if type(value) is Data and is_array(value):
        return shapes.length(value, 0)
    return Data("scalar", identity=questions.answer(m, value, ("len", None)))


def _range(m: Machine, call: Call) -> Value:
    for bound in call.args:
        if type(bound) is Data:
            concretise(m, bound, "index", "`range`", call.node, call.node_of(bound))
    if len(call.args) != 1:
        span = (call.args[0], call.args[1]) if len(call.args) == 2 else None
        return Seq((Data("scalar", identity=Identity(step=COUNTER)),), exact=False, span=span)
    if as_int(call.args[0]) in (0, 1):
        return Seq((Const(0),) * (as_int(call.args[0]) or 0))
    return Seq((counter(m),), False, as_int(call.args[0]), (Const(0), call.args[0]))


def counter(m: Machine) -> Data:
    """A number that counts from 0. Every such counter passes through the same values."""
    return Data("scalar", identity=m.run.constants.child(COUNTER))


def _sequence(m: Machine, call: Call) -> Value:
    name = call.name.rpartition(".")[2]
    content = m.elements(call.args[0], call.node) if call.args else Seq((), not call.is_open)
    if name in ("tuple", "frozenset"):
        return content
    keeps_all = not content.items or (name != "set" and len(call.values) == 1)
    return ListValue(
        content if keeps_all and "maxlen" not in call.kwargs else loosen(content),
        is_set=name == "set",
    )


def _fromkeys(m: Machine, call: Call) -> Value:
    keys, value = m.elements(call.first, call.node), call.get(1) or NONE
    pairs = Seq(tuple(Seq((key, value)) for key in keys.items), keys.exact)
    return DictValue(containers.merged(m, Entries({}), pairs, call.node))


def _dict(m: Machine, call: Call) -> Value:
    content = Entries({})
    if call.name.endswith(("defaultdict", "Counter")):
        made = (
            m.call(call.args[0], Call(call.node, []))
            if call.args and "default" in call.name
            else Data("scalar")
        )
        return DictValue(Entries({}, made))
    if call.args:
        content = containers.merged(m, content, call.args[0], call.node)
    rest = content.rest or (Data() if call.is_open else None)
    return DictValue(Entries(content.known | keyed(call.kwargs), rest))


def zipped(columns: list[Seq]) -> Seq:
    lengths = [len(column.items) if column.exact else column.length for column in columns]
    count = None if None in lengths else min(length for length in lengths if length is not None)
    if count is not None and count <= containers.MAX_ITEMS:
        return Seq(tuple(Seq(tuple(item_at(c, i) for c in columns)) for i in range(count)))
    return many(Seq(tuple((loosen(column).items or (Data(),))[0] for column in columns)))


def _zip(m: Machine, call: Call) -> Value:
    if not call.args and type(call.rest) is Seq and call.rest.exact:  # `zip(*pairs)`
        return Stream(Seq(tuple(map(many, call.rest.items))))
    if call.rest or not call.args:
        return Stream(many())
    return Stream(zipped([m.elements(value, call.node) for value in call.args]), is_shared=False)


def _enumerate(m: Machine, call: Call) -> Value:
    content = m.elements(call.first, call.node)
    start = as_int(call.get(1, "start") or Const(0))
    if content.exact and start is not None:
        return Stream(
            Seq(tuple(Seq((Const(i), item)) for i, item in enumerate(content.items, start)))
        )
    return Stream(
        zipped(
            [
                many(counter(m) if start == 0 else Data("scalar", identity=Identity(step=COUNTER))),
                loosen(content),
            ]
        ),
        is_shared=False,
    )


def _reversed(m: Machine, call: Call) -> Value:
    content = m.elements(call.first, call.node)
    items = tuple(_counting_down(item) for item in reversed(content.items))
    return Stream(Seq(items, content.exact), is_shared=False)


def _counting_down(item: Value) -> Value:
    """A counter no longer starts at 0, be it alone or in a pair of `enumerate`."""
    if type(item) is Seq and item.exact and len(item.items) == 2:
        return Seq((_counting_down(item.items[0]), item.items[1]))
    is_counter = type(item) is Data and item.identity.step == COUNTER
    return Data("scalar", identity=Identity(step=COUNTER)) if is_counter else item


def _iter(m: Machine, call: Call) -> Value:
    value = call.first
    if type(value) is Stream:
        return value
    items = m.elements(value, call.node)
    # How far it has been read is not followed, and no two readers get the same key.
    return Stream(loosen(items) if any(kind_of(item) == "key" for item in items.items) else items)


def _endless(m: Machine, call: Call) -> Value:
    """`itertools.count`, `cycle` and `islice`."""
    if call.name.endswith("count"):
        return Stream(many(Data("scalar", identity=Identity(step=COUNTER))))
    _need_counts(m, call)
    return Stream(loosen(m.elements(call.first, call.node)))


def _next(m: Machine, call: Call) -> Value:
    source = call.first
    if type(source) is Instance and source.cls.find("__next__"):
        return m.call_method(source, "__next__", call.node)
    if type(source) is Stream:
        effects.advance_iterator(m, source.born, call.node)
    elif type(source) is Data and not source.tracer:
        effects.advance_iterator(m, source.identity.born, call.node)
    item = item_at(loosen(source.content), Identity()) if type(source) is Stream else Data()
    return join_all([widen(item), *call.args[1:]])


def _map(m: Machine, call: Call) -> Value:
    """`map`, `starmap`, and the filters."""
    if len(call.args) < 2:
        return Stream(many())
    name = call.name.rpartition(".")[2]
    rows = zipped([m.elements(value, call.node) for value in call.args[1:]])

    def body(row: Value) -> Value:
        items = exact_items(row) or (Data(),)
        given = exact_items(items[0]) if name == "starmap" else items
        result = m.call(
            call.args[0], Call(call.node, list(given or ()), rest=None if given else Data())
        )
        if name.endswith("map"):
            return result
        truth(m, result, "branch", f"`{name}`", call.node)
        return items[0]

    with m.running_early():
        results = m.for_each(rows, body, call.node)
    return Stream(results if name.endswith("map") else loosen(results))


def _any(m: Machine, call: Call) -> Value:
    name, source = call.name.rpartition(".")[2], call.first
    content, operation = m.elements(source, call.node), f"the builtin `{name}`"
    answers = [
        truth(m, item, "boolean", operation, call.node, call.node_of(source))
        for item in content.items
    ]
    decisive = name == "any"
    is_whole = content.exact and (type(source) is not ListValue or source.born)
    if is_whole and (decisive in answers or None not in answers):
        return Const(decisive == (decisive in answers))
    return Data("scalar")


def _sum(m: Machine, call: Call) -> Value:
    items = [*m.elements(call.first, call.node).items, *call.values[1:]]
    if any(type(item) is Data and item.kind in ARRAY_KINDS for item in items):
        total = arrays.computed(m, items, call.node)
        dependence.link(m, total, items, call.node)
        return total
    if items and all(is_number(item) or kind_of(item) == "scalar" for item in items):
        return Data("scalar", notes=effects.host_notes(items))
    trees = [item for item in items if type(item) is Data and item.kind == "tree"]
    return arrays.computed(m, items, call.node) if trees and len(call.values) == 1 else Data()


def _reduce(m: Machine, call: Call) -> Value:
    if len(call.args) < 2:
        return Data()
    content = m.elements(call.args[1], call.node)
    totals = [call.get(2, "initial") or item_at(content, 0 if content.exact else Identity())]
    if content.exact and call.get(2, "initial") is None:
        content = Seq(content.items[1:])

    def step(item: Value) -> Value:
        totals.append(widen(m.call(call.args[0], Call(call.node, [totals[-1], item]))))
        return NONE

    m.for_each(content, step, call.node)
    return totals[-1]


def _chain(m: Machine, call: Call) -> Value:
    parts = (
        m.elements(call.first, call.node)
        if call.name.endswith("iterable")
        else Seq(tuple(call.args))
    )
    content = Seq((), parts.exact and not call.is_open)
    for part in parts.items:
        content = containers.concatenate(content, m.elements(part, call.node))
    return Stream(content, is_shared=False)


def _repeat(m: Machine, call: Call) -> Value:
    """Two items stand for all, since they are one and the same object."""
    _need_counts(m, call)
    return Stream(many(Same(call.first)), is_shared=False)


def _need_counts(m: Machine, call: Call) -> None:
    for count in call.args[1:]:
        if type(count) is Data:
            concretise(m, count, "index", f"`{call.name}`", call.node, call.node_of(count))


def _tuples(m: Machine, call: Call) -> Value:
    """`pairwise`, `combinations` and `permutations`, whose items each come in several tuples."""
    count = 2 if call.name.endswith("pairwise") else as_int(call.get(1, "r"))
    item = item_at(loosen(m.elements(call.first, call.node)), Identity())
    if count is None or count > containers.MAX_KNOWN:
        return Stream(many())
    return Stream(many(Seq(tuple(variant(item, Identity()) for _ in range(count)))))


def _accumulate(m: Machine, call: Call) -> Value:
    source, function = call.get(0, "iterable") or Data(), call.get(1, "func")
    start = [call.kwargs["initial"]] if "initial" in call.kwargs else []
    given = [function if function and not is_none(function) else ADD, source, *start]
    with m.running_early():
        return Stream(many(bare(widen(_reduce(m, Call(call.node, given))))))


def _product(m: Machine, call: Call) -> Value:
    columns = [m.elements(value, call.node) for value in call.args]
    if not all(column.exact and len(column.items) == 1 for column in columns):
        columns = list(map(loosen, columns))
    return Stream(many() if call.kwargs or call.is_open or not columns else zipped(columns))


MODELS: dict[str, Model] = {
    **each(_sequence, "list tuple set frozenset", "builtins."),
    **each(_any, "any all", "builtins."),
    **each(_map, "map filter", "builtins."),
    **each(_map, "starmap takewhile dropwhile filterfalse", "itertools."),
    "builtins.dict.fromkeys": _fromkeys,
    "flax.nnx.List": _sequence,
    **each(_dict, "OrderedDict defaultdict Counter", "collections."),
    **each(_endless, "count cycle islice", "itertools."),
    **each(_chain, "chain chain.from_iterable", "itertools."),
    **each(_range, "builtins.range tqdm.trange"),
    "builtins.dict": _dict,
    "builtins.enumerate": _enumerate,
    "builtins.iter": _iter,
    "builtins.len": _len,
    "builtins.next": _next,
    "builtins.reversed": _reversed,
    "builtins.sum": _sum,
    "builtins.zip": _zip,
    "collections.deque": _sequence,
    "functools.reduce": _reduce,
    **each(_tuples, "combinations pairwise permutations", "itertools."),
    "itertools.accumulate": _accumulate,
    "itertools.product": _product,
    "itertools.repeat": _repeat,
}
