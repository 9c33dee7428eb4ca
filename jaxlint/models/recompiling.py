"""Calls of a compiled function that miss its cache again and again."""

import ast
import re
from typing import NamedTuple

from jaxlint.domain.context import Place, Repeat
from jaxlint.domain.hazards import Recompiled, VaryingStatic
from jaxlint.domain.join import same
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import (
    UNSEEN,
    Bound,
    Call,
    Function,
    Instance,
    Partial,
    Scope,
    Transformed,
)
from jaxlint.domain.trees import children, nodes
from jaxlint.domain.values import (
    ARITHMETIC,
    ARRAY_KINDS,
    CARRIED,
    COUNTER,
    MEASURED,
    Const,
    Data,
    Identity,
    Seq,
    Value,
    kind_of,
    present,
)
from jaxlint.models.arguments import Picked, is_filtered, parameter_name
from jaxlint.source import Node
from jaxlint.syntax import scopes

ENOUGH_CALLS = 3
ENOUGH_PASSES = 6  # A shorter loop over a static value is a deliberate set of variants.
LONG_LOOP = re.compile(r"step|epoch|iter|batch|episode|round|loader|data|sweep|frame|count", re.I)
# An operation that gives different numbers different results.
ONE_TO_ONE = ARITHMETIC | {"function"}
MAX_DEPTH = 4


class Compilation(NamedTuple):
    function: Value
    captured: tuple[Value, ...]
    born: int
    times: int


def check_function(m: Machine, callee: Transformed, node: Node) -> None:
    """JAX finds a compiled program by the identity of the function that was wrapped."""
    slot, function = ("compiled at", callee.place.node), callee.function
    earlier: Compilation | None = m.ledger.slots.get(slot)
    if not callee.born or (earlier and earlier.born >= callee.born) or _is_laid_out_anew(callee):
        return
    is_again = earlier is not None and _is_new(function, earlier.born, is_filtered(callee))
    captured = tuple(_captured(function, 0))
    times = earlier.times + 1 if earlier and is_again else 1
    m.note(slot, Compilation(function, captured, callee.born, times))
    if earlier is None or not is_again or m.run.settings.is_test(m.run.source.path):
        return
    loops = [r for r in m.repeats if r.kind in ("loop", "sweep") and r.born < earlier.born]
    # One that is made now and then fills a cache, or follows a change of settings.
    if any(guard.born > (loops[-1].born if loops else earlier.born) for guard in callee.guards):
        return
    changed = [
        new for old, new in zip(earlier.captured, captured, strict=False) if not same(old, new)
    ]
    if changed and not _could_be_passed(m, changed, callee, loops):
        return
    if loops and not m.closed and not _is_long(m, loops[-1]):
        return
    if loops or (m.closed and times >= ENOUGH_CALLS):
        outermost = list(m.at(node).outwards())[1:2] or [m.at(node)]
        where = loops[-1].place if loops else outermost[0]
        m.emit(Recompiled(callee.place, callee.name, where, bool(loops)))


def _is_laid_out_anew(callee: Transformed) -> bool:
    """Shardings that are worked out on the spot may well need a program of their own."""
    return any(name.endswith("shardings") for name in callee.options)


def _could_be_passed(
    m: Machine, changed: list[Value], callee: Transformed, loops: list[Repeat]
) -> bool:
    """Whether what the new function captured is data, so that one program would serve."""
    if any(repeat.born > callee.born for repeat in m.repeats):
        return False  # The compilation is paid for by many calls.
    parts = [part for part in nodes(changed) if not children(part)]
    if parts and all(kind_of(part) in (*ARRAY_KINDS, "numpy") for part in parts):
        return True
    if not loops or loops[-1].kind == "sweep":
        return m.closed and all(_is_data(part) for part in parts)
    # Outside a script, a callee that is given new data is a whole job of its own.
    is_near = m.closed or callee.place.frame is loops[-1].place.frame
    return is_near and _is_long(m, loops[-1]) and all(type(p) in (Data, Const) for p in parts)


def _is_data(value: Value) -> bool:
    return kind_of(value) in ARRAY_KINDS or (type(value) is Const and type(value.value) is float)


def _is_long(m: Machine, loop: Repeat) -> bool:
    node = loop.place.node
    if loop.passes is not None:
        return loop.passes >= ENOUGH_PASSES or (m.closed and _names_steps(loop.place))
    return isinstance(node, ast.While) or m.closed or _names_steps(loop.place)


def _names_steps(loop: Place) -> bool:
    return bool(LONG_LOOP.search(loop.source.line(loop.node.lineno)))


def _is_new(function: Value, since: int, filtered: bool) -> bool:
    """Equinox compares bound methods, its own partials and its own transforms by their parts."""
    if type(function) is Function:
        return function.born > since
    if type(function) is Bound:
        return not filtered and function.born > since
    if type(function) is Partial:
        return function.born > since and not function.is_pytree
    if type(function) is Transformed:
        if function.name.startswith("equinox."):
            return _is_new(function.function, since, filtered)
        return function.born > since
    return False


