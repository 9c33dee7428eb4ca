"""`grad` and its kin, and functions with a derivative rule of their own."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager

from jaxlint.domain.array_traits import Traits, is_integral
from jaxlint.domain.context import Trace
from jaxlint.domain.dtypes import is_floating
from jaxlint.domain.machine import MESH_FACTS, Machine
from jaxlint.domain.objects import Call, Function, Transformed
from jaxlint.domain.store import Cell
from jaxlint.domain.trees import constants, exact_items, leaves, map_leaves, nodes, renewed
from jaxlint.domain.values import (
    FALSE,
    NONE,
    Const,
    Data,
    Foreign,
    Identity,
    Kind,
    Notes,
    Seq,
    Value,
    bare,
    is_array,
    is_const,
    is_none,
    kind_of,
    many,
)
from jaxlint.models import contracts, gradients, opaque, replicas, shapes, unused_argument, validity
from jaxlint.models.arguments import Picked, begin, picked, traced_call
from jaxlint.models.boundary import returned, run_under
from jaxlint.models.tracers import abstract, result_tracer, slope_of, strongest, with_slope
from jaxlint.syntax import scopes

LINEAR_MAPS = ("jax.vjp", "jax.linearize")  # The makers of the function that each returns.
SLOPE_KINDS: dict[Kind, Kind] = {
    "array": "array",
    "numpy": "array",
    "scalar": "array",
    "tree": "tree",
}


def grad(m: Machine, callee: Transformed, call: Call) -> Value:
    trace, argnums = begin(m, "grad", callee, call), callee.options.get("argnums", Const(0))
    positions = [
        n for n in (None if callee.is_open else constants(argnums)) or () if isinstance(n, int)
    ]
    if not call.rest and not call.is_supposed:
        positions = [n + len(call.args) if -len(call.args) <= n < 0 else n for n in positions]
    others: Picked = {key for key, _ in call.by_key() if key not in positions}
    trace.is_reverse = not callee.name.endswith("jacfwd")
    trace.allows_integers = gradients.allows_integers(callee)
    gradients.check_inputs(m, callee, call, trace, positions)
    for position in positions:
        unused_argument.check(m, callee, call, position)
    inner = traced_call(m, callee, call, trace, others)
    inner.rest = call.rest
    with _differentiating(m, trace.is_reverse or m.differentiating):
        result = run_under(m, trace, callee.function, inner)
        gradients.check_result(m, callee, trace, result)
    result = returned(m, trace, result, call.values, as_it_is="has_aux" in callee.options)
    slopes = [_slope(m, call.get(n) or Data(), result, call, trace) for n in positions]
    gradient = Data() if not slopes else slopes[0] if type(argnums) is Const else Seq(tuple(slopes))
    if m.traces and positions:
        replicas.differentiated(m, trace, gradient, call.node_of(call.get(positions[0]) or NONE))
    has_aux = Data() if callee.is_open else callee.options.get("has_aux", Const(False))
    if "value_and" in callee.name:
        if type(result) is Data and type(has_aux) is Const:
            loss = result.as_kind("array")
            result = Seq((loss.renamed(), result.renamed())) if has_aux.value else loss
        return Seq((result, gradient))
    if type(has_aux) is not Const:
        return Data()
    pair = exact_items(result)
    if "grad" not in callee.name:
        output = (pair[0] if pair else Data()) if has_aux.value else result
        jacobian = _jacobian(output, gradient)
        gradient = _jacobian(jacobian, gradient) if "hessian" in callee.name else jacobian
    return Seq((gradient, pair[-1] if pair else Data())) if has_aux.value else gradient


def _jacobian(output: Value, gradient: Value) -> Value:
    """The output's structure, with that of the gradient in place of each array."""
    tracer = strongest(leaves([gradient]))

    def leaf(value: Value) -> Value:
        if is_array(value):
            return renewed(gradient)
        if is_none(value):
            return value
        return (
            Data("tree", tracer) if tracer else Data(identity=Identity(step=Traits(is_of_jax=True)))
        )

    return map_leaves(renewed(output), leaf)


@contextmanager
def _differentiating(m: Machine, is_on: bool) -> Iterator[None]:
    outer = m.differentiating, m.formulas
    m.differentiating = is_on
    if is_on and m.formulas is None:
        m.formulas = {}
    try:
        yield
    finally:
        m.differentiating, m.formulas = outer


