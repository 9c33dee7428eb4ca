"""Run a function as if its arrays were traced, though no transform is in sight."""

import ast
from collections.abc import Collection, Hashable

from jaxlint.domain.context import Trace
from jaxlint.domain.events import Concretised
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import (
    FILTERED,
    UNSEEN,
    Bound,
    Call,
    Class,
    Function,
    Instance,
    Transformed,
)
from jaxlint.domain.trees import is_static
from jaxlint.domain.values import (
    HOLDS_AN_ARRAY,
    NONE,
    Data,
    Kind,
    Maybe,
    Tracer,
    Value,
    is_none,
    is_number,
)
from jaxlint.engine import numeric
from jaxlint.models import arguments, boundary, flattening, tables
from jaxlint.patterns import regex
from jaxlint.syntax.scopes import dotted_name, walk

ON_THE_HOST = regex(r"\b(str|Path)\b|[Ll]oader")
MOST_SLIPS = 2
PYTHON_ITEMS = tables.names("str float int bool")
PYTHON_CONTAINERS = tables.names("list dict tuple set")


def is_layer(call: Function, cls: Class) -> bool:
    """Equinox's modules also serve as plain records, whose work may be with files and data sets."""
    if cls.family != "equinox":
        return cls.is_layer
    required = [p for p in call.node.args.args if p.arg not in call.defaults]
    return not any(ON_THE_HOST.search(_type_names(p.annotation)) for p in required if p.annotation)


def _type_names(annotation: ast.expr) -> str:
    return " ".join(map(dotted_name, walk(annotation)))


def as_layer(function: Function, callee: Value, m: Machine) -> None:
    place, events = m.at(function.node), m.run.events
    trace, start = Trace("layer", function.name, place, place), len(events)
    if type(callee) is Bound and type(callee.receiver) is Instance:
        _trace_weights(m, callee.receiver, trace)
    _run(m, trace, callee, numeric.layer_inputs(function), ())
    failures = [e for e in events[start:] if type(e) is Concretised and e.trace is trace]
    if _is_written_for_the_host(failures):
        dropped = set(map(id, failures))
        events[start:] = [event for event in events[start:] if id(event) not in dropped]


def _trace_weights(m: Machine, layer: Instance, trace: Trace) -> None:
    """The transform that traces a layer's input is given the layer too, to train it."""
    for name, value in list(layer.slots.items()):
        if type(value) is not Data or is_static(layer, name):
            continue
        is_a_field = layer.cls.family == "equinox" and value.kind == "array"
        if is_a_field or (layer.cls.family == "nnx" and value.identity.step == HOLDS_AN_ARRAY):
            tracer = Tracer(trace, f"self.{name}")
            m.store.write(
                layer, name, Data(value.kind, tracer, value.shape, identity=value.identity)
            )


def _is_written_for_the_host(failures: list[Concretised]) -> bool:
    """A slip is in a place or two. More, or a promise of Python values, shows an eager module."""
    lines = {(event.place.source, event.place.node.lineno) for event in failures}
    functions = (place.frame.function for event in failures for place in event.place.outwards())
    results = (getattr(function.node, "returns", None) for function in functions if function)
    return len(lines) > MOST_SLIPS or any(map(_names_python_values, filter(None, results)))


def _names_python_values(annotation: ast.expr) -> bool:
    """A bare `int` or `bool` does not count: a size or a flag is just what a layer slips on."""
    names = {name.lower() for name in _type_names(annotation).split()}
    has_items = not names.isdisjoint(PYTHON_ITEMS)
    return (
        has_items
        and names <= PYTHON_ITEMS | PYTHON_CONTAINERS
        and not names <= {"int", "bool", "tuple"}
    )


def as_jitted(function: Function, callee: Value, jit: Transformed | None, m: Machine) -> None:
    """With a `jit` of its own, what is left to try is its optional arguments."""
    place, events = m.at(function.node), m.run.events
    owner = function.class_scope and function.class_scope.slots.get("__class__")
    name = f"{owner.name}.{function.name}" if type(owner) is Class else function.name
    trace, start = Trace("assumed", name, place, place), len(events)
    receiver = callee.receiver if type(callee) is Bound else None
    if type(receiver) is Instance and function.name != "__init__":
        callee = Bound(function, _as_an_argument(receiver, Tracer(trace, "self")))
    if jit is None:
        _run(m, trace, callee, numeric.traced_parameters(function), ())
    else:
        picked = arguments.picked(jit, "static_argnums", "static_argnames", Call(place.node, []))
        static = {arguments.parameter_name(jit.function, key) for key in picked or ()}
        numbers = {name for name, value in function.defaults.items() if is_number(value)}
        trace.overridden = frozenset(numbers - static)
        if picked is not None and type(jit.function) is Function:
            _run(m, trace, callee, dict.fromkeys(sorted(trace.overridden), "array"), static)
    events[start:] = [event for event in events[start:] if isinstance(event, Concretised)]


def as_made_under_jit(constructor: Function, cls: Class, m: Machine) -> None:
    """Most objects are made before any trace, so only what is done to an argument counts.

    A pytree or a distribution is made under one as a matter of course, and so is a layer whose
    weights are to be sharded or restored.
    """
    events, start = m.run.events, len(m.run.events)
    as_jitted(constructor, Bound(constructor, Instance(cls, {UNSEEN: NONE})), None, m)
    if cls.family not in ("struct", "equinox", "nnx") and not _is_a_distribution(cls):
        events[start:] = [e for e in events[start:] if type(e) is Concretised and e.tracer.argument]


def _as_an_argument(instance: Instance, tracer: Tracer) -> Instance:
    """A pytree has its fields traced. Any other object is static, or is closed over."""
    cls, children = instance.cls, flattening.leaves_of(instance.cls)
    slots: dict[Hashable, Value] = {UNSEEN: NONE}
    if children:
        slots |= {name: value for name, value in instance.slots.items() if name not in children}
    elif cls.family == "equinox" or (cls.family == "dataclass" and cls.may_be_node):
        slots[FILTERED] = NONE  # Only what is annotated as an array is taken to be traced.
    elif cls.family != "struct":
        return instance
    return Instance(cls, slots, tracer=tracer)


def _is_a_distribution(cls: Class) -> bool:
    bases = (dotted_name(base) for own in cls.lineage if own.node for base in own.node.bases)
    return any(base.endswith(("Distribution", "Bijector")) for base in bases)


def _run(
    m: Machine, trace: Trace, callee: Value, kinds: dict[str, Kind], static: Collection[str]
) -> None:
    found = boundary.signature(callee)
    required = found.positional[: found.required] if found else ()
    defaults = found.function.defaults if found else {}

    def argument(name: str) -> Value:
        value = Data() if name in static else Data(kinds.get(name, "unknown"), Tracer(trace, name))
        return Maybe(value) if is_none(defaults.get(name)) else value

    keywords = {name: argument(name) for name in kinds if name not in required}
    call = Call(trace.place.node, list(map(argument, required)), keywords, more_keywords=True)
    boundary.run_under(m, trace, callee, call)
    trace.active = False
    m.unentered.clear()
