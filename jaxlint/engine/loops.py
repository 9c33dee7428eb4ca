"""Python loops and comprehensions: two passes show what one pass leaves for the next."""

from collections.abc import Callable

from jaxlint.domain.context import Exits, Repeat
from jaxlint.domain.join import join, loosen, same
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, DictValue, Instance, ListValue
from jaxlint.domain.store import MISSING, Changes
from jaxlint.domain.trees import exact_items, item_at, variant
from jaxlint.domain.values import (
    ARRAY_KINDS,
    Const,
    Data,
    Identity,
    Seq,
    Stream,
    Value,
    is_number,
    many,
    present,
)
from jaxlint.engine import budgets, paths
from jaxlint.models import containers, effects
from jaxlint.models.tracers import result_tracer, use_buffers
from jaxlint.source import Node


def elements(m: Machine, value: Value, node: Node) -> Seq:
    value = present(value)
    if type(value) is Seq:
        return value
    if type(value) is ListValue:
        effects.capture(m, value, "content", value.content, node)
        return containers.content_of(value)
    if type(value) is Stream:
        effects.advance_iterator(m, value.born, node)
        # Each reader of an iterator gets items that no other reader got.
        return (
            Seq(tuple(variant(i, Identity()) for i in value.content.items), False)
            if not value.content.exact and value.is_shared
            else value.content
        )
    if type(value) is DictValue:
        return containers.view(value, "keys")
    if type(value) is Data:
        return many(_row(m, value, node))
    if type(value) is Instance and value.cls.find("__iter__"):
        iterator = m.call(m.attribute(value, "__iter__", node), Call(node, []))
        if type(iterator) is Instance and iterator.cls.find("__next__"):
            return many(m.call(m.attribute(iterator, "__next__", node), Call(node, [])))
        return many() if type(iterator) is Instance else elements(m, iterator, node)
    if type(value) is Instance and value.cls.family == "namedtuple":
        return Seq(
            exact_items(value) or tuple(m.attribute(value, name, node) for name in value.cls.fields)
        )
    return many()


def _row(m: Machine, value: Data, node: Node) -> Data:
    use_buffers(m, [value], node)
    shape = value.shape[1:] if value.shape else None
    if value.kind in ARRAY_KINDS:
        notes = (
            value.notes._replace(layout=None, fresh=(), update="")
            if any(value.notes)
            else value.notes
        )
        return Data(value.kind, result_tracer(m, [value]), shape, notes, value.identity)
    if value.kind == "numpy":
        return Data("numpy", None, shape)
    # The keys of a dict are static, so the items of a pytree may be.
    return Data("unknown", value.tracer, identity=value.identity if value.kind == "tree" else None)


def run_loop(
    m: Machine, items: Seq, one_pass: Callable[[Value], None], node: Node, *, endless: bool = False
) -> None:
    """Run `one_pass` for each item. It may leave through the frame's `loop` exits."""
    frame, guards = m.frame, m.guards
    paths.open_exits(m)
    is_sweep = items.exact and all(type(item) in (Const, Seq) for item in items.items)
    nesting = sum(repeat.kind in ("loop", "sweep") for repeat in m.repeats)
    if len(items.items) > (budgets.UNROLLED_ITEMS if nesting < budgets.UNROLLED_DEPTH else 1):
        items = loosen(items)
    outer_loop, outer_repeats = frame.loop, m.repeats
    m.repeats += (Repeat("sweep" if is_sweep else "loop", "loop", m.at(node)),)
    breaks = Exits(m.store.mark())
    for index in range(len(items.items) if items.exact else 2):
        mark = m.store.mark()
        frame.loop = breaks, Exits(m.store.mark())
        m.second_passes += index > 0 and not items.exact
        one_pass(item_at(items, index))
        m.second_passes -= index > 0 and not items.exact
        paths.gather(m, frame.loop[1])
        m.guards = guards
        before = {} if items.exact else m.store.originals(mark)
        m.store.release(mark)
        if m.dead or not (items.exact or (_settle(m, before) and not m.second_passes)):
            break
    frame.loop, m.repeats = outer_loop, outer_repeats
    if endless:
        m.dead = True
    elif m.dead and not items.exact and breaks.mark:
        paths.restart(m, breaks.mark)  # Every pass leaves, but there may be no pass at all.
    paths.gather(m, breaks)


def _settle(m: Machine, before: Changes) -> bool:
    """Widen what a pass changed. Returns whether another pass may show something new."""
    is_new = False
    for (cell, key), old in before.items():
        new = cell.slots.get(key, MISSING)
        if cell is m.ledger:
            is_new = True
        elif isinstance(old, Value) and isinstance(new, Value) and not same(old, new):
            widened = _widened(old, new)
            if widened is not new:
                m.store.write(cell, key, widened)
            is_new |= not (
                type(old) is Data
                and type(new) is Data
                and old.kind == new.kind
                and bool(old.tracer) == bool(new.tracer)
            )
    return is_new


def _widened(old: Value, new: Value) -> Value:
    if is_number(new) and type(getattr(new, "value", None)) is not bool:
        return Data("scalar")
    if type(old) is Seq and type(new) is Seq and len(old.items) != len(new.items):
        return loosen(new)
    if type(old) is Data and type(new) is Data and old.shape != new.shape:
        return Data(new.kind, new.tracer, None, new.notes, new.identity)
    if (
        type(old) is ListValue
        and type(new) is ListValue
        and len(old.content.items) != len(new.content.items)
    ):
        return join(old, new)
    return new


def for_each(m: Machine, items: Seq, body: Callable[[Value], Value], node: Node) -> Seq:
    results: list[Value] = []

    def one_pass(item: Value) -> None:
        result = body(item)
        if not m.dead:
            results.append(result)

    run_loop(m, items, one_pass, node)
    is_complete = (
        items.exact
        and len(results) == len(items.items)
        and not (len(items.items) == 2 and _was_loosened(m, items))
    )
    return Seq(tuple(results)) if is_complete else loosen(Seq(tuple(results)))


def _was_loosened(m: Machine, items: Seq) -> bool:
    return sum(repeat.kind in ("loop", "sweep") for repeat in m.repeats) >= budgets.UNROLLED_DEPTH
