"""Route a call of something outside the project to its model."""

import sys
from functools import cache, lru_cache

from jaxlint.domain.machine import Machine, Model
from jaxlint.domain.objects import (
    Call,
)
from jaxlint.domain.trees import leaves
from jaxlint.domain.values import (
    FALSE,
    TRUE,
    Const,
    Data,
    External,
    Foreign,
    Value,
    is_const,
)
from jaxlint.models import (
    accessors,
    arrays,
    builtins,
    callbacks,
    captures,
    collectives,
    command_line,
    control,
    derivatives,
    diffrax,
    effects,
    einops,
    frameworks,
    frozen_dicts,
    haiku,
    host,
    iterables,
    keywords,
    linen_control,
    nnx_state,
    opaque,
    orderings,
    pallas,
    precision,
    probabilistic,
    pytrees,
    random,
    repetition,
    requirements,
    shard_map,
    sharding,
    solvers,
    spending,
    staging,
    tables,
    timing,
    training,
    transforms,
    tree_helpers,
    typetests,
)
from jaxlint.models.tables import each
from jaxlint.models.tracers import result_tracer
from jaxlint.patterns import regex

KEY_KEYWORDS = ("key", "rng", "seed", "rng_key", "prng_key")
# Libraries that take a key only to draw from it.
SCHEDULES = (
    "cosine_decay_schedule cosine_onecycle_schedule exponential_decay linear_schedule "
    "polynomial_schedule warmup_cosine_decay_schedule warmup_exponential_decay_schedule"
)
SAMPLING_LIBRARIES = ("numpyro.distributions.", "distrax.", "optax.", "equinox.", "blackjax.")
# Whatever in these spends a key has a model.
FULLY_KNOWN = sys.stdlib_module_names | tables.names("jax jaxlib numpy flax equinox chex haiku")
# Decorators that many a library offers, or passes on, under the same names.
TYPE_CHECKERS = tables.names("beartype jaxtyped typecheck typechecked")
NOT_LAYERS = tables.names(
    "Optimizer ModelAndOptimizer MultiMetric State Dict StateIndex StateAxes DiffState "
    "Params Transformed TransformedWithState LSTMState FrozenDict"
)


@lru_cache(maxsize=4096)
def external(name: str) -> External:
    return External(tables.ALIASES.get(name, name))


VERIFIES = regex(r"_*(verify|validate|check)(_|$)")


def _unchanged(m: Machine, call: Call) -> Value:
    """`f(x)` is `x`, and `f(options)` is a decorator that changes nothing."""
    first, m.last_update = call.get(0), None
    return External("typing.final") if first is None or type(first) is Const else first


def _nothing(m: Machine, call: Call) -> Value:
    """The arguments are only read: no key is spent and no list is changed."""
    return Data()


def _new_ref(m: Machine, call: Call) -> Value:
    return Data("ref", result_tracer(m, leaves(call.values)))


def _context(maker: str) -> Model:
    return lambda m, call: Foreign(maker)


def _setting(m: Machine, call: Call, maker: str = "harmless") -> Value:
    """A context manager, which changes nothing until it is entered."""
    manager = Foreign(maker)
    is_idle = spending.is_dropped(call.node, m.frame) and not m.run.is_test
    return m.updated(manager, call.name, call.node, "setting") if is_idle else manager


def _disable_jit(m: Machine, call: Call) -> Value:
    """A switch that is not known is there for debugging, and mostly off."""
    is_on = is_const(call.get(0, "disable") or TRUE, True)
    return _setting(m, call, "disable jit" if is_on else "harmless")


def _field(m: Machine, call: Call) -> Value:
    options = dict(call.kwargs)
    if call.name == "flax.struct.field" and call.args:
        options["pytree_node"] = call.args[0]
    if call.name.endswith("static_field"):
        options["static"] = Const(True)
    return Foreign("field", options | ({"static": Data()} if call.is_open else {}))


def _deserialise(m: Machine, call: Call) -> Value:
    spending.forget_construction(m, call.get(1, "like"))
    return _restore(m, call)


def _restore(m: Machine, call: Call) -> Value:
    """Stored weights come back in a copy of the tree that is given."""
    result = opaque.call_unknown(m, call)
    is_a_trial = m.run.is_test or m.catches_since or VERIFIES.match(m.frame.name)
    return result if is_a_trial else m.updated(result, call.name.rpartition(".")[2], call.node)


