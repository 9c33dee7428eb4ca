"""The layers and modules of Equinox and Flax."""

import ast

from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import (
    Call,
    Class,
    Function,
    Instance,
    Partial,
)
from jaxlint.domain.trees import children, exact_items, leaves, map_leaves, nodes, renewed
from jaxlint.domain.values import (
    FALSE,
    HOLDS_AN_ARRAY,
    NONE,
    SEEN_WHOLE,
    TRUE,
    Const,
    Data,
    External,
    Foreign,
    Identity,
    Seq,
    Value,
    as_text,
    is_array,
    is_const,
    kind_of,
    present,
)
from jaxlint.models import (
    arrays,
    boundary,
    dependence,
    explicit,
    flow,
    layer_options,
    linen_scopes,
    nnx_state,
    random,
    requirements,
    snapshots,
    spending,
    tables,
    weights,
)
from jaxlint.models.tracers import needs_concrete, result_tracer, slope_of, strongest
from jaxlint.syntax import scopes, spellings

LAYER_MODULES = ("equinox.nn.", "flax.linen.", "flax.nnx.", "haiku.")
# Layers whose result is no single array, and Equinox layers that ignore the key they are given.
RETURN_SEVERAL = (
    "Cell",
    "RNN",
    "Sequential",
    "Lambda",
    "Bidirectional",
    "Shared",
    "Spectral",
    "LSTM",
    "GRU",
    "Core",
    "BatchApply",
    "ExponentialMoving",
    "EMA",
    "VectorQuant",
)
VARIABLES = tables.names("Param Variable BatchStat Cache", "flax.nnx.")
WITH_STATE = "equinox.nn.make_with_state.<result>"
FIRST_OPTIONS: dict[str, tuple[str, ...]] = {
    "Sequential": ("layers",),
    "Dropout": ("rate",),
    "Lambda": ("fn",),
}
POSITIONAL_OPTIONS = {
    "equinox.nn.BatchNorm": ("input_size", "axis_name"),
    "equinox.nn.Dropout": ("rate", "inference"),
    **dict.fromkeys(requirements.ATTENTION, ("num_heads",)),
}
APPLIED = "applied variables"  # Those of the running `apply`, while they are differentiated.
FLAGS = ("deterministic", "use_running_average", "inference", "is_training")


def make_layer(m: Machine, call: Call) -> Value:
    if call.name.startswith("equinox.") and call.name != "equinox.nn.Identity":
        spending.spend(m, call, call.kwargs.get("key"), "draw")
    _test_flags(m, call)
    layer_options.check(m, call)
    arrays.needs_static_parameters(m, call)
    named = POSITIONAL_OPTIONS.get(call.name) or FIRST_OPTIONS.get(call.name.rpartition(".")[2], ())
    options = call.kwargs | dict(zip(named, call.args, strict=False))
    if not call.is_open and len(call.args) <= len(named):
        options[SEEN_WHOLE] = TRUE
    if linen_scopes.WITH_PARAMETERS.match(call.name) or call.name in requirements.FLAG_OF:
        linen_scopes.check_creation(m, call.name.rpartition(".")[2], call)
    return Foreign(call.name, options)


def _test_flags(m: Machine, call: Call) -> None:
    for name in FLAGS:
        flag = call.kwargs.get(name)
        if type(flag) is Data:
            needs_concrete(m, call, flag, "branch", f"a layer's `{name}=`")


