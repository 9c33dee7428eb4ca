"""Flax Linen's `init` and `apply`, and the other methods that a module inherits."""

import ast

from jaxlint.domain.context import Place
from jaxlint.domain.layouts import Creation, Mesh
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import (
    BOUND,
    SET_UP,
    UNSEEN,
    Bound,
    Call,
    Class,
    DictValue,
    Function,
    Instance,
)
from jaxlint.domain.store import MISSING
from jaxlint.domain.trees import leaves
from jaxlint.domain.values import (
    FALSE,
    HOLDS_AN_ARRAY,
    LINEN_VARIABLES,
    NONE,
    Const,
    Data,
    External,
    Foreign,
    Identity,
    OneOf,
    Seq,
    Tracer,
    Value,
    as_text,
    is_const,
    is_given,
    present,
)
from jaxlint.models import (
    flow,
    linen_scopes,
    opaque,
    random,
    requirements,
    sharding,
    spending,
    tables,
)
from jaxlint.models.frameworks import APPLIED, applied, call_layer, note_partitioning
from jaxlint.models.tracers import result_tracer, strongest
from jaxlint.source import Node
from jaxlint.syntax import spellings
from jaxlint.syntax.scopes import sole_result

ARRAY_MAKERS = ("jax.numpy.", "jax.random.")
WEIGHTS = ("kernel", "bias", "embedding", "scale")


def layer_method(m: Machine, layer: Foreign, name: str, call: Call) -> Value:
    if layer.maker.startswith("flax.linen.") and name in ("init", "apply", "init_with_output"):
        return run_linen(m, layer, name, call)
    return Data("unknown", strongest(leaves(call.values)))


NORMS = tuple(f".{kind}Norm" for kind in ("Batch", "Group", "Instance", "Layer", "RMS"))


def set_up(m: Machine, module: Instance, node: Node) -> None:
    """Linen runs `setup` on first use."""
    if SET_UP not in module.slots:
        m.store.write(module, SET_UP, NONE)
        if module.cls.find("setup"):
            m.call_method(module, "setup", node)


def run_linen(m: Machine, module: Instance | Foreign, name: str, call: Call) -> Value:
    """`init` and `apply` call a copy of the module, and trace nothing by themselves."""
    if name != "apply":
        given = call.get(0, "rngs")
        if type(given) is DictValue and spending.is_switched_off(call):
            given = given.content.known.get("params")  # The others are there for training.
        if not _starts_from_constants(module):
            spending.spend_streams(m, call, given and opaque.drawn_from(given), "draw")
    m.note("partitioned")
    m.note("uses streams")
    outer = m.ledger.slots.get(APPLIED, MISSING)
    if is_differentiated := name == "apply" and m.differentiating:
        m.note(APPLIED, Data(tracer=strongest(leaves(call.args[:1]))))
    enclosing = m.ledger.slots.get(linen_scopes.RUNNING, MISSING)
    m.note(linen_scopes.RUNNING, (requirements.application(m, call, is_init=name != "apply"),))
    unfollowed, result = m.unfollowed, _call_module(m, module, call)
    m.note(linen_scopes.RUNNING, enclosing)
    m.note((module, linen_scopes.WAS_RUN), True)
    if is_differentiated:
        m.note(APPLIED, outer)
    tracer = result_tracer(m, leaves(call.args[:1]))
    variables = Data("unknown", tracer, identity=Identity(step=LINEN_VARIABLES))
    if name != "apply":
        _check_partitioning(m, variables, call)
        return variables if name == "init" else Seq((result, variables))
    if "uses streams" in m.ledger.slots:
        spending.spend_streams(m, call, streams := call.kwargs.get("rngs"), "draw")
        named = streams.content.known if type(streams) is DictValue else {}
        random.drop_out(m, named.get("dropout"), call.with_args(call.args[1:]))
    elif (
        type(given := call.kwargs.get("rngs")) is DictValue
        and spending.is_switched_on(call)
        and _may_hide_a_dropout(module, is_whole=unfollowed == m.unfollowed)
    ):
        spending.spend_streams(m, call, given.content.known.get("dropout"), "presumed")
    mutable = call.kwargs.get("mutable", Data() if call.more_keywords else FALSE)
    if type(mutable) is Data or "capture_intermediates" in call.kwargs:
        return Data("unknown", tracer)
    return result if is_const(mutable, False) else Seq((result, variables))


def shown_by_method(module: Data, name: str, call: Call) -> Instance | None:
    """`module.apply(..., method=Net.encode)` shows that the module is a `Net`."""
    method = call.kwargs["method"]
    scope = method.class_scope if type(method) is Function else None
    cls = scope.slots.get("__class__") if scope else None
    if name not in ("apply", "apply_fn") or type(cls) is not Class or cls.family != "linen":
        return None
    return Instance(cls, {UNSEEN: NONE}, module.identity)