def _error_if(m: Machine, call: Call) -> Value:
    """Under `jit`, the check is removed unless its result is used."""
    value = call.get(0, "x") or Data()
    function = m.frame.function
    is_of_the_host = function is not None and repetition.needs_concrete_values(function.node)
    is_eager = m.run.is_test or (not m.staging and (m.closed or is_of_the_host))
    is_idle = not is_eager and spending.is_dropped(call.node, m.frame)
    return m.updated(value, "eqx.error_if", call.node, "check") if is_idle else value


def _is_eager(m: Machine, call: Call) -> Value:
    return FALSE if m.traces else Data("scalar")


def _key_data(m: Machine, call: Call) -> Value:
    return arrays.computed(m, call.values, call.node)


MODELS: dict[str, Model] = {
    **accessors.MODELS,
    **builtins.MODELS,
    **orderings.MODELS,
    **iterables.MODELS,
    **command_line.MODELS,
    **diffrax.MODELS,
    **einops.MODELS,
    **frozen_dicts.MODELS,
    **haiku.MODELS,
    **linen_control.MODELS,
    **pallas.MODELS,
    **solvers.MODELS,
    **probabilistic.MODELS,
    **tree_helpers.MODELS,
    **dict.fromkeys(transforms.TRANSFORMS.keys() - builtins.MODELS.keys(), transforms.wrap),
    **dict.fromkeys(tables.COLLECTIVES, collectives.collective),
    **dict.fromkeys(tables.CALLBACKS, callbacks.call_back),
    **dict.fromkeys(tables.TRANSPARENT, _unchanged),
    **dict.fromkeys(tables.PRINTERS, effects.output),
    **dict.fromkeys(tables.HOST_INPUTS, effects.host_input),
    **dict.fromkeys(host.FUNCTION_MAKERS, host.make_function),
    **dict.fromkeys(tables.HOST_GENERATORS, host.make_generator),
    **{f"jax.random.{name}": random.draw for name in (*tables.SAMPLERS, "shuffle", "<sampler>")},
    **dict.fromkeys(
        tables.names("jax.eval_shape flax.nnx.eval_shape equinox.filter_eval_shape"),
        transforms.eval_shape,
    ),
    **dict.fromkeys(
        tables.names("jax.jvp jax.vjp jax.linearize equinox.filter_jvp equinox.filter_vjp"),
        derivatives.linearise,
    ),
    **dict.fromkeys(
        ("jax.lax.with_sharding_constraint", "jax.reshard", "jax.device_put"), sharding.place
    ),
    **dict.fromkeys(
        ("jax.make_mesh", "jax.sharding.Mesh", "jax.sharding.AbstractMesh"), sharding.make_mesh
    ),
    **dict.fromkeys(
        tables.names("dataclasses.field equinox.field equinox.static_field flax.struct.field"),
        _field,
    ),
    **dict.fromkeys(frameworks.VARIABLES, frameworks.make_variable),
    **each(
        nnx_state.make_state, "Optimizer MultiMetric metrics.Average metrics.Accuracy", "flax.nnx."
    ),
    **each(nnx_state.take_state, "clone pop state to_pure_dict variables", "flax.nnx."),
    **each(timing.timeit, "timeit.timeit timeit.repeat timeit.Timer"),
    "flax.nnx.update": nnx_state.update,
    "jax.tree_util.register_static": pytrees.register_static,
    "copy.copy": pytrees.copy,
    "copy.deepcopy": pytrees.copy,
    "contextlib.suppress": _context("catches"),
    "contextlib.nullcontext": _context("harmless"),
    **each(pytrees.dataclass_replace, "attr.evolve attrs.evolve copy.replace dataclasses.replace"),
    "jax_dataclasses.replace": pytrees.dataclass_replace,
    "equinox.apply_updates": pytrees.apply_updates,
    **each(typetests.call_is_array, "is_array is_array_like", "equinox."),
    "scipy.sparse.issparse": typetests.call_issparse,
    **each(precision.make_dtype, "numpy.dtype jax.numpy.dtype jax.numpy.result_type"),
    "numpy.isscalar": typetests.call_isscalar,
    "equinox.combine": frameworks.combine,
    "equinox.if_array": lambda m, call: call.get(0, "axis") or Data(),
    "equinox.filter_shard": sharding.filter_shard,
    "equinox.nn.make_with_state": frameworks.make_with_state,
    frameworks.WITH_STATE: frameworks.construct_with_state,
    "equinox.nn.StateIndex": _context(tables.STATE_INDEX),
    "equinox.nn.inference_mode": pytrees.inference_mode,
    "equinox.partition": frameworks.partition,
    "equinox.tree_at": pytrees.tree_at,
    "equinox.tree_deserialise_leaves": _deserialise,
    "equinox.error_if": _error_if,
    "flax.training.common_utils.shard_prng_key": random.split_for_devices,
    "flax.training.checkpoints.restore_checkpoint": _restore,
    **each(_restore, "flax.serialization.from_bytes flax.serialization.from_state_dict"),
    "flax.linen.with_logical_partitioning": frameworks.partitioned,
    "flax.linen.with_partitioning": frameworks.partitioned,
    "flax.nnx.Rngs": frameworks.make_rngs,
    "flax.nnx.merge": frameworks.merge,
    "flax.nnx.split": frameworks.nnx_split,
    "flax.training.train_state.TrainState.create": lambda m, call: training.create_train_state(
        m, training.TRAIN_STATE, call
    ),
    "jax.clear_caches": lambda m, call: captures.clear_caches(m),
    **each(_is_eager, "trace_ctx.is_top_level trace_state_clean", "jax.core."),
    **each(_is_eager, "trace_ctx.is_top_level trace_state_clean", "jax._src.core."),
    "jax.debug.print": effects.staged_output,
    "jax.device_get": host.device_get,
    "jax.disable_jit": _disable_jit,
    "jax.ensure_compile_time_eval": _context("compile time"),
    "jax.lax.associative_scan": control.associative_scan,
    **each(control.cond, "jax.lax.cond flax.nnx.cond"),
    **each(control.fori_loop, "jax.lax.fori_loop flax.nnx.fori_loop"),
    **each(random.draw_like, "optax.tree.random_like optax.tree_utils.tree_random_like"),
    "flax.jax_utils.replicate": random.replicate,
    **each(staging.make_format, "Format Layout", "jax.experimental.layout."),
    "jax.experimental.ode.odeint": control.odeint,
    "jax.flatten_util.ravel_pytree": pytrees.ravel,
    "jax.tree.all": pytrees.tree_all,
    "jax.lax.map": control.lax_map,
    "jax.lax.optimization_barrier": _unchanged,
    "optax.GradientTransformation": training.make_transformation,
    "optax.GradientTransformationExtraArgs": training.make_transformation,
    "optax.scale_by_learning_rate": training.make_optimizer,
    "optax.scale_by_schedule": training.make_optimizer,
    "jax.tree_util.register_dataclass": pytrees.register_dataclass,
    "jax.tree_util.register_pytree_node": pytrees.register_node,
    **each(shard_map.cast, "jax.lax.pcast jax.lax.pvary"),
    **each(sharding.list_devices, "jax.devices jax.local_devices"),
    "jax.experimental.mesh_utils.create_device_mesh": sharding.arrange_devices,
    **each(control.scan, "jax.lax.scan equinox.internal.scan"),
    "jax.lax.stop_gradient": pytrees.stop_gradient,
    **each(control.switch, "jax.lax.switch flax.nnx.switch"),
    **each(
        control.while_loop, "jax.lax.while_loop flax.nnx.while_loop equinox.internal.while_loop"
    ),
    "jax.named_scope": _context("harmless"),
    **each(_setting, "debug_infs debug_nans default_device default_matmul_precision", "jax."),
    "jax.new_ref": _new_ref,
    "jax.random.clone": random.unrelated_key,
    "jax.random.fold_in": random.fold_in,
    "jax.random.key": random.make_key,
    "jax.random.key_data": _key_data,
    "jax.random.split": random.split,
    "jax.random.wrap_key_data": random.unrelated_key,
    "jax.process_index": host.process_index,
    "jax.set_mesh": sharding.set_mesh,
    "jax.sharding.NamedSharding": sharding.make_sharding,
    "jax.sharding.PartitionSpec": sharding.make_spec,
    "jax.tree.flatten": pytrees.tree_leaves,
    "jax.tree.leaves": pytrees.tree_leaves,
    "jax.tree.map": pytrees.tree_map,
    "jax.tree.map_with_path": pytrees.tree_map,
    "jax.tree.reduce": pytrees.tree_reduce,
    "optax.apply_updates": pytrees.apply_updates,
    "optax.chain": training.make_optimizer,
    **dict.fromkeys(("optax.sgd", *training.ALSO_STATEFUL), training.make_optimizer),
    **dict.fromkeys(requirements.NEEDS_OF_OPTIMIZERS, training.make_optimizer),
    **each(training.make_optimizer, "set_to_zero sign_sgd", "optax."),
    **each(
        training.combine_optimizers, "apply_if_finite masked multi_transform partition", "optax."
    ),
    **each(training.make_schedule, SCHEDULES, "optax."),
    **each(training.make_schedule, SCHEDULES, "optax.schedules."),
    **each(training.join_schedules, "optax.join_schedules optax.schedules.join_schedules"),
    "optax.inject_hyperparams": training.inject_hyperparameters,
    "optax.incremental_update": pytrees.average,
    **dict.fromkeys(tables.STATEFUL_OPTIMIZERS, training.make_optimizer),
}
RETURN_AN_ARRAY = tables.names(
    "optax.global_norm optax.l2_loss optax.huber_loss optax.squared_error "
    "optax.sigmoid_binary_cross_entropy optax.softmax_cross_entropy "
    "optax.softmax_cross_entropy_with_integer_labels optax.tree.norm optax.tree_utils.tree_norm "
    "optax.tree_utils.tree_l2_norm optax.tree_utils.tree_l1_norm optax.tree.vdot "
    "optax.tree_utils.tree_vdot optax.cosine_distance optax.cosine_similarity optax.hinge_loss "
    "optax.kl_divergence optax.log_cosh optax.safe_softmax_cross_entropy optax.sigmoid_focal_loss "
    "optax.smooth_labels optax.ctc_loss optax.safe_increment optax.safe_int32_increment "
    "optax.safe_norm optax.tree.max optax.tree.min optax.tree_utils.tree_max "
    "optax.tree_utils.tree_min"
) | frozenset(
    f"flax.{api}.{name}"
    for api in ("linen", "nnx")
    for name in tables.names(
        "elu gelu leaky_relu log_softmax relu sigmoid silu softmax softplus swish tanh "
        "avg_pool max_pool celu dot_product_attention glu hard_sigmoid hard_swish hard_tanh "
        "log_sigmoid make_attention_mask make_causal_mask selu soft_sign standardize "
        "hard_silu relu6"
    )
)


