"""`scan`, `while_loop`, `fori_loop`, `map`, `cond` and `switch`."""

import ast
from collections.abc import Sequence
from functools import partial

from jaxlint.domain.array_traits import axis_length, own_traits
from jaxlint.domain.context import Repeat, Trace, TraceKind
from jaxlint.domain.events import StructureMismatch
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Function
from jaxlint.domain.trees import exact_items, leaves, map_leaves, renewed, structure_difference
from jaxlint.domain.values import NONE, Data, Seq, Tracer, Value, as_int, bare, present
from jaxlint.models import (
    asking,
    boundary,
    contracts,
    dropped_loops,
    explicit,
    flow,
    gradients,
    kept_keys,
    optimizers,
    recompiling,
    shard_map,
    singularities,
    validity,
)
from jaxlint.models.boundary import returned, run_under, signature, traced
from jaxlint.models.key_sweeps import given_number
from jaxlint.models.spending import COUNTER
from jaxlint.models.tracers import concretise, holds_tracer, needs_concrete, strongest, use_buffers
from jaxlint.syntax import scopes

EQUINOX = "equinox.internal."


def _begin(m: Machine, call: Call, kind: TraceKind) -> Trace:
    use_buffers(m, call.values, call.node)
    return Trace(kind, call.name, m.at(call.node), m.at(call.node))


def _check(
    m: Machine, trace: Trace, function: Value, call: Call, operands: list[Value], start: int = 0
) -> None:
    for position, value in enumerate(() if call.name.startswith(EQUINOX) else operands, start):
        validity.check_traced(m, trace, function, call, position, value)


def _carry(m: Machine, init: Value, tracer: Tracer, repeat: Repeat) -> Value:
    flow.settle([init])

    def adjust(leaf: Data) -> None:
        repeat.inputs.update([leaf.identity, *(leaf.identity.children or {}).values()])
        if type(start := given_number(m, leaf)) is int:
            repeat.counters[leaf.identity] = start
        # What is known of the first pass's carry need not hold on the later ones.
        leaf.notes = leaf.notes.across_items()

    return traced(m, init, tracer, adjust=adjust)


def _end_loop(
    m: Machine, trace: Trace, repeat: Repeat, init: Value, carry: Value, call: Call
) -> Value:
    kept_keys.carried(m, carry, trace.born, trace.call)
    optimizers.carried(m, carry, repeat)
    dropped_loops.check(m, call, init, carry)
    shard_map.check_carry(m, trace, init, carry)
    difference = structure_difference(init, carry, is_carry=True)
    if difference := difference or contracts.growth(init, carry, repeat):
        m.emit(StructureMismatch(trace.call, call.name, True, *difference))
    if type(carry) is Data and carry.kind in ("unknown", "tree") and type(init) is not Data:
        # The body could not be followed, but its result has the structure of its input.
        alike = renewed(traced(m, init, Tracer(trace, "")))
        carry = map_leaves(alike, lambda v: Data(v.kind) if type(v) is Data else v)
    return returned(m, trace, carry, call.values)


def scan(m: Machine, call: Call) -> Value:
    body, init, xs = call.get(0, "f"), call.get(1, "init"), call.get(2, "xs") or NONE
    if body is None or init is None:
        return Data()
    if m.jit_disabled:
        return Seq((Data(), Data()))
    if not contracts.check_parameters(m, call, body, 2):
        return Seq((Data(), Data()))
    if length := call.get(3, "length"):
        concretise(m, length, "shape", "`lax.scan`", call.node, call.node_of(length))
    for option in (call.get(4, "reverse"), call.get(5, "unroll")):
        needs_concrete(m, call, option, "shape", "`lax.scan`")
    contracts.check_scanned(m, call, xs)
    flow.scanned(m, xs, "scan", call.node)
    explicit.scanned(m, xs, call.node)
    recompiling.check_bodies(m, call, [body])
    trace, repeat = _begin(m, call, "loop"), Repeat("body", call.name, m.at(call.node))
    _check(m, trace, body, call, [init, xs])
    args = [
        _carry(m, init, boundary.parameter_tracer(trace, body, 0), repeat),
        traced(
            m,
            Data() if call.is_open else xs,
            boundary.parameter_tracer(trace, body, 1),
            adjust=boundary.per_item(repeat),
        ),
    ]
    result = run_under(m, trace, body, Call(call.node, args), repeat)
    contracts.check_scan_result(m, call, result)
    validity.check_result(m, trace, result)
    pair = exact_items(result)
    carry, ys = pair if pair and len(pair) == 2 else (Data(), Data())
    carry = _end_loop(m, trace, repeat, init, carry, call)
    outputs = returned(m, trace, ys, call.values, stacked=True)
    _note_rows(outputs, as_int(length) or (axis_length(xs, 0) if type(xs) is Data else None))
    return Seq((carry, outputs))