def call_layer(m: Machine, layer: Foreign, call: Call) -> Value:
    if layer.maker == "haiku.BatchNorm" and type(flag := call.get(1)) is Data:
        needs_concrete(m, call, flag, "branch", "a layer's `is_training`")
    _test_flags(m, call)
    requirements.check_layer(m, layer, call)
    note_partitioning(m, list(layer.options.values()))
    if m.traces and ("Dropout" not in layer.maker or _drops_out(layer)):
        nnx_state.layer_called(m, layer, call)
    key = call.kwargs.get("key") or call.kwargs.get("rng")
    switches = [call.kwargs.get(name) or layer.options.get(name) for name in FLAGS]
    switches += call.args[1:2] if layer.maker == "flax.linen.Dropout" else ()
    # A flag that is not known is taken to allow training, which is what the key is passed for.
    if _drops_out(layer) and not any(is_const(switch, True) for switch in switches):
        spending.spend(m, call, key, "draw", "Dropout")
        m.note("uses streams", True)
        random.drop_out(m, key, call)
    if layer.maker.endswith(".Sequential") and len(call.args) == 1:
        _run_members(m, layer, call)
    if layer.maker.endswith(".Embed") and len(call.values) == 1:
        explicit.indexed(m, None, tuple(call.values), call.node)
    flow.settle(call.values)
    varied = _weights(m, layer) if m.differentiating else []
    result = arrays.computed(m, [value for value in call.values if value is not key], call.node)
    result.tracer = strongest([result, *varied]) if varied else result.tracer
    if slope_of(result):  # Without one, the layer's own weights may still have a gradient.
        dependence.link(m, result, call.values, call.node)
    is_stateful = (
        "Norm" in layer.maker and layer.maker.startswith("equinox.") and len(call.values) > 1
    )
    if is_stateful or _may_return_several(layer, call):
        result.kind = "unknown"
    return result


def _run_members(m: Machine, sequence: Foreign, call: Call) -> None:
    """The user's own functions among the layers, as far as each gets one argument."""
    value = call.args[0]
    for member in exact_items(sequence.options.get("layers")) or ():
        if type(value) is not Data or m.dead:
            return
        if type(member) is Foreign and member.maker.endswith(".Lambda"):
            member = member.options.get("fn", Data())
        elif type(member) is not Foreign and sequence.maker.startswith("equinox."):
            return  # It gets a key too.
        if type(member) is Foreign and member.maker.startswith("flax.linen.") and not call.kwargs:
            requirements.check_layer(m, member, Call(call.node, [value]))
        if type(member) is Foreign and not _may_return_several(member, call):
            value = arrays.computed(m, [value], call.node)
        elif type(member) in (Function, Partial, External):
            value = m.call(member, Call(call.node, [value]))
        else:
            return


def _weights(m: Machine, layer: Foreign) -> list[Value]:
    """A stand-in for them, if they are differentiated."""
    if layer.maker.startswith(("flax.linen.Dense", "flax.linen.Conv")):
        return applied(m)
    if layer.maker == "flax.linen.Sequential":
        members = exact_items(layer.options.get("layers")) or ()
        return [w for part in members if type(part) is Foreign for w in _weights(m, part)]
    return [layer.options[weights.WEIGHTS]] if weights.WEIGHTS in layer.options else []


def applied(m: Machine) -> list[Value]:
    return [m.ledger.slots[APPLIED]] if APPLIED in m.ledger.slots else []


def _may_return_several(layer: Foreign, call: Call) -> bool:
    members = exact_items(layer.options.get("layers")) if len(call.args) == 1 else None
    if members and type(members[-1]) is Foreign and "state" not in call.kwargs:
        return _may_return_several(members[-1], call)
    return any(word in layer.maker for word in RETURN_SEVERAL)


def _drops_out(layer: Foreign) -> bool:
    if layer.maker == "equinox.nn.Sequential":
        parts = children(layer.options.get("layers", NONE))
        return any(
            type(part) is Foreign
            and _drops_out(part)
            and not is_const(part.options.get("inference"), True)
            for part in parts
        )
    if layer.maker.endswith("Dropout"):
        rate = layer.options.get("rate") or layer.options.get("p")
    elif layer.maker == "equinox.nn.MultiheadAttention":
        rate = layer.options.get("dropout_p", FALSE)
    else:
        return False
    return type(rate) is not Const or bool(rate.value)


def partitioned(m: Machine, call: Call) -> Value:
    axes = tuple(name for part in nodes([call.get(1, "names") or NONE]) if (name := as_text(part)))
    return Foreign(
        "partitioned",
        {"axes": Seq(tuple(map(Const, axes))), "logical": Const("logical" in call.name)},
    )


def note_partitioning(m: Machine, values: list[Value]) -> None:
    for value in values:
        if type(value) is Foreign and value.maker == "partitioned":
            m.note("partitioned", value)


def make_rngs(m: Machine, call: Call) -> Value:
    """`nnx.Rngs(key)` folds a counter into the key, which collides with splitting it."""
    for key in {key.identity: key for key in leaves(call.values)}.values():
        spending.spend(m, call, key, "split" if key.kind == "key" else "presumed", draws=True)
    is_for_weights = bool(m.traces) and _builds_a_placeholder(m, call)
    for seed in [value for value in call.values if kind_of(value) == "scalar"][:1]:
        if not is_for_weights:
            spending.spend(m, call, random.seeded(m, call, seed), "presumed", "draw")
    return Foreign("rngs")


