"""What the evaluation knows that a fix needs. The fix itself sees only the file's syntax."""

import ast
import re
from collections.abc import Iterator

from jaxlint.domain.context import Frame, Place, Trace
from jaxlint.domain.events import TraceEvent
from jaxlint.domain.objects import DictValue, Function, Instance, Scope
from jaxlint.domain.values import Const, Data, Seq, Value, present
from jaxlint.source import Node

Remedy = tuple[str, ...]


def either(*remedies: Remedy) -> Remedy:
    """The first of these that gives a fix. An empty string parts them."""
    return tuple(word for remedy in remedies if remedy for word in ("", *remedy))[1:]


def span(place: Place, node: Node | None = None) -> str:
    """Names the place's node, or another in the same file."""
    start, end = place.source.span(node or place.node)
    return f"{start.row} {start.column} {end.row} {end.column}"


def value_of(place: Place, node: ast.AST) -> Value | None:
    """What a variable, or a field or an item of one, last held in the place's function."""
    found: object = None
    match node:
        case ast.Constant():
            return Const(node.value)
        case ast.Name():
            scope: Scope | None = place.frame.scope
            while scope and node.id not in scope.slots:
                scope = scope.parent
            found = scope.slots[node.id] if scope else None
        case ast.Attribute() if type(owner := value_of(place, node.value)) is Instance:
            found = owner.slots.get(node.attr) or owner.cls.find(node.attr)
        case ast.Subscript(slice=ast.Constant(value=index)):
            holder = value_of(place, node.value)
            if type(holder) is DictValue:
                found = holder.content.known.get(index)
            elif type(holder) is Seq and holder.exact:
                found = next((item for at, item in enumerate(holder.items) if at == index), None)
    return present(found) if isinstance(found, Value) else None


def variables(place: Place, node: ast.AST) -> Iterator[tuple[str, Data]]:
    """Each variable, field or item in the expression that is known to hold data."""
    for part in ast.walk(node):
        if type(value := value_of(place, part)) is Data:
            yield ast.unparse(part), value


def traced_frames(place: Place, trace: Trace) -> list[Frame]:
    """The calls that lead from the transform to the place, outermost first."""
    frames = [outer.frame for outer in place.outwards()]
    return [frame for frame in reversed(frames) if frame.born > trace.born]


def safety(place: Place, trace: Trace) -> str:
    """Safe if the code runs only under the transform, so that it has no working caller."""
    functions = [frame.function for frame in traced_frames(place, trace)]
    if trace.kind in ("layer", "assumed") or not functions:
        return "unsafe"
    if functions[0] and trace.place.node in getattr(functions[0].node, "decorator_list", ()):
        functions = functions[1:]
    return "safe" if all(f and _has_one_user(f) for f in functions) else "unsafe"


def printed(event: TraceEvent) -> Remedy:
    """For a call of `print`, or a piece of its text. The fix is told which parts are arrays."""
    traced = {name: v for name, v in variables(event.place, event.place.node) if v.tracer}
    if any(value.kind == "text" for value in traced.values()):
        return ()  # The tracer was formatted earlier, and no way of printing can undo that.
    is_spread = event.trace.kind in ("pmap", "shard_map")  # Every device would print.
    arrays = [name for name, value in traced.items() if value.kind != "unknown"]
    return "print", "unsafe" if is_spread else safety(event.place, event.trace), *arrays


def _has_one_user(function: Function) -> bool:
    """It is named once besides its definition, and other modules are not meant to import it."""
    if isinstance(function.node, ast.Lambda):
        text = function.closure.source.line(function.node.lineno)
        return not re.match(r"\s*[\w.]+\s*=\s*lambda\b", text)
    is_nested = function.closure.parent is not None and function.class_scope is None
    is_private = function.name.startswith("_") and not function.name.endswith("__")
    mentions = re.findall(rf"\b{function.name}\b", function.closure.source.text)
    return (is_nested or is_private) and len(mentions) == 2
