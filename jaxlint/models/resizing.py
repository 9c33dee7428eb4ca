"""Arrays that have another shape on each pass of a loop, and so are compiled for each time."""

import ast
from collections.abc import Iterable

from jaxlint.domain.context import Place, Repeat
from jaxlint.domain.hazards import VaryingShape
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Transformed
from jaxlint.domain.trees import nodes
from jaxlint.domain.values import COUNTER, Const, Data, Identity, Slice, Value, is_none
from jaxlint.models import repetition, tables
from jaxlint.models.arguments import Picked, parameter_name
from jaxlint.patterns import regex
from jaxlint.per_node import per_node
from jaxlint.source import Node, Source
from jaxlint.syntax import scopes, spellings

JOINS = regex(r"np\.(append|concat|concatenate|hstack|vstack)$")
KEEP_SIZE = tables.names("array asarray expand_dims stack")
SHORTENING = ("pop", "popleft", "clear", "remove")
FEW = regex(r"(?i)layer|level|order|depth|block|scale|degree|stage|dim|rank|head")
SHIFTS = ("add", "radd", "sub", "rsub", "mul", "rmul")


def _loop(m: Machine) -> Repeat | None:
    return m.repeats[-1] if m.repeats and not m.traces and m.repeats[-1].kind == "loop" else None


def _counts(number: Value, loop: Repeat, place: Place) -> bool:
    """Whether it is the counter of a `range`, perhaps shifted or scaled by a constant."""
    if type(number) is not Data or type(loop.item) is not Data:
        return False
    identity = number.identity
    while identity.parent and identity.operation in SHIFTS and type(identity.step) is tuple:
        if type(identity.step[1]) is Identity and identity.step[1].born > loop.born:
            return False
        identity = identity.parent
    if identity is not loop.item.identity or getattr(identity.parent, "step", None) != COUNTER:
        return False
    # Every counter passes through the same values, so its name must tell it from an outer one.
    written = next((p.node for p in place.outwards() if p.frame is loop.place.frame), place.node)
    name = getattr(getattr(loop.place.node, "target", None), "id", None)
    return name is not None and bool(scopes.reads(written, name))


def sliced(m: Machine, result: Value, parts: Iterable[Value], node: Node) -> None:
    """One end of a slice moves, and the other stays."""
    plain = [part for part in parts if type(part) is Slice and is_none(part.bounds[2])]
    loop = _loop(m) if plain else None
    if loop and type(result) is Data and not _has_a_moving_bound(loop, node):
        for start, stop in (part.bounds[:2] for part in plain):
            if any(
                type(a) is Const and _counts(b, loop, m.at(node))
                for a, b in ((start, stop), (stop, start))
            ):
                loop.resized[result.identity] = m.at(node)


def _has_a_moving_bound(loop: Repeat, subscript: Node) -> bool:
    """A variable that is a constant on the first pass may follow the counter on the later ones."""
    slices = (part for part in scopes.walk(subscript) if type(part) is ast.Slice)
    named = {part.id for bounds in slices for part in scopes.walk(bounds) if type(part) is ast.Name}
    return not named.isdisjoint(_assigned_in(loop.place.node))


@per_node
def _assigned_in(loop: Node) -> set[str]:
    return {name for statement in scopes.in_loop(loop) for name in scopes.bound_names(statement)}


def made(m: Machine, result: Value, call: Call) -> None:
    """A function of NumPy or JAX has given this."""
    if not (loop := _loop(m)) or type(result) is not Data:
        return
    short, cause = call.name.rpartition(".")[2], None
    if short in KEEP_SIZE:
        cause = next(filter(None, (_cause(m, part, loop) for part in nodes(call.args[:1]))), None)
    position = tables.SAMPLERS.get(short) if call.name.startswith("jax.random.") else None
    if short in tables.CREATORS or (short == "arange" and len(call.args) == 1):
        position = 0
    shape = None if position is None else call.get(position, "shape")
    if shape and any(_counts(size, loop, m.at(call.node)) for size in nodes([shape])):
        cause = m.at(call.node)
    if cause:
        loop.resized[result.identity] = cause