def _builds_a_placeholder(m: Machine, call: Call) -> bool:
    """Whether the streams go into a module whose state the function then replaces."""
    statement, function = m.frame.statement, m.frame.function
    if statement is None or function is None:
        return False
    built, source = scopes.bound_names(statement), m.frame.scope.source
    return any(
        later.lineno > call.node.lineno
        and spellings.usual_name(later.func, source).endswith(("nnx.update", "nnx.graphdef"))
        for name in built
        for read in scopes.reads(function.node, name)
        if type(later := scopes.parents_in(function.node)[read]) is ast.Call
        if later.args[:1] == [read]
    )


def rngs_method(m: Machine, name: str) -> Value:
    if name in tables.SAMPLERS:
        return Data("array", result_tracer(m, ()))
    return (
        Data()
        if name in ("fork", "split", "reseed", "items")
        else Data("key", result_tracer(m, ()))
    )


def make_variable(m: Machine, call: Call) -> Value:
    flow.settle(call.values)
    identity = Identity(step=HOLDS_AN_ARRAY) if is_array(call.get(0, "value")) else None
    variable = Data("variable", strongest(leaves(call.values)), identity=identity)
    if not _makes_a_parameter(m, call):
        variable.identity.child(weights.NO_PARAMETER)
    return variable


def _makes_a_parameter(m: Machine, call: Call) -> bool:
    """A class of the program's own goes by its base."""
    maker = getattr(call.node, "func", None)
    if call.name or maker is None or not scopes.dotted_name(maker):
        return call.name in ("flax.nnx.Param", "")
    cls = m.evaluate(maker)
    bases = cls.node.bases if type(cls) is Class and cls.node else ()
    return not bases or any(scopes.dotted_name(base).endswith("Param") for base in bases)


def make_with_state(m: Machine, call: Call) -> Value:
    return Partial(External(WITH_STATE), (call.first,), {})


def construct_with_state(m: Machine, call: Call) -> Value:
    return Seq((m.call(call.first, call.with_args(call.args[1:])), Data()))


def partition(m: Machine, call: Call) -> Value:
    """Each half of `eqx.partition` has the structure of the whole, and `combine` restores it."""
    tree = present(call.get(0, "pytree") or Data())
    chooses = call.get(1, "filter_spec")
    takes_all = type(chooses) is External and ".is_array" in chooses.name
    static = Foreign("static half", {"whole": tree, "has arrays": Const(not takes_all)})
    return Seq((Data("unknown", strongest(leaves([tree]))), static))


def merge(m: Machine, call: Call) -> Value:
    snapshots.check_merge(m, call)
    module = combine(m, call)
    if type(module) is Instance:
        nnx_state.merged(m, module, call)
    return module


def combine(m: Machine, call: Call) -> Value:
    nnx_state.handled(m)
    if spending.is_dropped(call.node, m.frame) and not (m.run.is_test or m.stopwatch):
        return m.updated(Data(), call.name.removeprefix("flax."), call.node)
    halves = [part for part in call.args if type(part) is Foreign and "whole" in part.options]
    whole, tracer = halves[0].options["whole"] if halves else None, strongest(leaves(call.values))
    if type(whole) is not Instance:
        return Data("unknown", tracer)
    if m.differentiating:  # The layers' weights are those of the other half.
        whole = map_leaves(whole, weights.held_constant)
    if tracer is None:
        return renewed(whole)
    # What a filter leaves in the other half is seldom a float, and is not traced.
    floats_only = is_const(halves[0].options.get("has arrays"), True)
    return renewed(boundary.traced(m, whole, tracer, filtered=True, floats_only=floats_only))


def nnx_split(m: Machine, call: Call) -> Value:
    snapshots.check_state(m, call)
    nnx_state.handled(m)
    graph = Foreign("static half", {"whole": present(call.get(0) or Data())})
    states = [
        Data("unknown", strongest(leaves(call.values))) for _ in range(max(len(call.args) - 1, 1))
    ]
    return Data() if call.is_open else Seq((graph, *states))
