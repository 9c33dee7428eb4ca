"""Splitting the state at a branch, and joining it where paths meet."""

from collections.abc import Callable, Sequence
from typing import Any

from jaxlint.domain.context import Assurance, Chosen, Cleanup, Exits, Guard, Path
from jaxlint.domain.join import join, join_all, widen
from jaxlint.domain.keys import Spend, are_seeded_apart
from jaxlint.domain.machine import Arm, Machine
from jaxlint.domain.objects import Instance, Scope
from jaxlint.domain.store import MISSING, Cell, Changes, Slot
from jaxlint.domain.values import NONE, Data, Identity, Value, now
from jaxlint.models import asking, donations
from jaxlint.models.exclusion import is_of_a_first_pass, is_of_a_last_pass
from jaxlint.models.recurrence import is_settled
from jaxlint.models.spending import is_convincing_alone
from jaxlint.source import Node
from jaxlint.syntax import scopes

MAX_GUARDS = 64
MAX_ASSURANCES = 8
MAX_PATHS = 64  # Those that are followed in full where they meet.
RECENT_WRITES = 64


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
        changes = m.store.take_back(mark)
        if not m.dead:
            paths.append(Path(changes, value, m.guards))
            surviving = m.guards
        m.dead = False
    m.store.release(mark)
    # When the other arms leave, what follows runs under the remaining arm's condition.
    m.guards = surviving[-MAX_GUARDS:] if len(paths) == 1 else guards
    return meet(m, paths)


def assume(m: Machine, condition: Guard) -> None:
    m.guards = (*m.guards[1 - MAX_GUARDS :], condition)


def assure(m: Machine, returns: Exits, outer: tuple[Guard, ...]) -> None:
    """Keep the conditions that every return of a call has passed, beyond its caller's."""
    if m.frame.yields is not None or any(repeat.kind == "loop" for repeat in m.repeats):
        return  # A generator may not have begun, and a loop may have no pass.
    first, *others = (path.guards[len(outer) :] for path in returns.paths)
    if passed := tuple(g for g in first if all(g in guards for guards in others)):
        latest = Assurance(passed, within=outer[-1] if outer else None)
        m.assured = [*m.assured[1 - MAX_ASSURANCES :], latest]


def known_conditions(m: Machine) -> tuple[Guard, ...]:
    """Those of the path, those that chose its transform, and what its calls have checked."""
    guards = m.guards[-MAX_GUARDS:] + (m.traces[0].guards if m.traces else ())
    for passed, within in m.assured:
        if within is None or within in m.guards:
            guards += passed
    return guards


def either(m: Machine, arms: Sequence[Arm], node: Node, chooser: Identity | None = None) -> Value:
    ways = (Identity(step=chooser and Chosen(position, chooser)) for position in range(len(arms)))
    guards = (Guard(way, True, m.at(node), now()) for way in ways)
    return fork(m, list(zip(guards, arms, strict=True)))


def leave(m: Machine, exits: Exits, value: Value = NONE, forgotten: Cell | None = None) -> None:
    """The present path jumps to where `exits` are gathered, where nothing reads `forgotten`."""
    if not m.dead:
        # Earlier exits have carried the older changes, and to repeat them all would be quadratic.
        latest = RECENT_WRITES if len(exits.paths) >= MAX_PATHS else 0
        changes = m.store.changes(exits.mark, forgotten, latest) if exits.mark else {}
        exits.paths.append(Path(changes, value, m.guards))
        m.dead = True


def with_cleanup(m: Machine, body: Callable[[], object], action: Callable[[], object]) -> None:
    frame, outer = m.frame, m.frame.cleanups
    frame.cleanups += (Cleanup(action, frame.loop),)
    body()
    frame.cleanups = outer
    if not m.dead:
        action()


def clean_up(m: Machine, *, in_loop_only: bool) -> None:
    """Run the cleanups that a `return`, or else a `break` or `continue`, passes."""
    frame, cleanups, statement = m.frame, m.frame.cleanups, m.frame.statement
    while frame.cleanups and not (in_loop_only and frame.cleanups[-1].loop is not frame.loop):
        last, frame.cleanups = frame.cleanups[-1], frame.cleanups[:-1]
        last.action()
    frame.cleanups, frame.statement = cleanups, statement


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
        for (cell, key), value in paths[0].changes.items():
            m.store.write(cell, key, value)
        return paths[0].value
    if len(paths) == 2 and paths[0].value is paths[1].value is NONE:  # Those of an `if`.
        if paths[0].changes or paths[1].changes:
            _join_states(m, paths)
        return NONE
    _join_states(m, paths)
    return join_all([path.value for path in paths])