def _slope(m: Machine, primal: Value, result: Value, call: Call, trace: Trace) -> Value:
    tracer = result_tracer(m, leaves([result, *call.values])) if m.traces else None
    # With `check_vma`, the gradient of a replicated input is summed over the shards.
    is_summed = trace.exchanges or any(outer.sums_gradients for outer in m.traces)
    outputs = [] if is_summed else leaves([result])[:1]
    notes = (
        Notes(varies=outputs[0].notes.varies)
        if outputs and outputs[0].notes.varies
        else Data().notes
    )

    is_plain = trace.name.removeprefix("jax.") in ("grad", "value_and_grad")

    def leaf(value: Value) -> Value:
        if is_none(value):
            return value
        shape = shapes.of(value) if "grad" in trace.name else None
        kind = SLOPE_KINDS.get(kind_of(value), "tree" if m.staging and is_plain else "unknown")
        identity = Identity(step=Traits(is_of_jax=True)) if kind_of(value) == "unknown" else None
        return Data(kind, tracer, shape, notes, identity)

    return map_leaves(renewed(primal), leaf)


def linearise(m: Machine, call: Call) -> Value:
    """`jvp`, `vjp` and `linearize`, which wrap a function and call it in one step."""
    is_forward = call.name.endswith("jvp")
    callee = Transformed(call.name, call.get(0, "fun", "f") or Data(), {}, m.at(call.node))
    primals = exact_items(call.get(1, "primals")) if is_forward else call.args[1:]
    given = Call(call.node, list(primals or ()), rest=Data() if primals is None else call.rest)
    trace = begin(m, "grad", callee, given)
    trace.is_reverse = call.name == "jax.vjp" and _keeps_the_pullback(m, call)
    inner = traced_call(m, callee, given, trace, set())
    for position, primal in enumerate(given.args if trace.is_reverse else ()):
        # Unlike `grad`, it has no `argnums` and takes integers, which mostly come later.
        if is_integral(primal) or (position and not is_floating(primal)):
            inner.args[position] = map_leaves(inner.args[position], _without_slope)
    with _differentiating(m, trace.is_reverse or m.differentiating):
        result = run_under(m, trace, callee.function, inner)
        if trace.is_reverse and exact_items(result) is None:  # Of several, some may be counts.
            callee.options, callee.is_open = call.kwargs, call.more_keywords
            gradients.check_result(m, callee, trace, result)
    result = returned(m, trace, result, call.values, as_it_is="has_aux" in call.kwargs)
    has_aux = call.kwargs.get("has_aux", Data() if call.more_keywords else FALSE)
    parts = exact_items(result) if is_const(has_aux, True) else (result,)
    if type(has_aux) is not Const or not parts:
        return many()
    output, *aux = parts
    if is_forward:
        return Seq((output, renewed(output), *aux))
    like = output if call.name == "jax.linearize" else Seq(tuple(given.args))
    is_known = call.name in LINEAR_MAPS and given.rest is None
    return Seq((output, Foreign(call.name, {"like": like}) if is_known else Data(), *aux))


def call_linear_map(m: Machine, callee: Foreign, call: Call) -> Value:
    """That of `vjp` gives arrays like the inputs, and that of `linearize` like the output."""
    like = callee.options["like"]
    result = opaque.call_unknown(m, call)
    tracer = result_tracer(m, [result, *leaves([like])])

    def leaf(value: Value) -> Value:
        if is_none(value):
            return value
        # The cotangent of an integer is a constant, and of NumPy.
        kind = "unknown" if is_integral(value) else SLOPE_KINDS.get(kind_of(value), "unknown")
        return Data(kind, tracer, shapes.of(value))

    return map_leaves(renewed(like), leaf)


def _without_slope(value: Value) -> Value:
    if type(value) is not Data:
        return value
    return Data(
        value.kind, with_slope(value.tracer, None), value.shape, value.notes, value.identity
    )


def _keeps_the_pullback(m: Machine, call: Call) -> bool:
    """Nothing goes backwards until the second result of `vjp` is called."""
    match m.frame.statement:
        case ast.Assign([ast.Tuple([_, ast.Name(name), *_])], value) if value is call.node:
            scope = m.frame.function.node if m.frame.function else m.run.tree
            return scope is not None and bool(scopes.reads(scope, name)) and name != "_"
    return False


