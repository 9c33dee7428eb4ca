"""Which calls are worth following, outside a script.

Following a call adds something only if the arguments bring knowledge with them, or if the callee
makes or spends something that the caller may misuse.
"""

import ast

from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import (
    Bound,
    Call,
    DictValue,
    Function,
    Instance,
    ListValue,
    Partial,
    Transformed,
)
from jaxlint.domain.store import MISSING
from jaxlint.domain.trees import children
from jaxlint.domain.values import FALSE, Const, Data, Maybe, Seq, Value, is_array, is_const
from jaxlint.engine import budgets
from jaxlint.engine.traits import ARRAYS, Traits, traits_of
from jaxlint.models import class_text, linen_scopes, opaque, writes
from jaxlint.models.spending import is_dropped, may_be_key
from jaxlint.syntax import scopes

CALLABLES = (Function, Bound, Partial, Transformed)
CONTAINERS = (Seq, ListValue, DictValue, Maybe)


def is_thorough(m: Machine, function: Function) -> bool:
    """A script follows all its own calls, and at first every other."""
    is_own = function.closure.source is m.run.source
    return m.closed and (is_own or m.run.steps < budgets.THOROUGH_STEPS)


def is_worth_following(m: Machine, function: Function, traits: Traits, call: Call) -> bool:
    run = m.run
    if traits.is_long_kernel and run.steps >= run.free_steps:
        return False
    if (m.frame.depth == m.entry_depth and not m.closed) or function.closure.parent is not None:
        return True  # A closure has more to go on than its arguments.
    is_own = function.closure.source is run.source
    if is_own and (run.steps < run.free_steps or (m.formulas is not None and traits.is_arithmetic)):
        return True
    if m.traces and (traits.acts_under_trace or m.traces[-1].perhaps_mapped):
        return True
    if m.repeats and not m.traces and traits.has(("jit(", "jit,", "jit\n")):
        return True  # It may compile something on each pass.
    if type(owner := call.get(0)) is Instance and owner.cls.is_frozen and traits.stored:
        return True  # Whether it may set a field depends on who calls it.
    if type(owner) is Instance and (owner, linen_scopes.WAS_RUN) in m.ledger.slots:
        return True  # This is the module itself, and not the copy that has variables.
    if m.has_donated and any(value in m.ledger.slots for value in call.values):
        return True
    if m.is_watching and "global " in traits.code:
        return True  # It may change what a compiled function has captured.
    if type(owner) is Instance and any(map(is_array, call.args)) and _keeps_for_a_donor(m, traits):
        return True
    for value in call.values:
        if _tells(value, traits, 0):
            return True
    if function.node.args.vararg and any(may_be_key(m, call, value) for value in call.values):
        return True  # It relays the key, and so never names it.
    if m.traces and type(owner) is Instance and len(call.args) == 1 and traits.is_a_getter:
        return True  # A getter shows what the object holds.
    # These come last, as they read the callee's text.
    if traits.makes_an_update or (run.checks_keys and traits.may_spend):
        return True
    return traits.makes_a_callable or _is_stored_into(m, traits) or _validates(m, traits, call)


def _keeps_for_a_donor(m: Machine, method: Traits) -> bool:
    """An object may come to hold an array that the loop around the call goes on to donate."""
    return bool(m.repeats and method.stored) and "donate" in m.frame.scope.source.text


def _validates(m: Machine, callee: Traits, call: Call) -> bool:
    """A check of the settings may rule out a branch of what is traced next."""
    function = m.frame.function
    if function is None or not is_dropped(call.node, m.frame) or not callee.is_a_check:
        return False
    return bool(m.traces) or traits_of(function).names_a_transform


def _is_stored_into(m: Machine, callee: Traits) -> bool:
    """Whether the result may be a JAX array, and the caller goes on to set its items."""
    function, statement = m.frame.function, m.frame.statement
    if function is None or type(statement) is not ast.Assign:
        return False
    stored = traits_of(function).stored_into
    return bool(stored and stored.intersection(scopes.bound_names(statement))) and callee.has(
        ARRAYS
    )


def _tells(value: Value, traits: Traits, depth: int) -> bool:
    if type(value) is Data:
        is_changed = value.kind in ("array", "mask") and traits.changes_an_argument
        return value.kind == "key" or value.tracer is not None or is_changed
    if type(value) is Const:
        return False
    if type(value) is Instance:
        for field in value.slots.values() if depth == 0 else ():
            if type(field) is Data and (
                field.tracer or (field.kind == "key" and value.cls.is_record)
            ):
                return True
        return bool(value.tracer)
    for child in children(value) if depth < 2 and type(value) in CONTAINERS else ():
        if _tells(child, traits, depth + 1):
            return True
    return type(value) in CALLABLES


def pass_over(m: Machine, function: Function, traits: Traits, call: Call) -> Value:
    """Forget whatever the call might have changed."""
    m.truncated = True
    owner = call.args[0] if call.args and function.class_scope else None
    if type(owner) is Instance:
        if m.traces and "setattr(" in traits.code:
            writes.forget(m, owner)
        for name in traits.stored:
            if name in owner.slots:
                m.store.write(owner, name, MISSING)
        if function.name == "__init__" and not call.is_open:
            _keep_switches(m, owner, function, call)
    return opaque.call_unknown(m, call)


def _keep_switches(m: Machine, owner: Instance, constructor: Function, call: Call) -> None:
    """`self.debug = debug`, where the caller leaves `debug` at `False` and nothing else sets it."""
    given = {*call.kwargs, *(p.arg for p in constructor.node.args.args[: len(call.args)])}
    off = {name for name, v in constructor.defaults.items() if is_const(v, False)} - given
    body = scopes.own_statements(constructor.node) if off else []
    written = [scopes.dotted_name(target) for s in body for target in scopes.targets(s)]
    for statement in body:
        match statement:
            case ast.Assign([ast.Attribute(ast.Name("self"), slot)], ast.Name(name)) if name in off:
                changing = class_text.reassigned(owner.cls)
                is_once = name not in written and written.count(f"self.{slot}") == 1
                if is_once and slot not in changing and not owner.cls.find(slot):
                    m.store.write(owner, slot, FALSE)
