"""Python's builtins, and the parts of its library that values flow through."""

from collections.abc import Callable

from jaxlint.domain.join import join_all, loosen, widen
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import (
    Call,
    Class,
    Descriptor,
    DictValue,
    Field,
    Function,
    Instance,
    ListValue,
    Partial,
    Super,
    Transformed,
)
from jaxlint.domain.store import MISSING
from jaxlint.domain.trees import constants, exact_items, item_at, leaves
from jaxlint.domain.values import (
    ARRAY_KINDS,
    NONE,
    Const,
    Data,
    Entries,
    External,
    Foreign,
    Identity,
    Seq,
    Slice,
    Stream,
    Value,
    as_int,
    as_text,
    is_none,
    is_number,
    keyed,
    kind_of,
    many,
    present,
)
from jaxlint.models import arrays, containers, data, effects, opaque, typetests
from jaxlint.models.tracers import concretise, truth, use_buffers

Model = Callable[[Machine, Call], Value]


def _first(call: Call) -> Value:
    return present(call.args[0]) if call.args else Data()


def _convert(m: Machine, call: Call) -> Value:
    """`int`, `float`, `bool` and `complex`."""
    name, value = call.name.rpartition(".")[2], _first(call)
    use_buffers(m, [value], call.node)
    if name == "bool":
        known = truth(m, value, "python", "`bool()`", call.node, call.node_of(value))
        return Data("scalar") if known is None else Const(known)
    if type(value) is Data:
        needs_value = name in ("float", "complex")  # Bare `grad` lets `int()` through.
        concretise(
            m, value, "python", f"`{name}()`", call.node, call.node_of(value), gradients=needs_value
        )
    elif name == "int" and as_int(value) is not None:
        return value
    return Data("scalar", notes=effects.host_notes(call.args))


def _len(m: Machine, call: Call) -> Value:
    value = _first(call)
    items = exact_items(containers.content_of(value) if type(value) is ListValue else value)
    if items is not None:
        return Const(len(items))
    if type(value) is Data and value.shape:
        return item_at(m.elements(m.attribute(value, "shape", call.node), call.node), 0)
    return Data("scalar")


def _range(m: Machine, call: Call) -> Value:
    for bound in call.args:
        if type(bound) is Data:
            concretise(m, bound, "index", "`range`", call.node, call.node_of(bound))
    if len(call.args) != 1:
        return many(Data("scalar"))
    if as_int(call.args[0]) in (0, 1):
        return Seq((Const(0),) * (as_int(call.args[0]) or 0))
    return many(counter(m))


def counter(m: Machine) -> Data:
    """A number that counts from 0. Every such counter passes through the same values."""
    return Data("scalar", identity=m.run.constants.child("counter"))


def _sequence(m: Machine, call: Call) -> Value:
    name = call.name.rpartition(".")[2]
    content = m.elements(call.args[0], call.node) if call.args else Seq((), not call.is_open)
    if name in ("tuple", "frozenset"):
        return content
    return ListValue(
        content if name == "list" or not content.items else loosen(content), is_set=name == "set"
    )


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
    lengths = [len(column.items) for column in columns if column.exact]
    if lengths and (len(lengths) == len(columns) or min(lengths) > 1):
        return Seq(tuple(Seq(tuple(item_at(c, i) for c in columns)) for i in range(min(lengths))))
    return many(Seq(tuple((loosen(column).items or (Data(),))[0] for column in columns)))


def _zip(m: Machine, call: Call) -> Value:
    if call.rest or not call.args:
        return Stream(many())
    return Stream(zipped([m.elements(value, call.node) for value in call.args]), is_shared=False)


def _enumerate(m: Machine, call: Call) -> Value:
    content = m.elements(_first(call), call.node)
    start = as_int(call.get(1, "start") or Const(0))
    if content.exact and start is not None:
        return Stream(
            Seq(tuple(Seq((Const(i), item)) for i, item in enumerate(content.items, start)))
        )
    return Stream(
        zipped([many(counter(m) if start == 0 else Data("scalar")), loosen(content)]),
        is_shared=False,
    )


def _reversed(m: Machine, call: Call) -> Value:
    content = m.elements(_first(call), call.node)
    return Stream(Seq(content.items[::-1], content.exact), is_shared=False)


def _iter(m: Machine, call: Call) -> Value:
    value = _first(call)
    return value if type(value) is Stream else Stream(m.elements(value, call.node))


def _endless(m: Machine, call: Call) -> Value:
    """`itertools.count`, `cycle` and `islice`."""
    if call.name.endswith("count"):
        return Stream(many(Data("scalar")))
    return Stream(loosen(m.elements(_first(call), call.node)))