def _join_states(m: Machine, paths: list[Path]) -> None:
    # Many paths that each change their own slot must not cost the square of their number.
    by_slot: dict[Slot, list[Any]] = {}
    for path in paths:
        for slot, value in path.changes.items():
            by_slot.setdefault(slot, []).append(value)
    writes: Changes = {}
    for (cell, key), versions in by_slot.items():
        if len(versions) < len(paths):
            versions.append(cell.slots.get(key, MISSING))
        elif type(versions[0]) is Spend:
            versions[0] = _spent_on_all(versions, paths)
        joined = writes[cell, key] = _join_slot(cell, versions)
        if m.has_donated and type(cell) in (Scope, Instance) and isinstance(joined, Value):
            writes |= donations.across_join(m, (cell, key), joined, paths[:MAX_PATHS])
        if (
            m.spends
            and type(joined) is Data
            and (spent := _spend_of(m, (cell, key), joined, paths))
        ):
            writes[m.ledger, joined.identity] = spent
    for (cell, key), value in writes.items():
        m.store.write(cell, key, value)


def _join_slot(cell: Cell, versions: list[Any]) -> object:
    joined: Value | None = None
    fact, is_everywhere = MISSING, True
    for version in versions:
        if version is MISSING:
            is_everywhere = False
        elif isinstance(version, Value):
            joined = version if joined is None else join(joined, version)
        elif fact is MISSING:
            fact = version
    if joined is None:
        return fact  # A fact in the ledger counts if it holds on any path.
    is_local = type(cell) is Scope and cell.parent is not None
    return joined if is_local or is_everywhere else widen(joined)


def _spent_on_all(spends: list[Any], paths: list[Path]) -> object:
    """A key that each path has spent is spent whichever is taken."""
    first: Spend = spends[0]
    for spent, path in zip(spends, paths, strict=True):
        if type(spent) is not Spend or not is_convincing_alone(spent):
            return first
        if not all(guard in path.guards for guard in spent.guards):
            return first
    shared = (guard for guard in first.guards if all(guard in path.guards for path in paths))
    return first._replace(guards=tuple(shared))


def _spend_of(m: Machine, slot: Slot, joined: Data, paths: list[Path]) -> Spend | None:
    """A variable holds a spent key if on some path it holds a key spent on that path."""
    for path in paths[:MAX_PATHS]:
        changes, guards = path.changes, path.guards
        key = changes.get(slot, slot[0].slots.get(slot[1]))
        if type(key) is Data and key.identity is not joined.identity:
            spent = changes.get((m.ledger, key.identity), m.ledger.slots.get(key.identity))
            if type(spent) is not Spend or _is_out_of_turn(m, spent, guards[-1:]):
                continue
            if slot not in changes and _is_renewed_on_every_pass(m, key, guards[-1:]):
                continue
            if not are_seeded_apart(spent.key.notes.seed, key.notes.seed):
                return spent._replace(guards=(*spent.guards, *guards[-1:]))
    return None


def _is_out_of_turn(m: Machine, spent: Spend, guards: tuple[Guard, ...]) -> bool:
    """A path for the first pass meets no earlier one, and a path for the last no later one."""
    if not m.repeats:
        return False
    if not m.in_second_pass:
        return any(map(is_of_a_last_pass, guards))
    loop = m.repeats[-1]
    return any(loop.born < spent.born < g.born and is_of_a_first_pass(g, loop) for g in guards)


def _is_renewed_on_every_pass(m: Machine, key: Data, guards: tuple[Guard, ...]) -> bool:
    """The other arm made this key on an earlier pass, and all passes take the same arm."""
    made = key.notes.derivation
    if not (made and guards and m.repeats) or made.place.frame is not guards[0].place.frame:
        return False
    test, loop = guards[0].place.node, m.repeats[-1].place.node
    is_below = test.lineno <= made.place.node.lineno and scopes.encloses(loop, made.place.node)
    asked = asking.plainly_in(loop, guards[0].place)
    return is_below and scopes.encloses(loop, test) and is_settled(asked, loop)
