"""Route a call of a modelled object, or of one of its methods, to its model."""

from jaxlint.domain.layouts import Mesh, Sharding, Spec
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import (
    UNKNOWN_RECORD,
    Call,
    Class,
    DictValue,
    Instance,
    ListValue,
    Transformed,
)
from jaxlint.domain.trees import leaves
from jaxlint.domain.values import (
    Const,
    Data,
    External,
    Foreign,
    Indexer,
    Method,
    Seq,
    Value,
    present,
)
from jaxlint.models import (
    accessors,
    captures,
    command_line,
    containers,
    data,
    derivatives,
    effects,
    flow,
    frameworks,
    frozen_dicts,
    host,
    linen,
    nnx_state,
    opaque,
    orderings,
    probabilistic,
    pytrees,
    random,
    staging,
    tables,
    training,
    transforms,
    weights,
)
from jaxlint.models.spending import is_dropped
from jaxlint.models.tracers import strongest

RECORD_METHODS = (("namedtuple", "_replace"), ("namedtuple", "_asdict"), ("struct", "replace"))
STAGED = "traced ahead"  # What `trace`, `lower` and `compile` make of a jitted function.


def call_foreign(m: Machine, callee: Foreign, call: Call) -> Value:
    if callee.maker == "initializer":
        return random.call_initializer(m, callee, call)
    if callee.maker == "rngs":
        nnx_state.changed(m, callee, call.node)
        return frameworks.rngs_method(m, "")
    if callee.maker == probabilistic.INFERENCE:
        return probabilistic.run_inference(m, callee, "sample", call)
    if callee.maker == STAGED and type(function := callee.options.get("of")) is Transformed:
        return staging.call_compiled(m, function, call)
    if callee.maker in derivatives.LINEAR_MAPS:
        return derivatives.call_linear_map(m, callee, call)
    if callee.maker == training.SCHEDULE:
        return training.call_schedule(m, callee, call)
    if callee.maker == host.HOST_FUNCTION:
        return host.call_function(m, callee, call)
    if callee.maker == "harmless":  # `named_scope`, as a decorator.
        return call.get(0) or Data()
    if callee.maker.startswith(frameworks.LAYER_MODULES):
        return frameworks.call_layer(m, callee, call)
    return opaque.call_unknown(m, call)


def foreign_attribute(value: Foreign, name: str) -> Value:
    if value.maker in probabilistic.METHODS and name not in probabilistic.METHODS[value.maker]:
        return Data()
    if value.maker == nnx_state.STATE and name not in ("update", "reset"):
        return Data()
    if value.maker in derivatives.LINEAR_MAPS:
        return Data()
    if value.maker == STAGED and name not in ("lower", "compile"):
        return Data()
    if value.maker == host.HOST_FUNCTION and name == "rvs":
        return External("scipy.stats.frozen.rvs")
    if value.maker == host.HOST_FUNCTION:
        return value if name in host.DENSITIES else Data()
    if name == "weight" and value.maker.startswith(weights.WITH_A_WEIGHT):
        return Data("array")
    is_layer = value.maker.startswith(frameworks.LAYER_MODULES)
    is_method = name in linen.LINEN_METHODS or name in nnx_state.MODE_METHODS
    return Data() if is_layer and not is_method else Method(value, name)


def call_method(m: Machine, receiver: Value, name: str, call: Call) -> Value:
    receiver = present(receiver)
    if type(receiver) is Data:
        return _unknown_method(m, receiver, name, call)
    if m.traces and isinstance(receiver, (ListValue, Seq)):
        orderings.check_method(m, receiver, name, call)
    if type(receiver) is ListValue:
        return containers.list_method(m, receiver, name, call)
    if type(receiver) is DictValue:
        return containers.dict_method(m, receiver, name, call)
    if type(receiver) is Indexer:
        return data.update_at(m, receiver, name, call)
    if type(receiver) is Const:
        return data.text_method(m, receiver, name, call)
    if type(receiver) is Foreign:
        return _foreign_method(m, receiver, name, call)
    if type(receiver) is Instance:
        return _inherited_method(m, receiver, name, call)
    if type(receiver) is Class and name == "create":
        return training.create_train_state(m, receiver, call)
    if type(receiver) is Transformed:
        return _transformed_method(m, receiver, name, call)
    if isinstance(receiver, (Mesh, Sharding, Spec)):
        flow.use_mesh(m, receiver)
    return Data()