def _captured(function: Value, depth: int) -> list[Value]:
    """What a callable has got from the code that made it."""
    held: list[Value] = []
    if type(function) is Function and function.born:
        read = sorted({n.id for n in ast.walk(function.node) if isinstance(n, ast.Name)})
        own = {a.arg for a in ast.walk(function.node) if isinstance(a, ast.arg)}
        if not isinstance(function.node, ast.Lambda):
            own |= {n for s in scopes.statements(function.node.body) for n in scopes.bound_names(s)}
        found = (_look_up(function.closure, name) for name in read if name not in own)
        held = [*filter(None, found), *function.defaults.values()]
    elif type(function) is Partial:
        held = [function.function, *function.args, *function.kwargs.values()]
    elif type(function) is Transformed:
        held = [function.function]
    elif type(function) is Bound:
        held = [function.receiver]
    elif type(function) is not Function:
        return [function]
    return [part for value in held for part in _captured(value, depth + 1)] if depth < 3 else []


def _look_up(scope: Scope | None, name: str) -> Value | None:
    while scope is not None and name not in scope.slots:
        scope = scope.parent
    return scope.slots[name] if scope else None


def check_statics(m: Machine, callee: Transformed, call: Call, static: Picked) -> None:
    """Each new value of a static argument is compiled for."""
    loop = m.repeats[-1]
    if loop.kind != "loop" or callee.born > loop.born:
        return
    filtered = is_filtered(callee)
    for key, value in call.by_key():
        if key not in static and not filtered:
            continue
        slot = ("static", loop, call.node, key)
        earlier: tuple[Value] | None = m.ledger.slots.get(slot)
        m.note(slot, (value,))
        if earlier is None or any(guard.born > loop.born for guard in m.guards):
            continue
        is_new = _is_new_object(earlier[0], value, loop, filtered and key not in static)
        is_long = loop.passes is None or loop.passes >= ENOUGH_PASSES
        # What is declared static cannot be an array.
        is_number = key in static and type(value) is Data and value.kind == "unknown"
        number = value.as_kind("scalar") if type(value) is Data and is_number else value
        if is_new or (is_long and _is_long(m, loop) and _drifts(m, earlier[0], number, loop, 0)):
            place, name = m.at(call.node_of(value)), parameter_name(callee, key)
            m.emit(VaryingStatic(place, callee.name, callee.place, name, loop.place, is_new))


def _is_new_object(old: Value, new: Value, loop: Repeat, filtered: bool) -> bool:
    """Whether it is made on each pass, and is equal to nothing but itself."""
    if old is new or type(old) is not type(new):
        return False
    if type(new) is Instance and type(old) is Instance:
        cls = new.cls
        is_plain = cls.family == "plain" and not cls.has_unknown_base and UNSEEN not in new.slots
        by_identity = is_plain and not cls.find("__eq__") and not (filtered and cls.may_be_node)
        return by_identity and old.born > loop.born
    return type(new) is not Bound and _is_new(old, loop.born, filtered)


def _drifts(m: Machine, old: Value, new: Value, loop: Repeat, depth: int) -> bool:
    """Whether it is, or holds, a number that never comes back to an earlier value."""
    old, new = present(old), present(new)
    if type(new) is Data:
        before = old.identity if type(old) is Data else None
        is_number = new.kind in ("scalar", "text") and new.identity is not before
        return is_number and _comes_from_a_count(m, new.identity, before, loop)
    pairs: list[tuple[Value, Value]] = []
    if type(new) is Seq and type(old) is Seq:
        pairs = list(zip(old.items, new.items, strict=False))
    elif type(new) is Instance and type(old) is Instance and new.cls.family != "plain":
        pairs = [(old.slots[name], item) for name, item in new.slots.items() if name in old.slots]
    return depth < MAX_DEPTH and any(_drifts(m, a, b, loop, depth + 1) for a, b in pairs)


def _comes_from_a_count(m: Machine, value: Identity, before: Identity | None, loop: Repeat) -> bool:
    pending = [value]
    while pending:
        identity = pending.pop()
        step, parent = identity.step, identity.parent
        if identity is before or step == MEASURED:
            return True
        if type(step) is int and parent is not None and parent.step == COUNTER:
            return True
        if (
            type(step) is tuple
            and identity.operation == CARRIED
            and _is_stepped(m, str(step[1]), loop)
        ):
            return True
        if type(step) is tuple and identity.operation in ONE_TO_ONE and parent is not None:
            pending += [part for part in (parent, step[-1]) if type(part) is Identity]
    return False


def _is_stepped(m: Machine, name: str, loop: Repeat) -> bool:
    """Whether every pass adds to the variable or scales it, rather than setting or toggling it."""
    word = re.escape(name.rpartition(".")[2])
    itself = rf"[\w.]*\b{word}\s*[-+*/][^%\n]*$|[\w.]+\s*\*[\w. ]*{word}"
    stepping = re.compile(rf"\b{word}\s*(?:[-+*/]=|=\s*(?:{itself})|\.append\()", re.MULTILINE)
    frames = [place.frame for place in m.at(loop.place.node).outwards()]
    blocks = [frame.function.node.body for frame in frames if frame.function]
    own = [
        s
        for block in (getattr(loop.place.node, "body", []), *blocks)
        if isinstance(block, list)
        for s in block
    ]
    # An object's attribute may be stepped by any of its methods.
    texts = [ast.unparse(s) for s in own if not hasattr(s, "body")]
    texts += re.findall(rf"self\.{word}\s*[-+*/]=.*", m.frame.scope.source.text)
    return bool(name) and any(map(stepping.search, texts))