def _note_rows(outputs: Value, count: int | None) -> None:
    for leaf in leaves([outputs]) if count else ():
        if own_traits(leaf).has_axes:
            leaf.identity.step = own_traits(leaf)._replace(rows=count)


def while_loop(m: Machine, call: Call) -> Value:
    test, body, init = call.get(0, "cond_fun"), call.get(1, "body_fun"), call.get(2, "init_val")
    if test is None or body is None or init is None or m.jit_disabled:
        return Data()
    if not all(contracts.check_parameters(m, call, function, 1) for function in (test, body)):
        return Data()
    trace, repeat = _begin(m, call, "loop"), Repeat("body", call.name, m.at(call.node))
    _check(m, trace, body, call, [init])
    recompiling.check_bodies(m, call, [test, body])
    for function in (test, body):
        argument = _carry(m, init, boundary.parameter_tracer(trace, function, 0), repeat)
        carry = run_under(m, trace, function, Call(call.node, [argument]), repeat)
        if function is test:
            contracts.check_predicate(m, call, goes_on := carry)
    result = flow.chosen_by(_end_loop(m, trace, repeat, init, carry, call), [goes_on])
    # Equinox's can be run backwards.
    return result if call.name.startswith(EQUINOX) else gradients.through_loop(m, result, call.node)


def fori_loop(m: Machine, call: Call) -> Value:
    body, init = call.get(2, "body_fun"), call.get(3, "init_val")
    if body is None or init is None or m.jit_disabled:
        return Data()
    if not contracts.check_parameters(m, call, body, 2):
        return Data()
    trace, repeat = _begin(m, call, "loop"), Repeat("body", call.name, m.at(call.node))
    index = Data("array", boundary.parameter_tracer(trace, body, 0), ())
    args = [index, _carry(m, init, boundary.parameter_tracer(trace, body, 1), repeat)]
    bounds = [call.get(0, "lower") or Data(), call.get(1, "upper") or Data()]
    repeat.item, repeat.stop = index, bounds[1]
    if (first := as_int(bounds[0])) is not None:
        repeat.counters[index.identity] = first
    _check(m, trace, body, call, [init], 1)
    recompiling.check_bodies(m, call, [body])
    carry = run_under(m, trace, body, Call(call.node, args), repeat)
    result = flow.chosen_by(_end_loop(m, trace, repeat, init, carry, call), bounds)
    # With concrete bounds it is a `scan`.
    return gradients.through_loop(m, result, call.node) if holds_tracer(bounds) else result


def lax_map(m: Machine, call: Call) -> Value:
    body, xs = call.get(0, "f"), call.get(1, "xs")
    if body is None or xs is None or m.jit_disabled:
        return Data()
    needs_concrete(m, call, call.kwargs.get("batch_size"), "shape", "`lax.map`")
    flow.scanned(m, xs, "lax.map", call.node)
    recompiling.check_bodies(m, call, [body])
    trace, repeat = _begin(m, call, "loop"), Repeat("body", call.name, m.at(call.node))
    item = traced(
        m, xs, boundary.parameter_tracer(trace, body, 0), adjust=boundary.per_item(repeat)
    )
    result = run_under(m, trace, body, Call(call.node, [item]), repeat)
    validity.check_result(m, trace, result)
    return returned(m, trace, result, call.values, stacked=True)


def cond(m: Machine, call: Call) -> Value:
    branches = [call.get(1, "true_fun") or Data(), call.get(2, "false_fun") or Data()]
    ends_in_a_branch = len(call.args) == 5 and (
        signature(call.args[4]) or (type(call.args[1]) is Seq and signature(call.args[2]))
    )
    if "false_operand" in call.kwargs or (ends_in_a_branch and not signature(call.args[1])):
        return Data()  # The old form, with an operand before each branch.
    contracts.check_predicate(m, call, call.get(0, "pred"))
    if m.formulas and (test := call.get(0, "pred")):
        used = [_read_by(branch, call) for branch in branches]
        singularities.check_cond(m, m.formulas, test, used, call.node)
    return _branch(m, call, branches, call.args[3:])


