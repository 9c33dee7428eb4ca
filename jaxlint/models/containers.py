"""Lists, sets, dicts and tuples."""

import ast
from collections.abc import Hashable

from jaxlint.domain.join import join, join_all, loosen, widen
from jaxlint.domain.keys import Spend
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import CONTENT, Call, DictValue, ListValue
from jaxlint.domain.store import Cell
from jaxlint.domain.trees import item_at, variant
from jaxlint.domain.values import (
    NONE,
    Const,
    Data,
    Entries,
    Identity,
    Known,
    Maybe,
    Same,
    Seq,
    Value,
    as_int,
    keyed,
    kind_of,
    many,
    present,
    term,
)
from jaxlint.models import captures, fields, writes
from jaxlint.models.tracers import concretise, strongest
from jaxlint.source import Node

MAX_ITEMS = 32  # Longer sequences keep one typical item, larger dicts one typical value.
MAX_KNOWN = 4  # At each end of a sequence of unknown length.
Items = tuple[Value, ...]


def bounded(items: tuple[Value, ...]) -> Seq:
    return Seq(items) if len(items) <= MAX_ITEMS else loosen(Seq(items))


def concatenate(a: Seq, b: Seq) -> Seq:
    if a.exact and b.exact:
        return bounded(a.items + b.items)
    left, right = _known_of(a), _known_of(b)
    first = left.first + right.first if a.exact else left.first
    last = left.last + right.last if b.exact else right.last
    return partly_known(loosen(Seq(a.items + b.items)), first, last, left.anywhere + right.anywhere)


def _known_of(content: Seq) -> Known:
    items = content.items
    return Known(items, items, items) if content.exact else content.known or Known()


def partly_known(content: Seq, first: Items, last: Items, anywhere: Items) -> Seq:
    """`content` is not exact, and is given a few of these."""
    if not anywhere:
        return content
    known = Known(first[:MAX_KNOWN], last[-MAX_KNOWN:], anywhere[-2 * MAX_KNOWN :])
    return Seq(content.items, False, known=known)


def content_of(sequence: ListValue) -> Seq:
    content = sequence.content
    # A list that an imported module owns is often filled by code that is not seen.
    return Seq((), exact=False) if not sequence.born and not content.items else content


def change_list(
    m: Machine,
    target: ListValue,
    content: Seq,
    added: list[Value],
    node: Node,
    *,
    grows: bool = False,
) -> None:
    writes.outer_write(m, target, CONTENT, added, node, accumulates=grows and not target.is_set)
    if m.is_watching:
        captures.rebind(m, target, CONTENT, content, node)
    m.store.write(target, CONTENT, content)


def list_method(m: Machine, target: ListValue, name: str, call: Call) -> Value:
    content, first = content_of(target), call.get(0)
    if name in ("append", "extend", "insert") and not target.is_set:
        fields.check_container(m, target, call.receiver_node, call.node)
    if name in ("append", "add", "appendleft", "insert") and call.args:
        grown = concatenate(content, Seq((call.args[-1],)))
        position = {"appendleft": 0, "insert": as_int(first)}.get(name)
        if grown.exact and position is not None:
            grown = Seq((*content.items[:position], call.args[-1], *content.items[position:]))
        elif position == 0:
            grown = concatenate(Seq((call.args[-1],)), content)
        elif name == "insert":
            grown = partly_known(reordered(grown), (), (), (call.args[-1],))
        elif name != "append":
            grown = reordered(grown)
        change_list(m, target, grown, call.args[-1:], call.node, grows=True)
    elif name in ("extend", "update") and first:
        added = m.elements(first, call.node)
        change_list(m, target, concatenate(content, added), [added], call.node, grows=True)
    elif name in ("pop", "popleft"):
        return _pop(m, target, 0 if name == "popleft" else as_int(first) if first else -1, call)
    elif name == "copy":
        return ListValue(content, is_set=target.is_set)
    elif name in ("sort", "reverse", "remove", "discard", "clear", "rotate"):
        if name == "remove":
            writes.take_back(m, target)
        change_list(m, target, Seq(()) if name == "clear" else reordered(content), [], call.node)
    else:
        return Data()
    return NONE


def reordered(content: Seq) -> Seq:
    """Like items, though no position need hold the one that it did."""
    return Seq(tuple(variant(item, Identity()) for item in loosen(content).items), exact=False)


def _pop(m: Machine, target: ListValue, index: int | None, call: Call) -> Value:
    content = target.content
    if content.exact and index is not None and -len(content.items) <= index < len(content.items):
        items = list(content.items)
        popped, rest = items.pop(index), Seq(tuple(items))
    elif index == -1 and content.known and content.known.last:
        popped, rest = content.known.last[-1], reordered(content)
    else:
        popped, rest = item_at(loosen(content), Identity()), reordered(content)
    # Taking an item that the trace did not put there uses up an outer queue once, while tracing.
    is_own = writes.take_back(m, target) or strongest([popped])
    change_list(m, target, rest, [], call.node, grows=not is_own)
    return popped


def dict_key(
    m: Machine, key: Value, node: Node, subject: Node | None = None
) -> tuple[bool, Hashable]:
    """Whether the key is known, and what it is."""
    if type(key) is Const:
        return True, key.value
    if type(key) is Seq and key.exact and all(type(item) is Const for item in key.items):
        return True, tuple(map(term, key.items))
    if type(key) is Data:
        concretise(m, key, "index", "a dict key", node, subject, gradients=True)
    return False, term(key)


