"""Python loops and comprehensions: two passes show what one pass leaves for the next."""

from collections.abc import Callable

from jaxlint.domain.context import Exits, Repeat
from jaxlint.domain.hazards import UnrolledLoop
from jaxlint.domain.join import as_rebound, loosen, same, widen
from jaxlint.domain.key_arrays import count_of
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import CONTENT, Class, DictValue, Instance, ListValue
from jaxlint.domain.store import MISSING, Changes
from jaxlint.domain.trees import exact_items, item_at
from jaxlint.domain.values import (
    ARRAY_KINDS,
    CARRIED,
    Const,
    Data,
    Foreign,
    Identity,
    Method,
    Seq,
    Stream,
    Value,
    as_int,
    as_text,
    is_number,
    many,
    present,
)
from jaxlint.engine import annotations, budgets, paths
from jaxlint.models import captures, containers, effects, opaque
from jaxlint.models.tracers import result_tracer, use_buffers
from jaxlint.source import Node

LONG_UNROLLING = 50


def elements(m: Machine, value: Value, node: Node) -> Seq:
    value = present(value)
    if type(value) is Seq:
        return value
    if type(value) is ListValue:
        captures.capture(m, value, CONTENT, value.content, node)
        return containers.content_of(value)
    if type(value) is Stream:
        effects.advance_iterator(m, value.born, node)
        is_resumed = bool(m.repeats) and value.born < m.repeats[-1].born  # Each pass reads on.
        if (value.is_shared or is_resumed) and not value.content.exact:
            return many(item_at(value.content, Identity()))  # Items that no other reader gets.
        return loosen(value.content) if value.content.known else value.content  # Some may be gone.
    if type(value) is DictValue:
        return containers.view(value, "keys")
    if type(value) is Data:
        row = annotations.item_of(m, value, _row(m, value, node), None)
        rows, count = many(row), count_of(value.identity)
        return rows if count is None else Seq(tuple(item_at(rows, i) for i in range(count)))
    if type(value) is Foreign and value.maker.startswith("optax."):
        return Seq((Method(value, "init"), Method(value, "update")))  # It is a named tuple.
    return _of_instance(m, value, node) if type(value) is Instance else many()


def _of_instance(m: Machine, value: Instance, node: Node) -> Seq:
    if value.cls.find("__iter__"):
        iterator = m.call_method(value, "__iter__", node)
        if type(iterator) is Instance and iterator.cls.find("__next__"):
            return many(m.call_method(iterator, "__next__", node))
        return many() if type(iterator) is Instance else elements(m, iterator, node)
    if value.cls.family == "namedtuple":
        return Seq(tuple(m.attribute(value, name, node) for name in value.cls.fields))
    return many()


def _row(m: Machine, value: Data, node: Node) -> Data:
    use_buffers(m, [value], node)
    shape = value.shape[1:] if value.shape else None
    if value.kind in ARRAY_KINDS:
        notes = value.notes.of_a_part()
        return Data(value.kind, result_tracer(m, [value]), shape, notes, value.identity)
    if value.kind == "numpy":
        return Data("numpy", None, shape)
    # The keys of a dict are static, so the items of a pytree may be.
    return Data("unknown", value.tracer, identity=value.identity if value.kind == "tree" else None)


def _as_run(m: Machine, items: Seq) -> Seq:
    """The items themselves if the loop is short enough to unroll, else a typical one."""
    nesting = sum(repeat.kind in ("loop", "sweep") for repeat in m.repeats)
    limit = budgets.UNROLLED_ITEMS if nesting < budgets.UNROLLED_DEPTH else 1
    if len(items.items) <= limit:
        return items
    for item in items.items if type(items.items[0]) is Class else ():
        opaque.forget(m, item)  # The loop may register each.
    return loosen(items)


def _passes(items: Seq) -> int | None:
    if items.span is None:
        return len(items.items) if items.exact else items.length
    start, stop = map(as_int, items.span)
    return None if start is None or stop is None else stop - start


