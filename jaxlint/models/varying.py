"""Static arguments that are different each time, so that each call is compiled for."""

import ast
import re
from collections.abc import Iterator

from jaxlint.domain.array_traits import ARITHMETIC
from jaxlint.domain.context import Repeat
from jaxlint.domain.hazards import VaryingStatic
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import (
    UNSEEN,
    Bound,
    Call,
    DictValue,
    Function,
    Instance,
    Partial,
    Transformed,
)
from jaxlint.domain.trees import is_static
from jaxlint.domain.values import (
    CARRIED,
    COUNTER,
    MEASURED,
    Data,
    Foreign,
    Identity,
    Method,
    OneOf,
    Seq,
    Value,
    now,
    present,
)
from jaxlint.models import recompiling, repetition
from jaxlint.models.arguments import Picked, is_filtered, parameter_name
from jaxlint.models.repetition import ENOUGH_CALLS, ENOUGH_PASSES
from jaxlint.patterns import regex
from jaxlint.syntax import scopes

# An operation that gives different numbers different results.
ONE_TO_ONE = ARITHMETIC | {"function"}
MAX_DEPTH = 4
FEW_PROGRAMS = 16
OVER_SIZES = regex(r"\bfor (degree|order|rank|depth|level|axis|dim|size) in\b")


def check_statics(m: Machine, callee: Transformed, call: Call, static: Picked) -> None:
    """Each new value of a static argument is compiled for."""
    filtered = is_filtered(callee)
    if not m.repeats:
        if static or filtered:
            _check_static_closures(m, callee, call, static)
        return
    loop = m.repeats[-1]
    # `jit(f)` on the same `f` shares one cache, wherever it is written.
    if loop.kind != "loop" or (
        callee.born > loop.born and not _is_lasting(callee.function, loop.born)
    ):
        return
    for key, field, value in _static_parts(call, static, filtered):
        slot = ("static", loop, call.node, key, field)
        earlier: tuple[Value] | None = m.ledger.slots.get(slot)
        m.note(slot, (value,))
        if earlier is None or any(guard.born > loop.born for guard in m.guards):
            continue
        is_new = _is_new_object(
            earlier[0], value, loop, filtered and key not in static and not field
        )
        # A function that is entered by itself may be compiled as a whole, loop and all.
        is_new &= m.closed or repetition.is_undecorated([loop.place.frame])
        is_long = loop.passes is None or loop.passes >= ENOUGH_PASSES
        is_long &= not _has_few_values(m, loop, value)
        # What is declared static cannot be an array.
        is_number = (key in static or field) and type(value) is Data and value.kind == "unknown"
        number = value.as_kind("scalar") if type(value) is Data and is_number else value
        if is_new or (
            is_long and recompiling.is_long(m, loop) and _drifts(m, earlier[0], number, loop, 0)
        ):
            place = m.at(call.node_of(dict(call.by_key())[key]))
            name = parameter_name(callee, key)
            m.emit(
                VaryingStatic(
                    place, callee.name, callee.place, name, loop.place, is_new, field=field
                )
            )


def _static_parts(
    call: Call, static: Picked, filtered: bool
) -> Iterator[tuple[int | str, str, Value]]:
    """The static arguments, and by their names the static fields of the others."""
    for key, value in call.by_key():
        if key not in static and type(value) is Instance and value.cls.is_record:
            for name, field in value.slots.items():
                if type(name) is str and is_static(value, name):
                    yield key, name, field
        if key in static or filtered:
            yield key, "", value


def _has_few_values(m: Machine, loop: Repeat, value: Value) -> bool:
    """Each step goes through the same layers or sites again. And each size needs its program."""
    header = loop.place.source.line(loop.place.node.lineno).lower()
    is_short = value is loop.item and loop.passes is not None and loop.passes <= FEW_PROGRAMS
    is_met_again = len(m.repeats) > 1 and (is_short or "layer" in header or "block" in header)
    return is_met_again or bool(OVER_SIZES.search(header))