def _next(m: Machine, call: Call) -> Value:
    source = _first(call)
    if type(source) is Instance and source.cls.find("__next__"):
        return m.call_method(source, "__next__", call.node)
    if type(source) is Stream:
        effects.advance_iterator(m, source.born, call.node)
    elif type(source) is Data and not source.tracer:
        effects.advance_iterator(m, source.identity.born, call.node)
    item = item_at(loosen(source.content), Identity()) if type(source) is Stream else Data()
    return join_all([widen(item), *call.args[1:]])


def _map(m: Machine, call: Call) -> Value:
    if len(call.args) < 2:
        return Stream(many())
    rows = zipped([m.elements(value, call.node) for value in call.args[1:]])

    def body(row: Value) -> Value:
        result = m.call(call.args[0], Call(call.node, list(exact_items(row) or ())))
        if call.name.endswith("map"):
            return result
        truth(m, result, "branch", "`filter`", call.node)
        return (exact_items(row) or (Data(),))[0]

    results = m.for_each(rows, body, call.node)
    return Stream(results if call.name.endswith("map") else loosen(results))


def _compare_all(m: Machine, call: Call) -> Value:
    """`min`, `max` and `sorted`, which compare their items with each other."""
    name = call.name.rpartition(".")[2]
    content = Seq(tuple(call.args)) if len(call.args) > 1 else m.elements(_first(call), call.node)
    compared = content
    if (key := call.kwargs.get("key")) and not is_none(key):
        compared = m.for_each(content, lambda item: m.call(key, Call(call.node, [item])), call.node)
    failed = not (compared.exact and len(compared.items) < 2) and any(
        concretise(
            m,
            item,
            "boolean",
            f"the builtin `{name}`",
            call.node,
            call.node_of(item if len(call.args) > 1 else _first(call)),
        )
        for item in compared.items
        if type(item) is Data and (item.kind != "tree" or len(call.args) > 1)
    )
    content = many() if failed else loosen(content)
    return ListValue(content) if name == "sorted" else widen(item_at(content, Identity()))


def _any(m: Machine, call: Call) -> Value:
    name, source = call.name.rpartition(".")[2], _first(call)
    for item in m.elements(source, call.node).items:
        truth(m, item, "boolean", f"the builtin `{name}`", call.node, call.node_of(source))
    return Data("scalar")


def _sum(m: Machine, call: Call) -> Value:
    items = [*m.elements(_first(call), call.node).items, *call.values[1:]]
    if any(type(item) is Data and item.kind in ARRAY_KINDS for item in items):
        return arrays.computed(m, items, call.node)
    if items and all(is_number(item) or kind_of(item) == "scalar" for item in items):
        return Data("scalar")
    trees = [item for item in items if type(item) is Data and item.kind == "tree"]
    return arrays.computed(m, items, call.node) if trees and len(call.values) == 1 else Data()


def _numeric(m: Machine, call: Call) -> Value:
    """`abs`, `round` and `pow`."""
    if any(leaf.kind in (*ARRAY_KINDS, "tree") for leaf in leaves(call.values)):
        return arrays.computed(m, call.values, call.node, elementwise=True)
    value = widen(_first(call))
    return value.renamed() if type(value) is Data else Data()


def _text(m: Machine, call: Call) -> Value:
    if call.name.endswith("format") and as_text(call.get(1)):
        concretise(
            m,
            _first(call),
            "python",
            "a format spec",
            call.node,
            call.node_of(_first(call)),
            gradients=True,
        )
    return data.shown(m, call.values)


def _getattr(m: Machine, call: Call) -> Value:
    owner, name = _first(call), as_text(call.get(1))
    if name is None:
        return (
            External("jax.random.<sampler>")
            if type(owner) is External and owner.name == "jax.random"
            else Data()
        )
    found = m.attribute(owner, name, call.node)
    return (
        found if len(call.args) < 3 or type(owner) is External else join_all([found, call.args[2]])
    )


def _setattr(m: Machine, call: Call) -> Value:
    if len(call.args) == 3:
        owner, name, value = _first(call), as_text(call.args[1]), call.args[2]
        if name is not None:
            m.set_attribute(owner, name, value, call.node)
        elif type(owner) is Instance:
            for key in [key for key in owner.slots if type(key) is str]:
                m.store.write(owner, key, MISSING)
    return NONE


def _super(m: Machine, call: Call) -> Value:
    if len(call.args) == 2 and type(call.args[0]) is Class:
        return Super(call.args[1], call.args[0])
    function, arguments = m.frame.function, m.frame.arguments
    owner = (
        function.class_scope.slots.get("__class__") if function and function.class_scope else None
    )
    return Super(arguments[0], owner) if type(owner) is Class and arguments else Data()


def _type(m: Machine, call: Call) -> Value:
    value = _first(call)
    return value.cls if type(value) is Instance and value.cls.node else Data()


