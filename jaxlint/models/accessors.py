"""The standard library's functions that read an object's attributes or items."""

from functools import reduce

from jaxlint.domain.machine import Machine, Model
from jaxlint.domain.objects import UNSEEN, Call, DictValue, Instance, Partial
from jaxlint.domain.trees import exact_items, item_at
from jaxlint.domain.values import (
    Const,
    Data,
    Entries,
    External,
    Seq,
    Value,
    as_int,
    as_text,
    bare,
    keyed,
    kind_of,
)
from jaxlint.models import containers
from jaxlint.models.tables import each


def as_dict(record: Value) -> Value:
    """`asdict` takes inner records apart too, so only what is certainly none is kept."""
    if type(record) is not Instance or record.cls.has_unknown_base or UNSEEN in record.slots:
        return Data()
    fields = (name for name, field in record.cls.fields.items() if not field.is_init_only)
    held = {name: record.slots.get(name) for name in fields}
    known: dict[str, Value] = {
        name: v if v and type(v) in (Const, Data) else Data() for name, v in held.items()
    }
    if record.cls.family != "namedtuple":  # `asdict` copies each array.
        known = {name: v if kind_of(v) == "key" else bare(v) for name, v in known.items()}
    return DictValue(Entries(keyed(known))) if known else Data()


def _take_apart(m: Machine, call: Call) -> Value:
    table = Data() if call.kwargs else as_dict(call.first)
    if type(table) is DictValue and call.name.endswith("astuple"):
        return containers.view(table, "values")
    return table


def _getter(m: Machine, call: Call) -> Value:
    """`attrgetter`, `itemgetter` and `methodcaller`, when made and when called."""
    made = call.kwargs.get("made with")  # No program can write this keyword.
    if made is None:
        is_plain = call.args and not call.is_open and not call.kwargs
        options: dict[str, Value] = {"made with": Seq(tuple(call.args))}
        return Partial(External(call.name), (), options) if is_plain else Data()
    first, *others = exact_items(made) or (Data(),)
    if call.name.endswith("methodcaller"):
        name = as_text(first)
        return m.call_method(call.first, name, call.node, *others) if name else Data()
    parts = tuple(_part(m, call, wanted) for wanted in (first, *others))
    return Seq(parts) if others else parts[0]


def _part(m: Machine, call: Call, wanted: Value) -> Value:
    owner = call.first
    if call.name.endswith("attrgetter"):
        path = (as_text(wanted) or "").split(".")
        is_known = all(name.isidentifier() for name in path)
        return (
            reduce(lambda v, n: m.attribute(v, n, call.node), path, owner) if is_known else Data()
        )
    if type(owner) is DictValue:
        return containers.lookup(m, owner, wanted, call.node) or Data()
    return item_at(Seq(exact_items(owner) or ()), as_int(wanted))


MODELS: dict[str, Model] = {
    **each(_getter, "attrgetter itemgetter methodcaller", "operator."),
    **each(_take_apart, "asdict astuple", "dataclasses."),
}