def _is_lasting(function: Value, since: int) -> bool:
    if type(function) is OneOf:
        return all(_is_lasting(option, since) for option in function.options)
    return type(function) is Function and function.born < since


def _check_static_closures(m: Machine, callee: Transformed, call: Call, static: Picked) -> None:
    """With no loop in sight: each call of the function that stands here makes a new argument."""
    filtered = is_filtered(callee)
    for key, value in () if m.run.is_test else call.by_key():
        by_parts = key not in static
        if (by_parts and not filtered) or not _is_new_callable(value, 0, by_parts):
            continue
        place, where = m.at(call.node_of(value)), None
        if m.closed:
            if ("compiled for", callee.function, value) in m.ledger.slots:
                continue
            m.note(("compiled for", callee.function, value), True)
            slot = ("static", call.node, key)
            born, times = m.ledger.slots.get(slot, (0, 0))
            is_again = recompiling.is_new(value, born, by_parts) and _is_lasting(
                callee.function, born
            )
            times = times + 1 if is_again else 1
            m.note(slot, (now(), times))
            where = m.frame.caller if times >= ENOUGH_CALLS else None
        elif entry := repetition.repeated_entry(m, callee, call.node):
            since = entry.frame.born
            is_fresh = recompiling.is_new(value, since, by_parts)
            where = entry if is_fresh and _is_lasting(callee.function, since) else None
        if where:
            name = parameter_name(callee, key)
            m.emit(
                VaryingStatic(place, callee.name, callee.place, name, where, True, in_loop=False)
            )


def _is_new_object(old: Value, new: Value, loop: Repeat, filtered: bool) -> bool:
    """Whether it is made on each pass, and is equal to nothing but itself."""
    if old is new or type(old) is not type(new):
        return False
    if type(new) is Instance and type(old) is Instance:
        cls = new.cls
        is_plain = cls.family == "plain" and not cls.has_unknown_base and UNSEEN not in new.slots
        by_identity = is_plain and not cls.find("__eq__") and not (filtered and cls.may_be_node)
        return by_identity and old.born > loop.born
    if type(old) is Foreign:  # Each optimizer and each schedule is made of new closures.
        return old.maker.startswith(("optax.", "schedule")) and old.born > loop.born
    return _is_new_callable(old, loop.born, filtered)


def _is_new_callable(value: Value, since: int, filtered: bool) -> bool:
    """Bound methods are equal by their parts, and a decorator may give back an earlier function."""
    is_decorated = type(value) is Function and getattr(value.node, "decorator_list", None)
    is_by_parts = type(value) in (Bound, Method) or (type(value) is Partial and value.is_pytree)
    return not is_by_parts and not is_decorated and recompiling.is_new(value, since, filtered)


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
    elif type(new) is DictValue and type(old) is DictValue:
        known = old.content.known
        pairs = [(known[name], item) for name, item in new.content.known.items() if name in known]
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
            parts = [part for part in (parent, step[-1]) if type(part) is Identity]
            # `stop - start`, where both move on.
            is_a_length = step[0] == "sub" and len(parts) == 2 and parent.born > loop.born
            pending += [] if is_a_length else parts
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
    # A size that doubles reaches any need in a few passes, which is how compiling is kept rare.
    doubling = re.compile(rf"\b{word}\s*(\*=\s*\d+|=\s*(\d+ \* [\w.]+|[\w.]+ \* \d+))\s*$")
    is_stepped = any(stepping.search(t) and not doubling.search(t) for t in texts)
    recurring = re.compile(rf"[\w.]*\b{word} (\*= -1(\.0)?|= -?\d+)")  # A flip, or a reset.
    inside = scopes.statements(getattr(loop.place.node, "body", []))
    is_recurring = any(recurring.fullmatch(ast.unparse(s)) for s in inside if scopes.targets(s))
    return bool(name) and is_stepped and not is_recurring