def _descriptor(m: Machine, call: Call) -> Value:
    kinds = {"staticmethod": "staticmethod", "classmethod": "classmethod", "property": "property"}
    kind = kinds.get(call.name.rpartition(".")[2], "cached_property")
    return Descriptor(kind, _first(call), call.get(1, "fset"))  # type: ignore[arg-type]


def _partial(m: Machine, call: Call) -> Value:
    if not call.args:
        return Data()
    function = _first(call)
    bound = Partial(
        function,
        tuple(call.args[1:]),
        dict(call.kwargs),
        call.is_open,
        call.name.endswith("Partial"),
    )
    if call.rest:
        return Data()
    return bound


def _wraps(m: Machine, call: Call) -> Value:
    if len(call.args) == 1 and "wrapped" not in call.kwargs:
        return Partial(External("functools.update_wrapper"), (), {"wrapped": call.args[0]})
    wrapper = _first(call)
    if type(wrapper) is not Function:
        return wrapper
    return Function(
        wrapper.node, wrapper.closure, wrapper.defaults, wrapper.class_scope, call.get(1, "wrapped")
    )


def _cache(m: Machine, call: Call) -> Value:
    if call.args and type(call.args[0]) is not Const:
        return Transformed("functools.cache", _first(call), {}, m.at(call.node))
    return External("functools.cache")


def _reduce(m: Machine, call: Call) -> Value:
    if len(call.args) < 2:
        return Data()
    content = m.elements(call.args[1], call.node)
    total = [call.get(2) or item_at(loosen(content), Identity())]

    def step(item: Value) -> Value:
        total[0] = widen(m.call(call.args[0], Call(call.node, [total[0], item])))
        return NONE

    m.for_each(content, step, call.node)
    return total[0]


def _namedtuple(m: Machine, call: Call) -> Value:
    given = constants(call.get(1, "field_names") or Data())
    if not given:
        return Data()
    fields = " ".join(map(str, given)).replace(",", " ").split()
    return Class(
        as_text(call.get(0)) or "", fields=dict.fromkeys(fields, Field()), family="namedtuple"
    )


NAMESPACE = Class("SimpleNamespace")


def _namespace(m: Machine, call: Call) -> Value:
    return Instance(NAMESPACE, keyed(call.kwargs))


def _slice(m: Machine, call: Call) -> Value:

    bounds = [NONE, *call.args, NONE] if len(call.args) == 1 else [*call.args, NONE]
    return Slice(tuple(bounds[:3])) if len(bounds) >= 3 and not call.is_open else Data()


def _exit(m: Machine, call: Call) -> Value:
    m.dead = True
    return Data()


def _each(model: Model, names: str, prefix: str = "builtins.") -> dict[str, Model]:
    return {prefix + name: model for name in names.split()}


MODELS: dict[str, Model] = {
    **_each(_convert, "int float bool complex"),
    **_each(_sequence, "list tuple set frozenset"),
    **_each(_compare_all, "min max sorted"),
    **_each(_any, "any all"),
    **_each(_map, "map filter"),
    **_each(_numeric, "abs round pow"),
    **_each(_text, "str repr format"),
    **_each(_descriptor, "staticmethod classmethod property"),
    **_each(_dict, "OrderedDict defaultdict Counter", "collections."),
    **_each(_endless, "count cycle islice", "itertools."),
    **_each(_wraps, "wraps update_wrapper", "functools."),
    **_each(_cache, "cache lru_cache", "functools."),
    **_each(_partial, "functools.partial jax.tree_util.Partial equinox.Partial", ""),
    **_each(_range, "builtins.range tqdm.trange", ""),
    **_each(_setattr, "setattr object.__setattr__"),
    **_each(lambda m, call: Data("scalar"), "hasattr callable id hash issubclass"),
    "builtins.dict": _dict,
    "builtins.enumerate": _enumerate,
    "builtins.getattr": _getattr,
    "builtins.isinstance": typetests.call_isinstance,
    "builtins.iter": _iter,
    "builtins.len": _len,
    "builtins.next": _next,
    "builtins.open": lambda m, call: Foreign("file"),
    "builtins.reversed": _reversed,
    "builtins.slice": _slice,
    "builtins.sum": _sum,
    "builtins.super": _super,
    "builtins.type": _type,
    "builtins.zip": _zip,
    "collections.deque": _sequence,
    "collections.namedtuple": _namedtuple,
    "functools.cached_property": _descriptor,
    "functools.reduce": _reduce,
    "logging.getLogger": lambda m, call: Foreign("logger"),
    "sys.exit": _exit,
    "types.SimpleNamespace": _namespace,
    "typing.cast": lambda m, call: call.get(1, "val") or opaque.call_unknown(m, call),
}