def lookup(
    m: Machine, table: DictValue, key: Value, node: Node, subject: Node | None = None
) -> Value | None:
    """The value under the key; None if it is certainly absent."""
    content = table.content
    is_known, name = dict_key(m, key, node, subject)
    if is_known and name in content.known:
        captures.capture(m, table, name, content.known[name], node)
        return content.known[name]
    if is_known and content.rest is None and table.born:
        return None
    candidates = [*(() if is_known else content.known.values()), *filter(None, [content.rest])]
    return variant(widen(join_all(candidates)), name)


def with_entry(content: Entries, is_known: bool, key: Hashable, value: Value) -> Entries:
    if is_known and (key in content.known or len(content.known) < MAX_ITEMS):
        return Entries({**content.known, key: value}, content.rest)
    known = content.known
    if not is_known:  # It may have replaced any of them.
        known = {name: join(item, value) for name, item in known.items()}
    return Entries(known, join(content.rest, value) if content.rest else value)


def store(
    m: Machine, table: DictValue, key: Value, value: Value, node: Node, *, accumulates: bool = False
) -> None:
    is_known, name = dict_key(m, key, node)
    writes.outer_write(m, table, CONTENT, [value], node, accumulates=accumulates)
    if m.is_watching and is_known:
        captures.rebind(m, table, name, value, node)
    m.store.write(table, CONTENT, with_entry(table.content, is_known, name, value))


def merged(m: Machine, content: Entries, other: Value, node: Node) -> Entries:
    """`content` updated from a mapping or from pairs."""
    other = present(other)
    if type(other) is DictValue:
        known = (
            content.known
            if other.content.rest is None
            else {k: widen(v) for k, v in content.known.items()}
        )
        rests = [rest for rest in (content.rest, other.content.rest) if rest]
        return Entries({**known, **other.content.known}, join_all(rests) if rests else None)
    if type(other) is Data:
        rest = Data("tree" if other.kind == "tree" else "unknown", other.tracer)
        content = with_entry(content, False, None, rest)
        return Entries(content.known | _keys_read_from(m, other), content.rest)
    pairs = m.elements(other, node)
    for pair in pairs.items or ([] if pairs.exact else [Data()]):
        key, value = (
            pair.items
            if type(pair) is Seq and pair.exact and len(pair.items) == 2
            else (Data(), Data())
        )
        content = with_entry(content, pairs.exact and type(key) is Const, term(key), value)
    return content


def _keys_read_from(m: Machine, table: Data) -> dict[Hashable, Value]:
    """The items of a partly known dict that have been spent as keys, which its copy holds too."""
    if (table.identity, "changed") in m.ledger.slots:
        return {}
    return {
        name: spent.key
        for name, item in (table.identity.children or {}).items()
        if type(name) is str and (item, "value") not in m.ledger.slots
        if type(spent := m.ledger.slots.get(item)) is Spend
    }


def view(table: DictValue, name: str) -> Seq:
    content = table.content
    pairs: list[tuple[Value, Value]] = [(Const(key), value) for key, value in content.known.items()]
    exact = content.rest is None and bool(table.born or pairs)
    if content.rest:
        pairs.append((Data(), content.rest))
    items = Seq(
        tuple(k if name == "keys" else v if name == "values" else Seq((k, v)) for k, v in pairs)
    )
    return items if exact else loosen(items)


def dict_method(m: Machine, table: DictValue, name: str, call: Call) -> Value:
    first, default = call.get(0), call.get(1, "default") or NONE
    if name in ("keys", "values", "items"):
        return view(table, name)
    if name == "copy":
        return DictValue(table.content)
    if name in ("get", "pop", "setdefault") and first:
        found = lookup(m, table, first, call.node, call.node_of(first))
        is_certain = (
            type(first) is Const
            and first.value in table.content.known
            and table.content.rest is None
        )
        if name == "setdefault" and not is_certain:
            store(m, table, first, default, call.node)
            if isinstance(default, Cell) and isinstance(
                call.node_of(default), (ast.List, ast.Dict)
            ):
                default.born = min(default.born, table.born)  # It lives as long as its table.
            return found if found and type(default) is Const else default
        if name == "pop" and found is not None:
            known = {k: v for k, v in table.content.known.items() if k != term(first)}
            # With a key that is not known, any entry may be gone.
            left = Entries(known, table.content.rest)
            m.store.write(table, CONTENT, left if type(first) is Const else Entries({}, Data()))
        if found is None:
            return default
        return (
            found
            if is_certain or (len(call.args) == 1 and name == "pop")
            else _or_default(found, default)
        )
    if name == "update":
        content = merged(m, table.content, first, call.node) if first else table.content
        content = merged(
            m,
            content,
            DictValue(Entries(keyed(call.kwargs), Data() if call.is_open else None)),
            call.node,
        )
        writes.outer_write(m, table, CONTENT, call.values, call.node)
        for key, value in content.known.items() if m.is_watching else ():
            if value is not table.content.known.get(key):
                captures.rebind(m, table, key, value, call.node)
        m.store.write(table, CONTENT, content)
        return NONE
    if name in ("clear", "popitem"):
        m.store.write(table, CONTENT, Entries({}, None if name == "clear" else Data()))
    return Data()


def _or_default(found: Value, default: Value) -> Value:
    return Maybe(present(found)) if default is NONE else join(found, default)


def repeated(content: Seq, count: Value) -> Seq:
    times = as_int(count)
    if content.exact and times is not None and times * len(content.items) <= MAX_ITEMS:
        return Seq(content.items * times)
    is_one_key = content.exact and len(content.items) == 1 and kind_of(content.items[0]) == "key"
    return many(Same(content.items[0])) if is_one_key else loosen(content)
