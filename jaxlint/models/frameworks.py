"""Equinox, Flax and Optax objects."""

from jaxlint.domain.layouts import Creation, Mesh
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Class, Field, Instance
from jaxlint.domain.trees import exact_items, leaves, nodes
from jaxlint.domain.values import (
    NONE,
    Const,
    Data,
    External,
    Foreign,
    Notes,
    Seq,
    Value,
    as_text,
    is_given,
    present,
)
from jaxlint.models import arrays, flow, pytrees, sharding, spending, tables
from jaxlint.models.tracers import result_tracer, strongest, truth

TRAIN_STATE = Class(
    "TrainState",
    fields={
        "step": Field(),
        "apply_fn": Field(static=True),
        "params": Field(),
        "tx": Field(static=True),
        "opt_state": Field(),
    },
    family="struct",
    has_unknown_base=True,
)
SET_UP = ("set up",)  # The hidden slot of a Linen module whose `setup` has run.
LAYER_MODULES = ("equinox.nn.", "flax.linen.", "flax.nnx.")
# Layers whose result is no single array, and Equinox layers that ignore the key they are given.
RETURN_SEVERAL = ("Cell", "RNN", "Sequential", "Lambda", "Bidirectional", "Shared", "Spectral")
DRAWING_LAYERS = ("equinox.nn.Dropout",)
FLAGS = ("deterministic", "use_running_average", "inference")


def make_layer(m: Machine, call: Call) -> Value:
    if call.name.startswith("equinox.") and is_given(key := call.kwargs.get("key")) and key:
        spending.spend(m, key, call.node_of(key), "draw")
    _test_flags(m, call)
    return Foreign(call.name, dict(call.kwargs))


def _test_flags(m: Machine, call: Call) -> None:
    for name in FLAGS:
        if flag := call.kwargs.get(name):
            operation = f"a layer's `{name}=`"
            truth(
                m,
                flag.as_kind("array") if type(flag) is Data and flag.kind == "tree" else flag,
                "branch",
                operation,
                call.node,
                call.node_of(flag),
            )


def call_layer(m: Machine, layer: Foreign, call: Call) -> Value:
    _test_flags(m, call)
    _note_partitioning(m, list(layer.options.values()))
    key = call.kwargs.get("key") or call.kwargs.get("rng")
    switches = [call.kwargs.get(name) or layer.options.get(name) for name in FLAGS]
    may_be_off = any(is_given(s) and not (type(s) is Const and not s.value) for s in switches)
    if key and is_given(key) and layer.maker.endswith("Dropout") and not may_be_off:
        spending.spend(m, key, call.node_of(key), "draw")
    flow.settle(call.values)
    result = arrays.computed(m, [value for value in call.values if value is not key], call.node)
    is_stateful = (
        layer.maker == "equinox.nn.BatchNorm" or len(call.args) > 1 and "Norm" in layer.maker
    )
    if is_stateful or any(word in layer.maker for word in RETURN_SEVERAL):
        result.kind = "unknown"
    return result


def layer_method(m: Machine, layer: Foreign, name: str, call: Call) -> Value:
    if layer.maker.startswith("flax.linen.") and name in ("init", "apply", "init_with_output"):
        return run_linen(m, layer, name, call)
    return Data("unknown", strongest(leaves(call.values)))


def partitioned(m: Machine, call: Call) -> Value:
    axes = tuple(name for part in nodes([call.get(1, "names") or NONE]) if (name := as_text(part)))
    return Foreign(
        "partitioned",
        {"axes": Seq(tuple(map(Const, axes))), "logical": Const("logical" in call.name)},
    )


def _note_partitioning(m: Machine, values: list[Value]) -> None:
    for value in values:
        if type(value) is Foreign and value.maker == "partitioned":
            m.note("partitioned", value)


def set_up(m: Machine, module: Instance, call: Call) -> None:
    """Linen runs `setup` on first use."""
    if SET_UP not in module.slots:
        m.store.write(module, SET_UP, NONE)
        if module.cls.find("setup"):
            m.call(m.attribute(module, "setup", call.node), Call(call.node, []))


def run_linen(m: Machine, module: Instance | Foreign, name: str, call: Call) -> Value:
    """`init` and `apply` call a copy of the module, and trace nothing by themselves."""
    keys = call.get(0, "rngs") if name != "apply" else call.kwargs.get("rngs")
    spending.spend_all(m, keys, call)
    own = ("rngs", "method", "mutable", "capture_intermediates", "variables")
    inner = call.with_args(call.args[1:], {k: v for k, v in call.kwargs.items() if k not in own})
    method = call.kwargs.get("method", NONE)
    m.note("partitioned")
    if isinstance(module, Foreign):
        result = call_layer(m, module, inner)
    else:
        copy = Instance(module.cls, dict(module.slots), module.identity)
        set_up(m, copy, call)
        if not is_given(method) or as_text(method):
            result = m.call(m.attribute(copy, as_text(method) or "__call__", call.node), inner)
        else:
            function = (
                getattr(method, "function", method) if hasattr(method, "receiver") else method
            )
            result = m.call(function, inner.with_args([copy, *inner.args]))
    tracer = result_tracer(m, leaves(call.args[:1]))
    variables = Data("unknown", tracer)
    if name == "apply":
        mutable = call.kwargs.get("mutable", Const(False))
        if type(mutable) is Const and not mutable.value:
            return Data() if call.more_keywords else result
        return Seq((result, variables)) if type(mutable) is not Data else Data("unknown", tracer)
    _check_partitioning(m, variables, call)
    return variables if name == "init" else Seq((result, variables))