def run_loop(
    m: Machine, items: Seq, one_pass: Callable[[Value], None], node: Node, *, endless: bool = False
) -> None:
    """Run `one_pass` for each item. It may leave through the frame's `loop` exits."""
    frame, guards = m.frame, m.guards
    outer = frame.loop, m.repeats, m.in_second_pass
    is_sweep = items.exact and all(type(item) in (Const, Seq) for item in items.items)
    repeat = Repeat("sweep" if is_sweep else "loop", "loop", m.at(node), passes=_passes(items))
    repeat.stop = items.span and items.span[1]
    if m.staging and (repeat.passes or 0) >= LONG_UNROLLING:
        m.emit(UnrolledLoop(repeat.place, m.staging, repeat.passes or 0))
    items = _as_run(m, items)
    m.repeats += (repeat,)
    paths.open_exits(m)
    start = m.store.mark()
    breaks = Exits(start)
    for index in range(len(items.items) if items.exact else 3):
        mark, traced = m.store.mark(), m.transformed_calls
        frame.loop = breaks, Exits(m.store.mark())
        repeat.item, repeat.lap = item_at(items, index), None if items.exact else index
        one_pass(repeat.item)
        paths.gather(m, frame.loop[1])
        m.guards = guards
        before = {} if items.exact else m.store.originals(mark)
        m.store.release(mark)
        # Loops inside a second pass get one pass, or nested loops would cost 2 ** depth.
        # A stale capture that a counter put off to the second pass shows in the third.
        is_put_off = index == 1 and any(captures.is_staleness(key) for _, key in before)
        may_go_on = not m.in_second_pass or (is_put_off and not outer[2])
        compiles = m.transformed_calls > traced
        if m.dead or not (items.exact or (_settle(m, before, compiles=compiles) and may_go_on)):
            break
        m.in_second_pass |= not items.exact
    frame.loop, m.repeats, m.in_second_pass = outer
    if m.dead and not items.exact:
        m.store.undo(start)  # Every pass leaves, but there may be no pass at all.
        m.dead = False
    m.dead |= endless
    paths.gather(m, breaks)


def _is_watchful(m: Machine, *, compiles: bool) -> bool:
    """In a large file, eager code gets a second pass only for what the ledger shows."""
    if m.traces or m.run.steps < m.run.free_steps:
        return True
    return m.closed and (compiles or m.run.steps < budgets.THOROUGH_STEPS)


def _settle(m: Machine, before: Changes, *, compiles: bool) -> bool:
    """Widen what a pass changed. Returns whether another pass may show something new."""
    is_new, is_watchful = False, _is_watchful(m, compiles=compiles)
    for (cell, key), old in before.items():
        new = cell.slots.get(key, MISSING)
        if cell is m.ledger:
            is_new |= isinstance(new, tuple)  # A spent key, a donation or a stale capture.
        elif isinstance(old, Value) and isinstance(new, Value) and not same(old, new):
            if (widened := _widened(old, new)) is not new:
                if type(new) is Const and type(widened) is Data:
                    widened.identity.step = CARRIED, key
                m.store.write(cell, key, widened)
            is_new |= is_watchful and _outline(old) != _outline(new)
    return is_new


def _outline(value: Value) -> object:
    return (value.kind, bool(value.tracer)) if type(value) is Data else value


def _widened(old: Value, new: Value) -> Value:
    if is_number(new):
        return as_rebound(new)
    first, second = as_text(old), as_text(new)
    if first is not None and second is not None and first in second:
        return widen(new)  # It grows on each pass.
    if type(old) is Data and type(new) is Data and old.shape != new.shape:
        return Data(new.kind, new.tracer, None, new.notes, new.identity)
    before, after = exact_items(old), exact_items(new)
    if after is None or (before is not None and len(before) == len(after)):
        return new
    if type(new) is Seq and type(old) is Seq:
        return loosen(new)
    return ListValue(loosen(new.content)) if type(new) is ListValue else new


def for_each(m: Machine, items: Seq, body: Callable[[Value], Value], node: Node) -> Seq:
    results: list[Value] = []

    def one_pass(item: Value) -> None:
        result = body(item)
        if not m.dead:
            results.append(result)

    run_loop(m, items, one_pass, node)
    is_complete = _as_run(m, items).exact and len(results) == len(items.items)
    return Seq(tuple(results)) if is_complete else loosen(Seq(tuple(results)))
