"""Generators under `contextmanager`, whose `with` body runs while they wait at the `yield`.

Such a generator is run to its end like any other. The state at its `yield` is kept, and is put
back for the body.
"""

from collections.abc import Callable

from jaxlint.domain.context import Pause, Paused
from jaxlint.domain.join import join, join_all
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import FunctionNode
from jaxlint.domain.store import MISSING, Changes, Slot
from jaxlint.domain.values import Value, now
from jaxlint.models import captures
from jaxlint.source import Node
from jaxlint.syntax.scopes import dotted_name


def is_a_manager(function: FunctionNode) -> bool:
    decorators = getattr(function, "decorator_list", ())
    return any(dotted_name(decorator).endswith("contextmanager") for decorator in decorators)


def run(m: Machine, generator: Callable[[], object]) -> Paused:
    born, mark, outer = now(), m.store.mark(), m.pausing
    pauses: list[Pause] = []
    m.pausing = mark, pauses
    generator()
    m.pausing = outer
    before = {
        (cell, key): value
        for (cell, key), value in m.store.originals(mark).items()
        if cell is not m.ledger and cell.born < born
    }
    m.store.release(mark)
    during: Changes = {}
    after: Changes = {}
    for (cell, key), old in before.items() if pauses else ():
        last = cell.slots.get(key, MISSING)
        held = _joined([pause.changes.get((cell, key), old) for pause in pauses], last)
        if held is not last:
            during[cell, key], after[cell, key] = held, last
    return Paused(
        join_all(pause.value for pause in pauses),
        during,
        after,
        is_at_compile_time=bool(m.staging) and any(not pause.is_staging for pause in pauses),
        disables_jit=bool(pauses) and all(pause.is_jit_disabled for pause in pauses),
    )


def _joined(versions: list[object], otherwise: object) -> object:
    joined = versions[0]
    for version in versions[1:]:
        if isinstance(joined, Value) and isinstance(version, Value):
            joined = join(joined, version)
        elif joined is not version:
            return otherwise
    return joined


def note(m: Machine, value: Value) -> None:
    """The running generator yields."""
    if m.pausing and m.frame.function and is_a_manager(m.frame.function.node) and not m.dead:
        mark, pauses = m.pausing
        pauses.append(Pause(value, m.store.changes(mark), bool(m.staging), m.jit_disabled))


def enter(m: Machine, manager: Paused, node: Node) -> Value:
    for (cell, key), value in manager.during.items():
        _write(m, (cell, key), value, node)
    m.staging = None if manager.is_at_compile_time else m.staging
    m.jit_disabled |= manager.disables_jit
    return manager.value


def leave(m: Machine, manager: Paused, node: Node) -> None:
    """Where the body has changed the same slot, what the manager then makes of it is not known."""
    for (cell, key), last in manager.after.items():
        held = cell.slots.get(key, MISSING)
        is_untouched = held is manager.during[cell, key]
        _write(m, (cell, key), last if is_untouched else _joined([held, last], held), node)


def _write(m: Machine, slot: Slot, value: object, node: Node) -> None:
    if m.is_watching and isinstance(value, Value):
        captures.rebind(m, *slot, value, node)
    m.store.write(*slot, value)
