"""Optax's new state and new parameters, which only count if the program keeps them."""

import ast

from jaxlint.domain.context import Repeat
from jaxlint.domain.hazards import StaleOptimizer
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Instance
from jaxlint.domain.steps import Step
from jaxlint.domain.trees import nodes
from jaxlint.domain.values import Data, Identity, Seq, Value, now
from jaxlint.models import repetition
from jaxlint.models.reuse import is_invariant
from jaxlint.patterns import regex
from jaxlint.per_node import per_node
from jaxlint.source import Node
from jaxlint.syntax import liveness, scopes

INITIAL = ("initial state", None)
COUNTS_STEPS = regex(r"\badam(ax)?\(")  # Their first steps are corrected by the count.
IGNORES_STEPS = regex(r"\b(sgd|momentum|nesterov|rmsprop|adagrad)\(")
OPTIMIZER_STATE = regex(r"^[\w.]*opt\w*_state$")
OF_AN_OPTIMIZER = regex(r"(state|optimi[sz]er)$")
RECENT = 8  # Older steps are no longer followed, so that a long script stays cheap.


def _identity(tree: Value) -> Identity | None:
    """One identity that stands for the whole pytree."""
    return next((v.identity for v in nodes([tree]) if isinstance(v, (Data, Instance))), None)


def _holds(tree: Value, identity: Identity) -> bool:
    return any(isinstance(v, (Data, Instance)) and v.identity is identity for v in nodes([tree]))


def _keeps(tree: Value, old: Identity) -> bool:
    """Also as a field of a partly known record, if nothing has replaced that."""
    records = (v for v in nodes([tree]) if type(v) is Instance and v.identity is old.parent)
    return _holds(tree, old) or any(old.step not in record.slots for record in records)


def is_a_step(m: Machine, callee: str, call: Call) -> bool:
    """Whether a call that is not resolved is written as Optax's `update` is."""
    statement, text = m.frame.statement, m.frame.scope.source.text
    if type(statement) is not ast.Assign or statement.value is not call.node:
        return False
    results = getattr(statement.targets[0], "elts", [])
    if len(results) != 2 or "optax" not in text or "apply_updates" not in text:
        return False
    function, state = m.frame.function, m.at(call.node_of(call.args[1])).text
    if callee == "update" and OPTIMIZER_STATE.search(state):
        return True
    is_applied = function is not None and scopes.dotted_name(results[0]) in _applied(function.node)
    return is_applied and (callee == "update" or bool(OF_AN_OPTIMIZER.search(state)))


@per_node
def _applied(function: ast.AST) -> set[str]:
    """The variables that it gives to `apply_updates` as the updates."""
    calls = scopes.calls_in(function)
    applying = (call for call in calls if scopes.dotted_name(call.func).endswith("apply_updates"))
    given = (scopes.argument(call, 1, "updates") for call in applying)
    return {scopes.dotted_name(updates) for updates in given if updates} - {""}


def stepped(m: Machine, old: Value | None, new: Value, node: Node, *, is_state: bool) -> None:
    before, after, place = _identity(old) if old else None, _identity(new), m.at(node)
    is_idle = any(trace.kind == "shapes" or trace.is_rehearsal for trace in m.traces)
    if before is None or after is None or is_idle:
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
        if any(later.old is first.new for later in m.steps_taken[-4 * RECENT :]):
            return  # Each pass is a run of its own, and this is its first step.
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
    body = scope.body if isinstance(scope, ast.FunctionDef) and frame.function else [scope]
    own = next((s for s in scopes.statements(body) if _call_in(s) is node), None)
    if isinstance(own, ast.Expr):
        return step.reached is not step.made_at  # The statement itself reports the plain case.
    if own is None or isinstance(own, ast.Return):
        return False
    if not all(isinstance(target, ast.Name) for target in scopes.targets(own)):
        return False
    if not any(name.strip("_") for name in scopes.bound_names(own)):
        return False  # Nothing at all is wanted of it, as in a warm-up.
    slots = frame.scope.slots.items()
    held = [str(name) for name, value in slots if name != "_" and _holds(value, step.new)]
    if isinstance(scope, ast.FunctionDef):
        return not any(liveness.is_read_after(scope, name, own) for name in held)
    return not any(scopes.reads(scope, name) for name in held)


