"""Functions that are made anew, and so miss the cache of compiled programs again and again."""

import ast
from collections.abc import Sequence
from typing import NamedTuple

from jaxlint.domain.context import Repeat
from jaxlint.domain.hazards import Recompiled
from jaxlint.domain.join import same
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import (
    UNSEEN,
    Bound,
    Call,
    Function,
    FunctionNode,
    Instance,
    Partial,
    Scope,
    Transformed,
)
from jaxlint.domain.trees import children, nodes
from jaxlint.domain.values import (
    ARRAY_KINDS,
    Const,
    Data,
    Foreign,
    Method,
    Value,
    kind_of,
)
from jaxlint.models import repetition, throwaway
from jaxlint.models.arguments import is_filtered
from jaxlint.models.boundary import signature
from jaxlint.models.repetition import ENOUGH_CALLS, ENOUGH_PASSES, names_steps
from jaxlint.per_node import per_node
from jaxlint.syntax import scopes


class Compilation(NamedTuple):
    function: Value
    captured: tuple[Value, ...]
    born: int
    times: int


def check_function(m: Machine, callee: Transformed, call: Call) -> None:
    """JAX finds a compiled program by the identity of the function that was wrapped."""
    if not callee.born or m.run.is_test:
        return
    if not m.closed and not m.repeats:
        _check_entry(m, callee, call)
        return
    if _is_laid_out_anew(m, callee):
        return
    # One line may serve many functions, as in a class that wraps `jit`.
    function, found = callee.function, signature(callee.function)
    slot = ("compiled at", callee.place.node, found and found.function.node)
    earlier: Compilation | None = m.ledger.slots.get(slot)
    if earlier and earlier.born >= callee.born:
        return
    is_again = earlier is not None and _wraps_a_new_function(callee, earlier.born)
    captured = tuple(_captured(function, 0))
    m.note(slot, Compilation(function, captured, callee.born, 1))
    if earlier is None or not is_again:
        return
    loops = [r for r in m.repeats if r.kind in ("loop", "sweep") and r.born < earlier.born]
    pairs = zip(earlier.captured, captured, strict=False)
    changed = [new for old, new in pairs if not _is_the_same(old, new)]
    if changed and not _could_be_passed(m, changed, callee, loops):
        return  # It is another program, so the count starts again.
    times = earlier.times + 1
    m.note(slot, Compilation(function, captured, callee.born, times))
    # One that is made now and then fills a cache, or follows a change of settings.
    since = loops[-1].born if loops else earlier.born
    conditions = [guard for guard in callee.guards if guard.born > since]
    if conditions and not (
        callee.name.endswith("jit") and all(map(repetition.is_periodic, conditions))
    ):
        return
    if loops and not m.closed and not is_long(m, loops[-1]):
        return
    if loops or (m.closed and times >= ENOUGH_CALLS):
        outermost = list(m.at(call.node).outwards())[1:2] or [m.at(call.node)]
        where = loops[-1].place if loops else outermost[0]
        m.emit(Recompiled(callee.place, callee.name, where, "loop" if loops else "calls"))


def _check_entry(m: Machine, callee: Transformed, call: Call) -> None:
    """No caller is in sight, but the entry point may be one that is called again and again."""
    named = repetition.repeated_entry(m, callee, call.node)
    if not named and _is_laid_out_anew(m, callee):
        return
    entry = named or throwaway.repeated_entry(m, callee, call)
    if entry is None or not _wraps_a_new_function(callee, entry.frame.born):
        return
    if repetition.is_dropped_after_use(m, callee, call.node):
        # The fault lies where the new function is handed over, and not in a helper that wraps it.
        place = next((p for p in callee.place.outwards() if p.frame is m.frame), callee.place)
        m.emit(Recompiled(place, callee.name, entry, "entry" if named else "library"))


def check_bodies(m: Machine, call: Call, functions: Sequence[Value]) -> None:
    """Outside `jit`, control flow is compiled by itself, and found again by its functions."""
    is_branch = call.name.endswith(("cond", "switch"))
    if m.staging or len(functions) < 1 + is_branch:
        return  # A lone branch is simply called.
    if call.name.startswith("flax.linen."):
        return  # Linen wraps the functions anew, wherever they are defined.
    if not m.repeats:
        _check_bodies_of_an_entry(m, call, functions)
        return
    if (loop := m.repeats[-1]).kind != "loop" or not repetition.runs_eagerly(m, loop):
        return
    # A mapped branch becomes a `select`.
    if any(trace.kind != "grad" and (is_branch or trace.kind != "vmap") for trace in m.traces):
        return
    # `lax.map` wraps its function anew each time.
    is_map = call.name == "jax.lax.map"
    fresh = tuple(f for f in functions if is_map or is_new(f, loop.born, filtered=False))
    if fresh:
        together = Partial(fresh[0], fresh[1:], {})
        callee = Transformed(call.name, together, {}, m.at(call.node), guards=m.guards)
        check_function(m, callee, call)