def _check_partitioning(m: Machine, variables: Data, call: Call) -> None:
    """Partitioning is only metadata at `init`, so the variables come out replicated."""
    marker, mesh, jit = (
        m.ledger.slots.get("partitioned"),
        flow.mesh_in_context(m),
        flow.outermost_jit(m),
    )
    if jit and type(marker) is Foreign and type(mesh) is Mesh and mesh.axes:
        axes = sharding.axis_names(marker.options["axes"]) or ()
        if set(axes) & set(mesh.axes) or (
            axes and getattr(marker.options["logical"], "value", False)
        ):
            flow.use_mesh(m, mesh)
            place = jit.place if jit.call.frame is m.frame else m.at(call.node)
            flow.mark_fresh(m, variables, Creation(place, "partitioning"))


def linen_method(m: Machine, module: Instance, name: str, call: Call) -> Value:
    """A method that a Linen module inherits."""
    if name in ("init", "apply", "init_with_output"):
        return run_linen(m, module, name, call)
    if name == "make_rng":
        return Data("key", result_tracer(m, ()))
    if name == "param":
        _note_partitioning(m, call.values)
        initializer = call.get(1, "init_fn")
        is_array = type(initializer) in (Foreign, External)
        return Data("array" if is_array else "unknown", result_tracer(m, ()))
    return module if name in ("bind", "clone") and not call.kwargs else Data()


LINEN_METHODS = tables.names(
    "init apply init_with_output make_rng param bind clone variable sow perturb is_initializing "
    "has_variable get_variable put_variable is_mutable_collection has_rng"
)


def create_train_state(m: Machine, cls: Class, call: Call) -> Value:
    tx, params = call.kwargs.get("tx", Data()), call.kwargs.get("params", Data())
    state = (
        optimizer_method(m, tx, "init", Call(call.node, [params]))
        if type(tx) is Foreign
        else Data()
    )
    return Instance(cls, {"step": Data("scalar"), "opt_state": state, **call.kwargs})  # type: ignore[dict-item]


def apply_gradients(m: Machine, state: Instance, call: Call) -> Value:
    tracer = result_tracer(m, leaves([state, *call.values]))
    flow.settle([state, *call.values])
    step = Data("array", tracer, ()) if tracer else Data()
    fields = {"step": step, "params": Data("unknown", tracer), "opt_state": Data("unknown", tracer)}
    given = {name: value for name, value in call.kwargs.items() if name != "grads"}
    return pytrees.replace_fields(state, call.with_args([], fields | given), ".apply_gradients()")


def make_optimizer(m: Machine, call: Call) -> Value:
    parts = [value.maker for value in call.args if type(value) is Foreign]
    stateful = [name for name in (call.name, *parts) if name in tables.STATEFUL_OPTIMIZERS]
    return Foreign(stateful[0] if stateful else call.name)


def optimizer_method(m: Machine, optimizer: Foreign, name: str, call: Call) -> Value:
    tracer = result_tracer(m, leaves(call.values))
    if name == "update":
        flow.settle(call.values)
        return Seq((Data("unknown", tracer), Data("unknown", tracer)))
    state = Data("unknown", tracer)
    if name == "init" and optimizer.maker in tables.STATEFUL_OPTIMIZERS:
        jit = flow.outermost_jit(m)
        place = jit.place if jit and jit.call.frame is m.frame else m.at(call.node)
        for weight in leaves(call.values):
            moment = flow.created_like(
                m, Data("array", None, weight.shape), weight, Creation(place, "optimizer")
            )
            if moment.notes.fresh:
                state.notes = Notes(fresh=(*state.notes.fresh, *moment.notes.fresh))
    return state


def make_rngs(m: Machine, call: Call) -> Value:
    """`nnx.Rngs(key)` folds a counter into the key, which collides with splitting it."""
    for key in {key.identity: key for key in leaves(call.values) if key.kind == "key"}.values():
        spending.spend(m, key, call.node_of(key), "split")
    return Foreign("rngs")


def rngs_method(m: Machine, name: str) -> Value:
    if name in tables.SAMPLERS:
        return Data("array", result_tracer(m, ()))
    return (
        Data()
        if name in ("fork", "split", "reseed", "items")
        else Data("key", result_tracer(m, ()))
    )


def make_variable(m: Machine, call: Call) -> Value:
    """`nnx.Param(x)` and its kin stand in for their value, but accept item assignment."""
    flow.settle(call.values)
    return Data("unknown", strongest(leaves(call.values)))


def partition(m: Machine, call: Call) -> Value:
    """Each half of `eqx.partition` has the structure of the whole, and `combine` restores it."""
    tree = present(call.get(0, "pytree") or Data())
    return Seq(
        (Data("unknown", strongest(leaves([tree]))), Foreign("static half", {"whole": tree}))
    )


def combine(m: Machine, call: Call) -> Value:
    wholes = [
        part.options["whole"]
        for part in call.args
        if type(part) is Foreign and "whole" in part.options
    ]
    tracer = strongest(leaves(call.values))
    if not wholes or type(wholes[0]) is not Instance:
        return Data("unknown", tracer)
    from jaxlint.domain.trees import renewed
    from jaxlint.models.boundary import traced

    return traced(m, renewed(wholes[0]), tracer, filtered=True) if tracer else renewed(wholes[0])


def nnx_split(m: Machine, call: Call) -> Value:
    graph = Foreign("static half", {"whole": present(call.get(0) or Data())})
    states = [Data("unknown", strongest(leaves(call.values))) for _ in call.args[1:] or [None]]
    return Data() if call.is_open or exact_items(call.get(0)) else Seq((graph, *states))