def _read_by(branch: Value, call: Call) -> list[Value]:
    """What it reads of its definer's variables, and the operands if it reads any of those."""
    if type(branch) is not Function:
        return []
    parameters = {parameter.arg for parameter in branch.node.args.args}
    own = parameters.union(*map(scopes.bound_names, scopes.own_statements(branch.node)))
    outer = ((str(name), value) for name, value in branch.closure.slots.items())
    read = [value for name, value in outer if name not in own and scopes.reads(branch.node, name)]
    if any(scopes.reads(branch.node, name) for name in parameters):
        read += leaves([*call.args[3:], call.kwargs.get("operand", NONE)])
    return read


def switch(m: Machine, call: Call) -> Value:
    branches = m.elements(call.get(1, "branches") or Data(), call.node)
    if branches.exact and len(branches.items) == 1:
        return m.call(branches.items[0], call.with_args(call.args[2:], {}))
    return _branch(m, call, branches.items or [Data()], call.args[2:])


def _tests_for_a_first_pass(m: Machine, call: Call) -> bool:
    match asking.plainly(m.at(call.node_of(call.args[0]))) if call.args else None:
        case ast.Compare(ast.Name(name), [ast.Eq()], [ast.Constant(0)]):
            return call.name.endswith("cond") and (name == "t" or bool(COUNTER.fullmatch(name)))
    return False


def _branch(m: Machine, call: Call, branches: Sequence[Value], operands: list[Value]) -> Value:
    if m.jit_disabled:
        return Data()
    operands = [call.kwargs["operand"]] if "operand" in call.kwargs else operands
    if not all(contracts.check_parameters(m, call, arm, len(operands)) for arm in branches):
        return Data()
    recompiling.check_bodies(m, call, branches)
    results: list[Value] = []

    def arm(function: Value) -> Value:
        trace = _begin(m, call, "branch")
        if not results:
            _check(m, trace, function, call, operands)
            trace.is_for_one_pass = _tests_for_a_first_pass(m, call)
        args = [
            traced(m, value, boundary.parameter_tracer(trace, function, i))
            for i, value in enumerate(operands)
        ]
        result = run_under(m, trace, present(function), Call(call.node, args, rest=call.rest))
        if not results:
            validity.check_result(m, trace, result)
        results.append(result)
        flow.settle([result])
        return returned(m, trace, result, call.values)

    selector = call.get(0, "pred", "index")
    chooser = selector.identity.child(call.name) if type(selector) is Data else None
    joined = m.either([partial(arm, function) for function in branches], call.node, chooser)
    for other in results[1:]:
        if difference := structure_difference(results[0], other):
            m.emit(StructureMismatch(m.at(call.node), call.name, False, *difference))
            return Data()
    if len(operands) == 1:
        dropped_loops.check_bare(m, call, operands[0], Seq(tuple(results)))
    return flow.chosen_by(joined, [selector])


def associative_scan(m: Machine, call: Call) -> Value:
    """It is plain Python, which calls its function on slices of the elements."""
    function, elements = call.get(0, "fn"), call.get(1, "elems")
    if function is None or elements is None:
        return Data()
    part = map_leaves(elements, bare)
    return m.call(function, Call(call.node, [part, part]))


def odeint(m: Machine, call: Call) -> Value:
    dynamics, start = call.get(0, "func"), call.get(1, "y0")
    if dynamics is None or start is None:
        return Data()
    trace = _begin(m, call, "loop")
    given = [start, Data("scalar"), *call.args[3:]]
    args = [
        traced(m, v, boundary.parameter_tracer(trace, dynamics, i)) for i, v in enumerate(given)
    ]
    result = run_under(m, trace, dynamics, Call(call.node, args, rest=call.rest))
    if type(start) is Data and type(result) is not Data:  # The start gives the structure.
        result = Data(start.kind, strongest(leaves([result])))
    return returned(m, trace, result, call.values, stacked=True)