@cache
def _model(name: str) -> Model:
    short = name.rpartition(".")[2]
    if name in MODELS:
        return MODELS[name]
    if short in TYPE_CHECKERS:
        return _unchanged
    if name.startswith("jax.nn.initializers."):
        return random.initializer
    if (name.startswith(tables.ARRAY_MODULES) and short[:1].islower()) or name in RETURN_AN_ARRAY:
        return arrays.call_function
    if name.startswith("optax.losses.") and f"optax.{short}" in RETURN_AN_ARRAY:
        return arrays.call_function
    if name.startswith(("numpy.random.", "random.")):
        return host.call_random
    if name.startswith("scipy.stats.") and short == "rvs":
        return host.call_rvs
    if name.startswith(("numpy.", "scipy.")):
        return host.call_numpy
    if name.startswith(("math.", "cmath.")):
        return host.call_math
    if name.startswith(tables.LOG_MODULES) and short in tables.LOG_METHODS:
        return lambda m, call: effects.output(m, call, is_log=True)
    if (
        name.startswith(frameworks.LAYER_MODULES)
        and ".initializers." not in name
        and short[:1].isupper()
        and short not in NOT_LAYERS
    ):
        return frameworks.make_layer
    if name.startswith(probabilistic.DISTRIBUTION_MODULES) and short[:1].isupper():
        return probabilistic.make_distribution
    if name.startswith(("builtins.", "chex.assert", "warnings.", "typing.", "os.path.")):
        return _nothing
    return _unmodelled


def _unmodelled(m: Machine, call: Call) -> Value:
    short = call.name.rpartition(".")[2]
    arrays.needs_static_parameters(m, call)
    # By custom, what draws takes its key first, or by a keyword that says so.
    is_first = spending.is_known_key(m, call.get(0))
    offered = map(call.kwargs.get, KEY_KEYWORDS) if call.kwargs else ()
    named = [key for key in offered if spending.is_known_key(m, key)]
    if not is_first and not named:
        return opaque.call_unknown(m, call)
    is_unknown = call.name.partition(".")[0] not in FULLY_KNOWN
    is_sampler = call.name.startswith(SAMPLING_LIBRARIES) or short == "sample"
    if is_unknown and (is_first or (named and not is_sampler)):
        spending.presume_spent(m, short, call)
    elif is_sampler:
        for key in named:
            spending.spend(m, call, key, "presumed", short)
    return opaque.call_unknown(m, call)


def is_modelled(name: str) -> bool:
    return _model(name) is not _unmodelled


def call_external(m: Machine, name: str, call: Call) -> Value:
    call.name = name
    if call.kwargs:
        keywords.put_in_place(call)
    if m.stopwatch:
        timing.observe(m, call)
    return _model(name)(m, call)
