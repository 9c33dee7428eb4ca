"""What differentiation asks of a function, and what silently stops it."""

from jaxlint.domain.array_traits import has_axes, is_integral
from jaxlint.domain.context import Trace
from jaxlint.domain.hazards import GradientCut, InvalidGradient, ReverseThroughLoop
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import UNKNOWN_RECORD, Call, DictValue, Instance, ListValue, Transformed
from jaxlint.domain.trees import exact_items, leaves, map_leaves, nodes
from jaxlint.domain.values import (
    NO_NOTES,
    Const,
    Data,
    Notes,
    Seq,
    Slope,
    Value,
    is_array,
    is_const,
    is_none,
)
from jaxlint.models import dependence, singularities, validity
from jaxlint.models.arguments import is_filtered, parameter_name
from jaxlint.models.tracers import slope_of
from jaxlint.source import Node


def check_inputs(m: Machine, callee: Transformed, call: Call, trace: Trace, at: list[int]) -> None:
    if is_filtered(callee) or callee.name.startswith("flax."):
        return
    for position in at:
        value = call.get(position)
        if value is None:
            if not call.rest and position >= 0 and call.node is not callee.place.node:
                what = f"argument {position}, but the call passes {len(call.args)} by position"
                m.emit(InvalidGradient(m.at(call.node), callee.name, "position", what))
            continue
        validity.check_traced(m, trace, callee, call, position, value)
        parts = nodes([value])
        classes = [part.cls for part in parts if type(part) is Instance]
        may_be_static = any(c is UNKNOWN_RECORD or c.family in ("equinox", "nnx") for c in classes)
        if not trace.allows_integers and not may_be_static and any(map(is_integral, parts)):
            place = m.at(call.node_of(value))
            m.emit(InvalidGradient(place, callee.name, "input", parameter_name(callee, position)))


def check_result(m: Machine, callee: Transformed, trace: Trace, result: Value) -> None:
    """`result` is what the function returned, and `trace` is still active."""
    has_aux = Data() if callee.is_open else callee.options.get("has_aux", Const(False))
    if type(has_aux) is not Const:
        return
    if has_aux.value:
        pair = exact_items(result)
        if pair is None or len(pair) != 2:
            is_single = is_array(result) and type(result) is Data and result.shape == ()
            if is_single or pair is not None:
                what = "a single number" if is_single else f"{len(pair or ())} values"
                m.emit(InvalidGradient(trace.call, callee.name, "pair", what))
            return
        result = pair[0]
        singularities.doubt(m, pair[1])
    if callee.name.endswith("grad") and (what := _no_real_scalar(result)):
        m.emit(InvalidGradient(trace.call, callee.name, "result", what))
        return
    singularities.check_output(m, m.formulas or {}, trace, result)
    if trace.is_reverse:
        dependence.check_output(m, m.formulas or {}, trace, result)
    for leaf in leaves([result]):
        slope, cut = slope_of(leaf), leaf.notes.cut
        if slope and slope.blocked and slope.trace is trace:
            m.emit(ReverseThroughLoop(trace.call, callee.name, slope.blocked))
        if cut and cut.trace is trace:
            m.emit(cut)


def _no_real_scalar(value: Value) -> str:
    if type(value) is Seq:
        return "a tuple"
    if isinstance(value, (ListValue, DictValue)):
        return "a list" if type(value) is ListValue else "a dict"
    if type(value) is Instance and value.cls.family == "namedtuple":
        return f"a `{value.cls.name}`"
    if type(value) is Data and has_axes(value):
        is_known = value.shape and None not in value.shape
        return f"an array of shape {value.shape}" if is_known else "an array with an axis"
    return (
        "None" if is_none(value) else "an integer" if is_array(value) and is_integral(value) else ""
    )


def allows_integers(callee: Transformed) -> bool:
    return callee.is_open or not is_const(callee.options.get("allow_int", Const(False)), False)


def through_loop(m: Machine, result: Value, node: Node) -> Value:
    """The result of a loop whose length is dynamic, which cannot be run backwards."""

    def leaf(value: Value) -> Value:
        slope = slope_of(value)
        if slope is None or type(value) is not Data or value.tracer is None:
            return value
        tracer = value.tracer._replace(slope=Slope(slope.trace, m.at(node)))
        return Data(value.kind, tracer, value.shape, value.notes, value.identity)

    return map_leaves(result, leaf) if m.differentiating else result


def cut(m: Machine, value: Value, operation: str, node: Node) -> Notes:
    """The notes of a Python number that is taken out of a differentiated array."""
    slope = slope_of(value) if m.differentiating and type(value) is Data else None
    is_concrete = type(value) is Data and value.tracer and value.tracer.trace.kind == "grad"
    if slope is None or not is_concrete or type(value) is not Data or value.kind == "unknown":
        return NO_NOTES
    return Notes(cut=GradientCut(m.at(node), slope.trace, operation))