def define_rules(m: Machine, function: Transformed, how: str, call: Call) -> Value:
    """`f.defjvp(rule)` and `f.defvjp(forward, backward)`."""
    rules = tuple(
        filter(None, (call.get(0, "jvp", "fwd"), call.get(1, "bwd") if how == "defvjp" else None))
    )
    m.run.rules_of[function.place.node] = rules
    if how == "defvjp":
        contracts.check_backward_rule(m, function, call.get(1, "bwd") or Data())
        m.run.residual_savers.update(rule.node for rule in rules[:1] if type(rule) is Function)
    return rules[0] if how == "defjvp" and rules else NONE


def custom_derivative(m: Machine, callee: Transformed, call: Call) -> Value:
    """The function's own operations are not differentiated."""
    if m.traces and callee.name == "jax.custom_vjp":
        validity.check_nondifferentiable(m, callee, call)
        for trace in m.traces:
            trace.exchanges |= trace.kind == "grad"  # Its backward rule may.
    slope = slope_of(Data(tracer=strongest(nodes(call.values)))) if m.differentiating else None
    with _differentiating(m, False):
        formulas, m.formulas = m.formulas, None
        result = _run_primal(m, callee, call)
        m.formulas = formulas

    def leaf(value: Value) -> Value:
        if type(value) is not Data:
            return value
        return Data(value.kind, with_slope(value.tracer, slope), value.shape, value.notes)

    return map_leaves(result, leaf) if slope else result


def _run_primal(m: Machine, callee: Transformed, call: Call) -> Value:
    """Eagerly and under bare `grad` the function sees concrete values; under `jit`, tracers."""
    if m.staging is None or m.staging.kind == "assumed":  # No fault is certain under the latter.
        concrete = [map_leaves(value, _without_gradient) for value in call.args]
        result = m.call(callee.function, call.with_args(concrete))
        inputs = Data(tracer=strongest(leaves(call.values)))
        return map_leaves(
            result,
            lambda v: (
                Data(v.kind, strongest([v, inputs])) if type(v) is Data and inputs.tracer else v
            ),
        )
    static = picked(callee, "nondiff_argnums", "nondiff_argnames", call)
    trace = begin(m, "checkpoint", callee, call)
    inner = traced_call(m, callee, call, trace, static)
    if m.traces[-1].kind == "grad":  # The rules then run as plain Python, on numbers as they are.
        pairs = zip(call.args, inner.args, strict=True)
        inner.args = [given if _may_be_a_number(given) else copy for given, copy in pairs]
    rules = m.run.rules_of.get(callee.place.node)
    is_differentiated = any(outer.kind == "grad" for outer in m.traces)
    is_in_rule = any(outer.place is callee.place for outer in m.traces)
    result = run_under(m, trace, callee.function, inner)
    if rules and is_differentiated and not is_in_rule and static is not None and not call.kwargs:
        with m.store.discarding():  # A rule repeats the function's work, keys and all.
            facts = m.ledger.slots
            ledger, m.ledger = m.ledger, Cell({k: facts[k] for k in MESH_FACTS if k in facts})
            _run_rules(m, trace, rules, inner, static, result)
            m.ledger = ledger
    return returned(m, trace, result, call.values)


def _may_be_a_number(value: Value) -> bool:
    is_unknown = type(value) is Data and value.kind == "unknown" and not value.tracer
    return is_unknown or kind_of(value) == "scalar"


def _run_rules(
    m: Machine, trace: Trace, rules: tuple[Value, ...], call: Call, static: Picked, result: Value
) -> None:
    fixed = [value for position, value in enumerate(call.args) if position in static]
    primals = Seq(
        tuple(value for position, value in enumerate(call.args) if position not in static)
    )
    if len(rules) == 1:
        run_under(m, trace, rules[0], call.with_args([*fixed, primals, map_leaves(primals, bare)]))
    else:
        pair = exact_items(run_under(m, trace, rules[0], call))
        cotangent = map_leaves(result, bare)
        run_under(
            m, trace, rules[1], call.with_args([*fixed, pair[-1] if pair else Data(), cotangent])
        )


def _without_gradient(leaf: Value) -> Value:
    if type(leaf) is Data and leaf.tracer:
        return Data(leaf.kind, abstract(leaf.tracer), leaf.shape, leaf.notes, leaf.identity)
    return leaf
