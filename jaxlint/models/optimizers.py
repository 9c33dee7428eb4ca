"""Optax's new state and new parameters, which only count if the program keeps them."""

import ast
from dataclasses import dataclass

from jaxlint.domain.context import Place
from jaxlint.domain.hazards import StaleOptimizer
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Instance
from jaxlint.domain.trees import nodes
from jaxlint.domain.values import Data, Identity, Value, now
from jaxlint.source import Node
from jaxlint.syntax import scopes

INITIAL = ("initial state", None)


@dataclass(slots=True, eq=False)
class Step:
    """One update. `reached` is the outermost call that has handed back its result."""

    is_state: bool
    old: Identity
    new: Identity
    made_at: Place
    reached: Place
    born: int
    is_stored: bool = False


def _identity(tree: Value) -> Identity | None:
    """One identity that stands for the whole pytree."""
    return next((v.identity for v in nodes([tree]) if isinstance(v, Data | Instance)), None)


def _holds(tree: Value, identity: Identity) -> bool:
    return any(isinstance(v, Data | Instance) and v.identity is identity for v in nodes([tree]))


def stepped(m: Machine, old: Value | None, new: Value, node: Node, *, is_state: bool) -> None:
    before, after, place = _identity(old) if old else None, _identity(new), m.at(node)
    if before is None or after is None or any(trace.kind == "shapes" for trace in m.traces):
        return
    slot = ("optimizer", node, tuple(outer.node for outer in place.outwards()))
    earlier: tuple[Step] | None = m.ledger.slots.get(slot)
    step = Step(is_state, before, after, place, place, now())
    m.note(slot, (step,))
    m.steps_taken.append(step)
    loop = next((repeat for repeat in reversed(m.repeats) if repeat.kind != "leaves"), None)
    if earlier is None or loop is None or loop.kind != "loop" or earlier[0].born < loop.born:
        return
    first = earlier[0]
    if first.old is before and not first.is_stored and (is_state or _is_unread(first)):
        _report(m, first)
    elif is_state and before.step == first.old.step == INITIAL and first.old.born > loop.born:
        m.emit(StaleOptimizer(m.ledger.slots.get((before, INITIAL), place), "restart", place))


def initial_state(m: Machine, state: Data, node: Node) -> None:
    state.identity = Identity(step=INITIAL)
    m.note((state.identity, INITIAL), m.at(node))


def _report(m: Machine, step: Step) -> None:
    m.emit(StaleOptimizer(step.reached, "state" if step.is_state else "parameters", step.made_at))


def _is_unread(step: Step) -> bool:
    """Whether the function that last had the result does nothing with it."""
    frame, node = step.reached
    scope = frame.function.node if frame.function else frame.statement
    if scope is None or isinstance(scope, ast.Lambda):
        return False
    held = [str(name) for name, value in frame.scope.slots.items() if _holds(value, step.new)]
    body = [scope] if frame.function is None else scope.body  # type: ignore[attr-defined]
    own = [
        s for s in scopes.statements(body) if not hasattr(s, "body") and scopes.encloses(s, node)
    ]
    if not own or getattr(own[0], "value", None) is not node or isinstance(own[0], ast.Return):
        return False
    if isinstance(own[0], ast.Expr):
        return step.reached is not step.made_at  # `Discarded` reports the plain case.
    is_simple = all(isinstance(target, ast.Name) for target in scopes.targets(own[0]))
    if frame.function is None:
        return is_simple and all(name == "_" or not scopes.reads(scope, name) for name in held)
    return is_simple and not any(
        scopes.is_read_after(scope, name, own[0])  # type: ignore[arg-type]
        for name in held
        if name != "_"
    )


def returned(m: Machine, value: Value) -> None:
    """The running function gives back `value`."""
    frame = m.frame
    for step in m.steps_taken[-8:]:
        if not isinstance(step, Step) or step.reached.frame is not frame or step.is_stored:
            continue
        if _holds(value, step.new):
            step.reached = frame.caller or step.reached
        elif step.reached is step.made_at and not m.guards and not m.is_seen_in_script():
            in_loop = any(repeat.place.frame is frame for repeat in m.repeats)
            is_passed_on = _holds(value, step.old) and step.old.born < frame.born
            if is_passed_on and not in_loop and _is_unread(step):
                _report(m, step)


def stored(m: Machine, value: Value) -> None:
    for step in m.steps_taken[-8:]:
        if isinstance(step, Step) and _holds(value, step.new):
            step.is_stored = True


def carried(m: Machine, carry: Value, since: int) -> None:
    """The body of a JAX loop has returned `carry` for its next pass."""
    for step in m.steps_taken[-8:]:
        if isinstance(step, Step) and step.born > since and not step.is_stored:
            is_stale = _holds(carry, step.old) and not _holds(carry, step.new)
            if is_stale and (step.is_state or _is_unread(step)):
                _report(m, step)
