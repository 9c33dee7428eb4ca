"""Splitting the state at a branch, and joining it where paths meet."""

from collections.abc import Sequence

from jaxlint.domain.context import Exits, Guard
from jaxlint.domain.join import join_all, widen
from jaxlint.domain.machine import Arm, Machine
from jaxlint.domain.objects import Scope
from jaxlint.domain.store import MISSING, Cell, Changes
from jaxlint.domain.values import NONE, Data, Identity, Value, now
from jaxlint.source import Node

MAX_GUARDS = 64
Path = tuple[Changes, Value]


def open_exits(m: Machine) -> None:
    """From its first branch on, a function may return from several states."""
    if m.frame.returns.mark is None:
        m.frame.returns.mark = m.store.mark()


def fork(m: Machine, arms: Sequence[tuple[Guard, Arm]]) -> Value:
    open_exits(m)
    mark, guards = m.store.mark(), m.guards
    paths: list[Path] = []
    surviving = guards
    for condition, arm in arms:
        m.guards = (*guards, condition)
        value = arm()
        if not m.dead:
            paths.append((m.store.changes(mark), value))
            surviving = m.guards
        m.dead = False
        m.store.undo(mark)
    m.store.release(mark)
    # When the other arms leave, what follows runs under the remaining arm's condition.
    m.guards = surviving[-MAX_GUARDS:] if len(paths) == 1 else guards
    return meet(m, paths)


def either(m: Machine, arms: Sequence[Arm], node: Node) -> Value:
    return fork(m, [(Guard(Identity(), True, m.at(node), now()), arm) for arm in arms])


def leave(m: Machine, exits: Exits, value: Value = NONE, forgotten: Cell | None = None) -> None:
    """The present path jumps to where `exits` are gathered, where nothing reads `forgotten`."""
    if not m.dead:
        exits.paths.append((m.store.changes(exits.mark, forgotten) if exits.mark else {}, value))
        m.dead = True


def gather(m: Machine, exits: Exits) -> Value:
    """Continue from the join of the paths that jumped here, and of the present one."""
    mark = exits.mark
    if mark and not exits.paths:
        m.store.release(mark)
        return NONE
    leave(m, exits)
    m.dead = False
    if mark:
        m.store.undo(mark)
        m.store.release(mark)
    return meet(m, exits.paths)


def meet(m: Machine, paths: list[Path]) -> Value:
    if not paths:
        m.dead = True
        return Data()
    if len(paths) == 1:
        for (cell, key), value in paths[0][0].items():
            m.store.write(cell, key, value)
        return paths[0][1]
    # Many paths that each change their own slot must not cost the square of their number.
    by_slot: dict[tuple[Cell, object], list[tuple[Changes, object]]] = {}
    for changes, _ in paths:
        for slot, value in changes.items():
            by_slot.setdefault(slot, []).append((changes, value))
    writes = []
    for (cell, key), versions in by_slot.items():
        if len(versions) < len(paths):
            versions.append(({}, cell.slots.get(key, MISSING)))
        writes.append((cell, key, _join_slot(m, cell, versions)))
    for cell, key, value in writes:
        m.store.write(cell, key, value)
    return join_all([value for _, value in paths])


def _join_slot(m: Machine, cell: Cell, versions: list[tuple[Changes, object]]) -> object:
    held = [value for _, value in versions if value is not MISSING]
    if not held:
        return MISSING
    values = [value for value in held if isinstance(value, Value)]
    if not values:
        return held[0]  # A fact in the ledger counts if it holds on any path.
    joined = join_all(values)
    if len(held) < len(versions) and (type(cell) is not Scope or cell.parent is None):
        return widen(joined)
    if type(joined) is Data and m.spends and joined not in values:
        _inherit_spend(m, joined, versions)
    return joined


def _inherit_spend(m: Machine, joined: Data, versions: list[tuple[Changes, object]]) -> None:
    """A variable holds a spent key if on some path it held a key spent on that path."""
    for changes, value in versions:
        if type(value) is Data and (m.ledger, value.identity) in changes:
            spent = changes[m.ledger, value.identity]
            if spent is not MISSING and joined.identity is not value.identity:
                m.note(joined.identity, spent)
                return