def _starts_from_constants(module: Instance | Foreign) -> bool:
    is_a_norm = type(module) is Foreign and module.maker.endswith(NORMS)
    return is_a_norm and not any("init" in option for option in getattr(module, "options", ()))


def _may_hide_a_dropout(module: Instance | Foreign, *, is_whole: bool) -> bool:
    """Its file has one, and the analysis has not been through all of the module."""
    source = module.cls.source if type(module) is Instance else None
    text = spellings.usual_text(source) if source else ""
    return "nn.Dropout(" in text and (not is_whole or "nn.Sequential(" in text)


def is_linen_weight(value: Data) -> bool:
    """Whether it is an item of what `init` gave, under a name that Linen's layers give arrays."""
    identity = value.identity
    if identity.step not in WEIGHTS:
        return False
    while identity.parent and type(identity.step) is str:
        identity = identity.parent
    return identity.step == LINEN_VARIABLES


def _bound(module: Instance) -> Instance:
    return Instance(module.cls, {**module.slots, BOUND: NONE}, module.identity)


def _call_module(m: Machine, module: Instance | Foreign, call: Call) -> Value:
    own = ("rngs", "method", "mutable", "capture_intermediates", "variables")
    inner = call.with_args(call.args[1:], {k: v for k, v in call.kwargs.items() if k not in own})
    if isinstance(module, Foreign):
        return call_layer(m, module, inner)
    copy, method = _bound(module), call.kwargs.get("method", NONE)
    set_up(m, copy, call.node)
    if not is_given(method) or as_text(method):
        return m.call(m.attribute(copy, as_text(method) or "__call__", call.node), inner)
    method = present(method)
    if type(method) is OneOf:
        return Data()
    function = method.function if type(method) is Bound else method
    return m.call(function, inner.with_args([copy, *inner.args]))


def _check_partitioning(m: Machine, variables: Data, call: Call) -> None:
    """Partitioning is only metadata at `init`, so the variables come out replicated."""
    marker, mesh = m.ledger.slots.get("partitioned"), flow.mesh_in_context(m)
    if flow.outermost_jit(m) and type(marker) is Foreign and type(mesh) is Mesh and mesh.axes:
        axes = sharding.axis_names(marker.options["axes"]) or ()
        if set(axes) & set(mesh.axes) or (axes and is_const(marker.options["logical"], True)):
            flow.use_mesh(m, mesh)
            flow.mark_fresh(m, variables, Creation(as_written(m, call), "partitioning"))


def as_written(m: Machine, call: Call) -> Place:
    """Where a method is called; for `jit(thing.method)`, where that is written."""
    jit = flow.outermost_jit(m)
    return jit.place if jit and jit.call.frame is m.frame else m.at(call.node)


def _makes_an_array(maker: Value | None) -> bool:
    """Read from its text, as an initializer runs only under `init`."""
    name = maker.name if type(maker) is External else ""
    if type(maker) is Function and type(result := sole_result(maker.node)) is ast.Call:
        written = spellings.usual_name(result.func, maker.closure.source)
        name = written.replace("jnp.", "jax.numpy.")
    return name.startswith(ARRAY_MAKERS) and name not in tables.SEQUENCE_RESULTS


def linen_method(m: Machine, module: Instance, name: str, call: Call) -> Value:
    """A method that a Linen module inherits."""
    if name in ("init", "apply", "init_with_output"):
        return run_linen(m, module, name, call)
    if name == "make_rng":
        m.note("uses streams", True)
        stream = None if call.is_open else as_text(call.get(0, "name") or Const("params"))
        requirements.needs_stream(m, stream, module.cls.name, call.node)
        return Data("key", result_tracer(m, ()))
    if name in ("param", "variable"):
        linen_scopes.check_creation(m, m.at(call.node).text, call)
    if name == "bind":  # Whatever is called from now on may belong to this copy.
        m.note(linen_scopes.WAS_BOUND, True)
        m.note(linen_scopes.RUNNING)
        return Data() if call.kwargs else _bound(module)
    if name == "variable" and _makes_an_array(call.get(2, "init_fn")):
        return Data("unknown", result_tracer(m, ()), identity=Identity(step=HOLDS_AN_ARRAY))
    if name == "param":
        linen_scopes.check_use(m, module, module.cls.name, call.node)
        requirements.needs_collection(m, "params", module.cls.name, call.node)
        note_partitioning(m, call.values)
        maker = call.get(1, "init_fn")
        is_known = type(maker) in (Foreign, External) or _makes_an_array(maker)
        # A layer that is presumed traced has its parameters traced too.
        presumed = [Data(tracer=Tracer(t, "self")) for t in m.traces[:1] if t.kind == "layer"]
        return Data("array" if is_known else "unknown", result_tracer(m, applied(m) or presumed))
    return module if name == "clone" and not call.kwargs else Data()


LINEN_METHODS = tables.names(
    "init apply init_with_output make_rng param bind clone variable sow perturb is_initializing "
    "has_variable get_variable put_variable is_mutable_collection has_rng"
)