def _cause(m: Machine, value: Value, loop: Repeat) -> Place | None:
    """What gives the array or the list another size on each pass."""
    identity = value.identity if type(value) is Data else None
    if identity and identity.step is None and identity.parent:  # `x[None]`
        identity = identity.parent
    if identity and identity in loop.resized:
        return loop.resized[identity]
    frame = loop.place.frame
    for name, statement in _growing(loop.place).items():
        held = frame.scope.slots.get(name)
        if type(held) is Data and held.identity is identity and type(statement) is ast.Assign:
            if held.identity.born > loop.born:
                return Place(frame, statement)
            # Another variable may hold the array that it starts as. This asks for a second pass.
            m.note((loop, "grows"), (name,))
        elif held is value:
            return Place(frame, statement)
    return None


def _growing(loop: Place) -> dict[str, ast.stmt]:
    """The variables that each pass adds to, and that nothing else in the loop may shorten."""
    node = loop.node
    found: dict[str, ast.stmt] | None = node.__dict__.get("growing")  # Kept as long as the tree.
    if found is None:
        body = node.body if isinstance(node, (ast.For, ast.While)) else []
        found = {name: s for s in body if (name := _grown_by(s, loop.source))}
        if found and "maxlen" in loop.source.text:  # A bounded deque drops its oldest item.
            found = {name: s for name, s in found.items() if type(s) is ast.Assign}
        for statement in scopes.statements(body) if found else ():
            for name in _changed_by(statement):
                if found.get(name, statement) is not statement:
                    del found[name]
        node.__dict__["growing"] = found
    return found


def _grown_by(statement: ast.stmt, source: Source) -> str:
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append"))):
            return name
        case ast.AugAssign(ast.Name(name), ast.Add(), ast.List([_])):
            return name
        case ast.Assign([ast.Name(name)], ast.BinOp(ast.Name(old), ast.Add(), ast.List([_]))):
            return name if name == old else ""
        case ast.Assign([ast.Name(name)], ast.Call(function) as call) if call.args or call.keywords:
            first = scopes.arguments(call)[0]
            parts = map(scopes.dotted_name, getattr(first, "elts", [first]))
            is_joined = JOINS.search(spellings.usual_name(function, source))
            return name if is_joined and name in parts else ""
    return ""


def _changed_by(statement: ast.stmt) -> list[str]:
    changed = [*scopes.targets(statement), *getattr(statement, "targets", ())]
    value = getattr(statement, "value", None)
    parts = scopes.walk(value) if value else ()
    changed += [p for p in parts if type(p) is ast.Attribute and p.attr in SHORTENING]
    is_procedure = type(statement) is ast.Expr and type(value) is ast.Call
    if is_procedure and type(value) is ast.Call and scopes.dotted_name(value.func) != "print":
        changed += [argument for argument in value.args if type(argument) is ast.Name]
    return [root.id for target in changed if (root := scopes.root_name(target))]


def _is_long(loop: Repeat) -> bool:
    """A loop over a model's parts or a series' terms has few shapes, and meets them again."""
    if loop.passes is not None:
        return loop.passes >= repetition.ENOUGH_PASSES
    header = loop.place.source.line(loop.place.node.lineno)
    return ("range(" in header or type(loop.place.node) is ast.While) and not FEW.search(header)


def _is_timed(m: Machine, loop: Repeat) -> bool:
    """A benchmark reads the clock for each size."""
    latest = next(reversed(m.stopwatch.readings.values()), None) if m.stopwatch else None
    return latest is not None and latest.born > loop.born


def check_arguments(m: Machine, callee: Transformed, call: Call, static: Picked) -> None:
    loop = _loop(m)
    if loop is None or callee.born > loop.born or m.run.is_test or _is_timed(m, loop):
        return
    if not _is_long(loop) or any(guard.born > loop.born for guard in m.guards):
        return
    for key, value in call.by_key():
        cause = _cause(m, value, loop) if key not in static and type(value) is Data else None
        if cause and repetition.is_undecorated(repetition.frames_of(m, loop.place.node)):
            place, name = m.at(call.node_of(value)), parameter_name(callee, key)
            m.emit(VaryingShape(place, callee.name, callee.place, name, cause))
            return