def _unknown_method(m: Machine, receiver: Data, name: str, call: Call) -> Value:
    """The arguments may show what the receiver is."""
    if "method" in call.kwargs and (module := linen.shown_by_method(receiver, name, call)):
        return linen.run_linen(m, module, name.removesuffix("_fn"), call)
    if name == "copy" and frozen_dicts.is_an_update(call):
        return frozen_dicts.updated(m, receiver, call)
    return data.call_method(m, receiver, name, call)


def _foreign_method(m: Machine, receiver: Foreign, name: str, call: Call) -> Value:
    if receiver.maker == STAGED:
        return receiver
    if receiver.maker == "generator":
        return host.draw(m, name, call, receiver.born)
    if receiver.maker == probabilistic.DISTRIBUTION:
        return probabilistic.distribution_method(m, receiver, name, call)
    if receiver.maker == probabilistic.INFERENCE:
        return probabilistic.run_inference(m, receiver, name, call)
    if receiver.maker == nnx_state.STATE:
        if name in ("update", "reset"):
            nnx_state.changed(m, receiver, call.node)
        # An optimizer's, with a model and gradients. A filter may spare the part that is captured.
        if name == "update" and len(call.args) == 2 and "wrt" not in receiver.options:
            captures.train_in_place(m, call.first, call.node_of(call.first))
        return opaque.call_unknown(m, call)
    if receiver.maker.startswith("flax.nnx.") and name in nnx_state.MODE_METHODS:
        return nnx_state.set_mode(m, receiver, name, call.kwargs)
    if receiver.maker == command_line.PARSER:
        return command_line.parser_method(m, receiver, name, call)
    if receiver.maker == "rngs":
        nnx_state.changed(m, receiver, call.node)
        return frameworks.rngs_method(m, name)
    if receiver.maker == "logger" and name in tables.LOG_METHODS:
        return effects.output(m, call, is_log=True)
    if receiver.maker == "file":
        if name in tables.WRITE_METHODS:
            return effects.output(m, call)
        return effects.host_input(m, call) if name.startswith("read") else Data()
    if receiver.maker.startswith("optax."):
        return training.optimizer_method(m, receiver, name, call)
    return linen.layer_method(m, receiver, name, call)


def inherits_method(instance: Instance, name: str) -> bool:
    """Whether a base class that is modelled gives the instance this method."""
    family = instance.cls.family
    if family == "linen":
        return name in linen.LINEN_METHODS
    if family == "nnx":
        return name in nnx_state.MODE_METHODS
    if name == "apply_gradients":
        return training.TRAIN_STATE in instance.cls.lineage or instance.cls is UNKNOWN_RECORD
    return (family, name) in RECORD_METHODS or (
        instance.cls is UNKNOWN_RECORD and name in ("_replace", "update")
    )


def _inherited_method(m: Machine, instance: Instance, name: str, call: Call) -> Value:
    if instance.cls.family == "linen":
        return linen.linen_method(m, instance, name, call)
    if instance.cls.family == "nnx":
        return nnx_state.set_mode(m, instance, name, call.kwargs)
    if name == "apply_gradients":
        return training.apply_gradients(m, instance, call)
    if name == "_asdict":
        return accessors.as_dict(instance)
    if name == "update" and (call.args or is_dropped(call.node, m.frame)):
        for field, value in call.kwargs.items():  # It may work in place.
            m.store.write(instance, field, value)
        return opaque.call_unknown(m, call, name)
    return pytrees.replace_fields(m, instance, call, f".{name}()")


def _transformed_method(m: Machine, function: Transformed, name: str, call: Call) -> Value:
    if name in ("lower", "trace", "eval_shape") and function.name == "jax.jit":
        transforms.trace_ahead(m, function, call)
        # The compiled program takes no static argument, so with one its positions differ.
        is_alike = not function.is_open and not any("static" in name for name in function.options)
        return Foreign(STAGED, {"of": function}) if is_alike and name != "eval_shape" else Data()
    if name in ("clear_cache", "_clear_cache"):
        return captures.clear_caches(m)
    if name in ("defjvp", "defvjp"):
        return derivatives.define_rules(m, function, name, call)
    return Data("unknown", strongest(leaves(call.values)))