def _check_bodies_of_an_entry(m: Machine, call: Call, functions: Sequence[Value]) -> None:
    if m.traces or m.closed or m.run.is_test:
        return
    callee = Transformed(call.name, functions[0], {}, m.at(call.node), guards=m.guards)
    entry = repetition.repeated_entry(m, callee, call.node)
    if entry and any(is_new(f, entry.frame.born, filtered=False) for f in functions):
        m.emit(Recompiled(callee.place, callee.name, entry, "entry"))


def _is_laid_out_anew(m: Machine, callee: Transformed) -> bool:
    """Shardings that are worked out on the spot may well need a program of their own."""
    if not any(name.endswith("shardings") for name in callee.options):
        return False
    loop, made = m.repeats[-1].place.node if m.repeats else None, callee.place.node
    if not isinstance(loop, ast.For) or not isinstance(made, ast.Call):
        return True
    given = [scopes.dotted_name(k.value) for k in made.keywords if "shardings" in (k.arg or "")]
    changed = {ast.unparse(t) for s in scopes.statements([loop]) for t in scopes.targets(s)}
    is_fixed = given and all(n and not changed & {n, n.partition(".")[0]} for n in given)
    return not (is_fixed and scopes.encloses(loop, made))


def _is_the_same(old: Value, new: Value) -> bool:
    """A Linen module holds nothing but its settings. A function's captures are listed apart."""
    if type(old) is Function and type(new) is Function:
        return old.node is new.node
    if type(old) is Instance and type(new) is Instance and new.cls.family == "linen":
        if UNSEEN in new.slots:
            return old is new
        fields = (name for name in new.cls.fields if name in old.slots and name in new.slots)
        return old.cls is new.cls and all(same(old.slots[name], new.slots[name]) for name in fields)
    return same(old, new)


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
    return is_near and is_long(m, loops[-1]) and all(type(p) in (Data, Const) for p in parts)


def _is_data(value: Value) -> bool:
    return kind_of(value) in ARRAY_KINDS or (type(value) is Const and type(value.value) is float)


def is_long(m: Machine, loop: Repeat) -> bool:
    node = loop.place.node
    if loop.passes is not None:
        return loop.passes >= ENOUGH_PASSES or (m.closed and names_steps(loop.place))
    return isinstance(node, ast.While) or m.closed or names_steps(loop.place)


def _wraps_a_new_function(callee: Transformed, since: int) -> bool:
    """NNX puts each function that it wraps into a new object. `pmap` compares bound methods."""
    if callee.name == "jax.pmap" and type(callee.function) in (Bound, Method):
        receiver = getattr(callee.function, "receiver", None)
        is_plain = type(receiver) is Instance and receiver.cls.family == "plain"
        return is_plain and getattr(receiver, "born", 0) > since
    if callee.born > since and (callee.name == "flax.nnx.jit" or _binds_an_apply(callee)):
        return True
    return is_new(callee.function, since, is_filtered(callee))


def _binds_an_apply(callee: Transformed) -> bool:
    """`jit(model.apply)` of an unknown model. Haiku's `apply` is a field, and stays the same."""
    written, text = getattr(callee.place.node, "args", [None])[:1], callee.place.source.text
    is_apply = type(callee.function) is Data and any(
        getattr(argument, "attr", "") == "apply" for argument in written
    )
    return is_apply and callee.name == "jax.jit" and "linen" in text and "haiku" not in text


def is_of_linen(method: Method) -> bool:
    """An optimizer's `update`, in contrast, is a function that a field holds."""
    owner = method.receiver
    if type(owner) is Foreign:
        return owner.maker.startswith("flax.linen.")
    return type(owner) is Instance and owner.cls.family == "linen"


def is_new(function: Value, since: int, filtered: bool) -> bool:
    """Equinox compares bound methods, its own partials and its own transforms by their parts."""
    if type(function) is Function:
        return function.born > since
    if type(function) is Bound or (type(function) is Method and is_of_linen(function)):
        return not filtered and function.born > since
    if type(function) is Partial:
        return function.born > since and not (function.is_pytree and filtered)
    if type(function) is Transformed:
        if function.name.startswith("equinox."):
            return is_new(function.function, since, filtered)
        return function.born > since
    return False


def _captured(function: Value, depth: int) -> list[Value]:
    """What a callable has got from the code that made it."""
    held: list[Value] = []
    if type(function) is Function and function.born:
        found = (look_up(function.closure, name) for name in free_names(function.node))
        held = [*filter(None, found), *function.defaults.values()]
    elif type(function) is Partial:
        held = [function.function, *function.args, *function.kwargs.values()]
    elif type(function) is Transformed:
        held = [function.function]
    elif type(function) is Bound or type(function) is Method:
        held = [function.receiver]
    elif type(function) is not Function:
        return [function]
    parts = [part for value in held for part in _captured(value, depth + 1)] if depth < 3 else []
    return [function, *parts] if type(function) is Function else parts


@per_node
def free_names(node: FunctionNode) -> list[str]:
    parts = scopes.walk(node)
    own = {part.arg for part in parts if type(part) is ast.arg}
    own |= {name for s in scopes.own_statements(node) for name in scopes.bound_names(s)}
    return sorted({part.id for part in parts if type(part) is ast.Name} - own)


def look_up(scope: Scope | None, name: str) -> Value | None:
    while scope is not None and name not in scope.slots:
        scope = scope.parent
    return scope.slots[name] if scope else None