def _call_in(statement: ast.stmt) -> ast.expr | None:
    """Its value, or the call whose first result it picks."""
    value: ast.expr | None = getattr(statement, "value", None)
    is_picked = type(value) is ast.Subscript and getattr(value.slice, "value", None) == 0
    return value.value if type(value) is ast.Subscript and is_picked else value


def returned(m: Machine, value: Value) -> None:
    """The running function gives back `value`."""
    frame = m.frame
    # A dataclass holds a state, though it is no pytree.
    is_record = type(value) is Instance and value.cls.family == "dataclass"
    if type(value) is Instance and is_record and value.born > frame.born:
        value = Seq((value, *value.slots.values()))
    for step in m.steps_taken[-RECENT:]:
        if step.reached.frame is not frame or step.is_stored:
            continue
        if _holds(value, step.new):
            step.reached = frame.caller or step.reached
            continue
        is_own = step.reached is step.made_at and not is_record
        trains = step.is_state and _trains(m, step, value)
        if not is_own and not trains:
            continue
        own = (guard for guard in m.guards if guard.born > frame.born)
        is_certain = all(repetition.is_routine(guard.place, step.reached.node) for guard in own)
        # A script shows what becomes of a trial, but no use of it mends a step that trains.
        if is_certain and (trains or not m.is_seen_in_script()):
            in_loop = any(repeat.place.frame is frame for repeat in m.repeats)
            is_passed_on = _keeps(value, step.old) and step.old.born < frame.born
            if is_passed_on and not in_loop and _is_unread(step):
                _report(m, step)
        if step.is_state and is_own and _is_left_in_object(m, step):
            _report(m, step)


def _trains(m: Machine, step: Step, result: Value) -> bool:
    """Whether the step is no trial: its parameters take the place of the old ones."""
    later = (s for s in m.steps_taken[-RECENT:] if s.born > step.born and not s.is_state)
    return any(_holds(result, s.new) and not _keeps(result, s.old) for s in later)


def _is_left_in_object(m: Machine, step: Step) -> bool:
    """A method changes its object, but leaves the state in it as it was."""
    frame = m.frame
    owner = frame.arguments[0] if frame.arguments else None
    if type(owner) is not Instance or frame.function is None or frame.name in scopes.CONSTRUCTORS:
        return False
    is_held = step.old.born < frame.born and _keeps(Seq((owner, *owner.slots.values())), step.old)
    return is_held and bool(scopes.stored_attributes([frame.function.node])) and _is_unread(step)


def stored(m: Machine, value: Value) -> None:
    for step in m.steps_taken[-RECENT:]:
        if _holds(value, step.new):
            step.is_stored = True


def carried(m: Machine, carry: Value, loop: Repeat) -> None:
    """The body of a JAX loop has returned `carry` for its next pass."""
    steps = [step for step in m.steps_taken[-RECENT:] if step.born > loop.born]
    # Trial steps all start from one state, but then no parameters go on to the next pass.
    trains = any(not step.is_state and _holds(carry, step.new) for step in steps)
    for step in (step for step in steps if not step.is_stored):
        is_stale = _keeps(carry, step.old) and not _holds(carry, step.new)
        is_captured = trains and step.is_state and is_invariant(step.old, loop)
        if (is_stale and step.is_state) or ((is_stale or is_captured) and _is_unread(step)):
            _report(m, step)


def check_count(m: Machine, call: Call) -> None:
    """`opt_update(0, grads, state)`, of JAX's example library, where the state moves on."""
    match m.frame.statement:
        case ast.Assign([state], ast.Call(_, [ast.Constant(0), _, old]) as node):
            is_threaded = node is call.node and ast.unparse(state) == ast.unparse(old)
            is_repeated = m.frame.function is not None or bool(m.repeats)
            text = m.frame.scope.source.text
            is_adam = COUNTS_STEPS.search(text) and not IGNORES_STEPS.search(text)
            if is_threaded and is_repeated and is_adam:
                m.emit(StaleOptimizer(m.at(node), "count", m.at(node)))
