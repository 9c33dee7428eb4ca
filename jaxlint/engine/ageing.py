"""Date an imported value to before every trace, whenever it happened to be evaluated."""

from jaxlint.domain.objects import (
    Bound,
    Class,
    Descriptor,
    Function,
    Instance,
    Partial,
    Scope,
    Transformed,
)
from jaxlint.domain.store import Cell
from jaxlint.domain.values import (
    Const,
    Data,
    Entries,
    External,
    Foreign,
    Maybe,
    Method,
    OneOf,
    Seq,
    Stream,
    Value,
)


def make_ancient(root: Value) -> None:
    pending: list[object] = [root]
    seen: set[int] = set()
    while pending:
        value = pending.pop()
        if value is None or type(value) is Const or type(value) is External:
            continue
        is_done = id(value) in seen or (isinstance(value, Cell) and not value.born)
        if is_done or not isinstance(value, Value):
            continue
        seen.add(id(value))
        if isinstance(
            value, (Cell, Stream, Foreign, Function, Bound, Method, Partial, Transformed)
        ):
            value.born = 0
        if isinstance(value, (Data, Instance)):
            _age_identity(value)
        pending += _parts(value)


def _age_identity(value: Data | Instance) -> None:
    pending = [value.identity]
    while pending:
        identity = pending.pop()
        if identity.born:
            identity.born = 0
            pending += [*(identity.children or {}).values(), *filter(None, [identity.parent])]
    if isinstance(value, Data) and value.notes.seed:
        value.notes = value.notes._replace(seed=None)


def _parts(value: Value) -> list[object]:
    match value:
        case Scope():
            return [value.parent, *value.slots.values()]
        case Cell():
            return list(value.slots.values())
        case Seq():
            return [*value.items, *(item for part in value.known or () for item in part)]
        case Entries():
            return [value.rest, *value.known.values()]
        case Function():
            return [value.closure, value.wrapped, *value.defaults.values()]
        case Class():
            return [value.state, *(field.default for field in value.fields.values())]
        case Partial():
            return [value.function, *value.args, *value.kwargs.values()]
        case Bound():
            return [value.function, value.receiver]
        case Transformed() | Descriptor():
            return [value.function]
        case Foreign():
            return list(value.options.values())
        case OneOf():
            return list(value.options)
        case Stream():
            return [value.content]
        case Maybe():
            return [value.value]
        case Method():
            return [value.receiver]
    return []
