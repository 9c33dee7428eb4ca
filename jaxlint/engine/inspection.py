"""Watch one name through an analysis, and say whether it is traced there, and why.

Ordinary checks pay nothing for this: the watching interpreter stands in only while asked.
"""

import ast
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

from jaxlint.domain.context import Frame, Trace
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
from jaxlint.domain.trees import nodes
from jaxlint.domain.values import Const, Data, Extent, Maybe, Seq, Tracer, Value, kind_of, present
from jaxlint.engine import entries
from jaxlint.engine.interpreter import Interpreter
from jaxlint.models.arguments import picked
from jaxlint.models.boundary import signature
from jaxlint.models.tracers import strongest
from jaxlint.source import Node
from jaxlint.syntax import scopes

Level = Literal[
    "traced",
    "holds-traced",  # A container or an object with traced values in it.
    "traced-if-array",
    "differentiated",
    "static-argument",
    "static",
    "unknown",  # Under a trace.
    "concrete",  # Outside every trace, with every caller known.
    "unreached",  # Outside every trace, but a caller that is not seen may trace it.
]
DATA = (Data, Const, Extent, Seq, ListValue, DictValue, Instance)


class Watch(NamedTuple):
    """When to look: at the value of `node`, or at the variable `name` before or after it runs."""

    path: Path
    node: Node
    moment: Literal["value", "before", "after"] = "value"
    name: str = ""


class Sighting(NamedTuple):
    level: Level
    value: Value
    trace: Trace | None = None
    argument: str = ""  # The parameter of the transformed function that the value comes from.


@contextmanager
def watching(watch: Watch) -> Iterator[list[Sighting]]:
    """Gather a sighting for each time that an analysis in this block passes the place."""
    sightings: list[Sighting] = []
    called: set[Transformed] = set()
    wanted = _extent(watch.node)

    class Watcher(Interpreter):
        @staticmethod
        def looks_into(function: Function) -> bool:
            is_here = function.closure.source.path == watch.path
            return is_here and scopes.encloses(function.node, watch.node)

        def evaluate(self, node: ast.expr) -> Value:
            if not self._is_watched(node):
                return super().evaluate(node)
            self._look_at_variable("before")
            value = super().evaluate(node)
            if watch.moment == "value":
                self._look_at(value)
            return value

        def execute(self, block: Sequence[ast.stmt]) -> None:
            at = next((i for i, statement in enumerate(block) if self._is_watched(statement)), None)
            if at is None:
                super().execute(block)
                return
            super().execute(block[:at])
            self._look_at_variable("before")
            super().execute(block[at : at + 1])
            self._look_at_variable("after")
            super().execute(block[at + 1 :])

        def call(self, callee: Value, call: Call) -> Value:
            inner = callee
            while isinstance(inner, Bound | Partial | Transformed):
                if isinstance(inner, Transformed):
                    called.add(inner)
                inner = inner.function
            return super().call(callee, call)

        def _is_watched(self, node: Node) -> bool:
            return _extent(node) == wanted and self.frame.scope.source.path == watch.path

        def _look_at_variable(self, moment: str) -> None:
            if watch.moment == moment and (value := self.frame.scope.slots.get(watch.name)):
                self._look_at(value)

        def _look_at(self, value: Value) -> None:
            # What JAX310 assumes is a question, not something that the program does.
            is_assumed = any(trace.kind == "assumed" for trace in self.traces)
            if isinstance(present(value), DATA) and not self.dead and not is_assumed:
                sightings.append(_judge(self, value, called))

    namespace = vars(entries)
    namespace["Interpreter"] = Watcher
    try:
        yield sightings
    finally:
        namespace["Interpreter"] = Interpreter


def _extent(node: Node) -> tuple[object, ...]:
    """Equal for one node in two parses of a text."""
    return type(node), *(getattr(node, edge, None) for edge in node._attributes)


def _judge(m: Machine, value: Value, called: set[Transformed]) -> Sighting:
    inner = present(value)
    if not m.traces:
        return Sighting("concrete" if m.closed else "unreached", value)
    # Text may show a tracer without being one.
    tracer = strongest(part for part in nodes([inner]) if kind_of(part) != "text")
    if tracer:
        return Sighting(_level(inner, tracer), value, tracer.trace, tracer.argument)
    for trace, name, argument in _static_arguments(m, called):
        if _comes_from(inner, present(argument)):
            return Sighting("static-argument", value, trace, name)
    return Sighting("static" if _is_static(m, inner) else "unknown", value, m.traces[-1])


def _level(value: Value, tracer: Tracer) -> Level:
    if type(value) is not Data:
        return "holds-traced"
    if tracer.trace.kind == "grad":
        return "differentiated"
    return "traced-if-array" if value.kind == "unknown" else "traced"


def _is_static(m: Machine, value: Value) -> bool:
    def is_plain(part: Value) -> bool:
        if type(part) is not Data:
            return type(part) is not Maybe or is_plain(part.value)
        is_captured = m.closed and part.kind != "unknown" and part.identity.born < m.traces[0].born
        return is_captured or part.kind in ("scalar", "text", "numpy")

    return all(map(is_plain, nodes([value])))


def _static_arguments(m: Machine, called: set[Transformed]) -> Iterator[tuple[Trace, str, Value]]:
    """What the transforms around the present place were told to keep static."""
    frames = list(_frames(m.frame))
    for trace in m.traces:
        for callee in (callee for callee in called if callee.place is trace.place):
            found = signature(callee)
            static = picked(callee, "static_argnums", "static_argnames", Call(trace.call.node, []))
            for frame in frames if found and static else ():
                if found and frame.function is found.function and frame.born > trace.born:
                    arguments = zip(frame.scope.slots, frame.arguments, strict=False)
                    yield from ((trace, str(n), v) for n, v in arguments if n in (static or ()))


def _frames(frame: Frame) -> Iterator[Frame]:
    yield frame
    if frame.caller:
        yield from (place.frame for place in frame.caller.outwards())


def _comes_from(value: Value, argument: Value) -> bool:
    """Whether it is the argument, or an attribute or an item of that."""
    if not isinstance(value, Data) or not isinstance(argument, Data | Instance):
        return value is argument
    identity = value.identity
    while (
        identity is not argument.identity and identity.parent and type(identity.step) in (str, int)
    ):
        identity = identity.parent
    return identity is argument.identity
