"""What a compiled function read from outside while it was traced, and later changes to that."""

import ast
from collections.abc import Hashable
from typing import NamedTuple

from jaxlint.domain.context import Place
from jaxlint.domain.events import (
    StaleCapture,
)
from jaxlint.domain.join import same
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Instance
from jaxlint.domain.store import MISSING, Cell
from jaxlint.domain.trees import structure_difference
from jaxlint.domain.values import NONE, Data, Entries, Foreign, Seq, Value, is_none
from jaxlint.models import rebuilding
from jaxlint.source import Node
from jaxlint.syntax import scopes
from jaxlint.syntax.outlines import changes_outline, reads_outline


class Capture(NamedTuple):
    """A compiled function read this value from outside and will not read it again."""

    compiled: Hashable
    value: Value
    reads: tuple[Place, ...]


def capture(m: Machine, cell: Cell, key: Hashable, value: Value, node: Node) -> None:
    if m.captures is not None and m.traces and cell.born < m.traces[0].born:
        m.captures.append((cell, key, value, m.at(node)))
        if type(value) is Data and value.kind == "numpy":
            capture_array(m, value, node)


def capture_array(m: Machine, array: Data, node: Node) -> None:
    """A NumPy array that a compiled function reads is copied into it."""
    if m.captures is not None and m.traces and array.identity.born < m.traces[0].born:
        m.captures.append((m.ledger, array.identity, array, m.at(node)))


def keep_to_field(m: Machine, owner: Value, name: str) -> None:
    """Of `self.state.apply_fn`, only a field is captured that each new state shares."""
    if name in ("apply_fn", "tx") and m.captures and m.captures[-1][2] is owner:
        m.captures.pop()


def rebind_array(m: Machine, array: Data, node: Node) -> None:
    if m.is_watching:
        rebind(m, m.ledger, array.identity, Data(), node)


def watch(m: Machine, compiled: Hashable) -> None:
    slots: dict[tuple[Cell, Hashable], tuple[Value, list[Place]]] = {}
    for cell, key, value, read in m.captures or ():
        slots.setdefault((cell, key), (value, []))[1].append(read)
        if (weights := _weights_of(value)) and _runs_as_it_is(read):
            slots.setdefault((m.ledger, weights), (value, []))[1].append(read)
    for (cell, key), (value, reads) in slots.items():
        watchers = m.ledger.slots.get(("watch", cell, key), ())
        if not any(watcher.compiled == compiled for watcher in watchers):
            m.note(("watch", cell, key), (*watchers[-3:], Capture(compiled, value, tuple(reads))))
            m.is_watching = True


def _weights_of(model: Value) -> Hashable:
    """The same for an NNX model and for the copy that an NNX transform makes of it."""
    if type(model) is Instance:
        return ("weights", model.identity) if model.cls.family == "nnx" else None
    is_layer = type(model) is Foreign and model.maker.startswith("flax.nnx.")
    return ("weights", model) if is_layer else None


def _runs_as_it_is(model: Place) -> bool:
    """It is called, and has not been given other weights first."""
    function = model.frame.function
    if function is None:
        return False
    calls = scopes.calls_in(function.node)
    is_loaded = any(scopes.dotted_name(call.func).endswith(".update") for call in calls)
    return not is_loaded and any(call.func is model.node for call in calls)


def train_in_place(m: Machine, model: Value, node: Node) -> None:
    """An NNX model gets new weights. Only the transforms of NNX carry that out of a trace."""
    weights = _weights_of(model) if m.is_watching else None
    if weights and all(trace.name.startswith("flax.nnx.") for trace in m.traces):
        for watcher in m.ledger.slots.get(("watch", m.ledger, weights), ()):
            m.note(("stale", watcher.compiled), (m.at(node), watcher.reads[0]))


def is_watched(m: Machine, cell: Cell, key: Hashable) -> bool:
    return ("watch", cell, key) in m.ledger.slots


def rebind(m: Machine, cell: Cell, key: Hashable, value: Value, node: Node) -> None:
    """Call on a write while `m.is_watching`."""
    if not m.traces:
        for watcher in m.ledger.slots.get(("watch", cell, key), ()):
            earlier = m.ledger.slots.get(("stale", watcher.compiled))
            if earlier is None or earlier[1] in watcher.reads:  # Another slot stays as stale.
                is_alike = rebuilding.changes_nothing_unseen(m, key, watcher.value, value)
                read = None if is_alike else _outdated_read(watcher, value, m.frame.statement)
                m.note(("stale", watcher.compiled), (m.at(node), read) if read else MISSING)


def _outdated_read(watcher: Capture, new: Value, change: ast.stmt | None) -> Place | None:
    """One that took only a shape or a structure holds until that visibly changes."""
    old = watcher.value
    if same(new, old) or _takes_a_length(change):
        return None
    if (type(old) is Instance and old.cls.family == "plain") or (
        change and changes_outline(change)
    ):
        return watcher.reads[0]
    if type(old) is Foreign and old.maker == "static half":
        return None
    if (
        type(old) in (Seq, Entries)
        or is_none(old) != is_none(new)
        or structure_difference(old, new)
    ):
        return watcher.reads[0]
    for read in watcher.reads:
        if not (read.frame.function and reads_outline(read.node, read.frame.function.node)):
            return read
    return None


def _takes_a_length(change: ast.stmt | None) -> bool:
    """`width = rows.shape[1]` changes only with the shape of `rows`, which is traced for anew."""
    match change:
        case ast.Assign(value=ast.Subscript(ast.Attribute(attr="shape"))):
            return True
    return False


def call_compiled(m: Machine, compiled: Hashable, node: Node) -> None:
    is_one_of_several = any(guard.place.node is node for guard in m.guards)
    if not is_one_of_several and (stale := m.ledger.slots.get(("stale", compiled))):
        write, read = stale
        m.emit(StaleCapture(write, read, m.at(node)))


def is_staleness(key: Hashable) -> bool:
    return type(key) is tuple and key[0] == "stale"


def clear_caches(m: Machine) -> Value:
    for key in list(m.ledger.slots):
        if type(key) is tuple and key[0] in ("watch", "stale"):
            m.note(key)
    return NONE
