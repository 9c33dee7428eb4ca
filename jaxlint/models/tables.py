"""Library knowledge as data. `tests/test_tables.py` holds it against the installed libraries."""

from typing import TypeVar

T = TypeVar("T")


def names(text: str, prefix: str = "") -> frozenset[str]:
    return frozenset(prefix + name for name in text.split())


def each(value: T, text: str, prefix: str = "") -> dict[str, T]:
    return dict.fromkeys(names(text, prefix), value)


# Other spellings of the names that the models use.
ALIASES = {
    "jax.experimental.pjit.pjit": "jax.jit",
    "jax.experimental.pjit.with_sharding_constraint": "jax.lax.with_sharding_constraint",
    "jax.experimental.shard_map.shard_map": "jax.shard_map",
    "jax.experimental.PartitionSpec": "jax.sharding.PartitionSpec",
    "jax.experimental.maps.Mesh": "jax.sharding.Mesh",
    "jax.remat": "jax.checkpoint",
    "jax.ad_checkpoint.checkpoint": "jax.checkpoint",
    "jax.P": "jax.sharding.PartitionSpec",
    "jax.NamedSharding": "jax.sharding.NamedSharding",
    "jax.sharding.set_mesh": "jax.set_mesh",
    "jax.sharding.use_mesh": "jax.set_mesh",
    "jax.sharding.reshard": "jax.reshard",
    "jax.ref.new_ref": "jax.new_ref",
    "jax.array_ref": "jax.new_ref",
    "jax.experimental.mutable_array": "jax.new_ref",
    "jax._src.core.new_ref": "jax.new_ref",
    "jax.core.eval_context": "jax.ensure_compile_time_eval",
    "jax._src.core.eval_context": "jax.ensure_compile_time_eval",
    "jax.ref.Ref": "jax.Ref",
    "jax.random.PRNGKey": "jax.random.key",
    "jax.partial": "functools.partial",
    "jax.api": "jax",
    "jax.tree_map": "jax.tree.map",
    "jax.tree_multimap": "jax.tree.map",
    "jax.tree_util.tree_multimap": "jax.tree.map",
    "jax.tree_flatten": "jax.tree.flatten",
    "jax.tree_unflatten": "jax.tree.unflatten",
    "jax.numpy.DeviceArray": "jax.Array",
    "jax.tree_leaves": "jax.tree.leaves",
    "jax.tree_util.tree_map": "jax.tree.map",
    "jax.tree_util.tree_map_with_path": "jax.tree.map_with_path",
    "jax.tree_util.tree_leaves": "jax.tree.leaves",
    "jax.tree_util.tree_flatten": "jax.tree.flatten",
    "jax.tree_util.tree_unflatten": "jax.tree.unflatten",
    "jax.tree_util.tree_reduce": "jax.tree.reduce",
    "jax.tree_util.tree_flatten_with_path": "jax.tree.flatten_with_path",
    "jax.tree_util.tree_leaves_with_path": "jax.tree.leaves_with_path",
    **{
        f"flax.{api}.{name}": f"jax.nn.{name}"
        for api in ("linen", "nnx")
        for name in ("logsumexp", "one_hot")
    },
    "flax.core.frozen_dict.unfreeze": "flax.core.unfreeze",
    "jax.tree_util.tree_all": "jax.tree.all",
    "jax.device_put_replicated": "flax.jax_utils.replicate",
    "jax.numpy.ndarray": "jax.Array",
    "jaxtyping.Array": "jax.Array",
    "flax.linen.module.Module": "flax.linen.Module",
    "flax.linen.module.compact": "flax.linen.compact",
    "flax.linen.initializers": "jax.nn.initializers",
    "flax.linen.transforms": "flax.linen",
    "flax.linen.checkpoint": "flax.linen.remat",
    "flax.nnx.initializers": "jax.nn.initializers",
    "flax.nnx.module.Module": "flax.nnx.Module",
    "flax.experimental.nnx": "flax.nnx",
    **{
        f"haiku.{name}": f"jax.lax.{name}"
        for name in names("cond fori_loop scan switch while_loop")
    },
    **{f"haiku.{name}": f"jax.{name}" for name in names("grad value_and_grad vmap")},
    "haiku.remat": "jax.checkpoint",
    "optax.schedules.inject_hyperparams": "optax.inject_hyperparams",
    "chex.fake_pmap_and_jit": "jax.disable_jit",
    "chex.fake_jit": "jax.disable_jit",
    "numpyro.distributions.util.lazy_property": "builtins.property",
    "numpyro.contrib.control_flow.scan": "jax.lax.scan",
    "numpyro.infer.mcmc.MCMC": "numpyro.infer.MCMC",
    "numpyro.infer.hmc.NUTS": "numpyro.infer.NUTS",
    "numpyro.infer.svi.SVI": "numpyro.infer.SVI",
    "numpyro.primitives.sample": "numpyro.sample",
    "typing_extensions": "typing",
    "tqdm.auto": "tqdm",
    "tqdm.notebook": "tqdm",
}

# Modules whose lower-case functions return JAX arrays, unless a table below says otherwise.
ARRAY_MODULES = ("jax.numpy.", "jax.lax.", "jax.nn.", "jax.scipy.", "jax.ops.", "jax.image.")
STATIC_RESULTS = names(
    "array_repr array_str broadcast_shapes can_cast dtype einsum_path finfo frompyfunc "
    "get_printoptions iinfo iscomplexobj isdtype isrealobj isscalar issubdtype iterable ndim "
    "printoptions promote_types result_type save savez set_printoptions shape size ufunc",
    "jax.numpy.",
) | names(
    "broadcast_shapes composite conv_dimension_numbers conv_general_permutations "
    "conv_general_shape_tuple conv_shape_tuple conv_transpose_shape_tuple dtype padtype_to_pads "
    "reduce_window_shape_tuple",
    "jax.lax.",
)
SEQUENCE_RESULTS = (
    names(
        "array_split broadcast_arrays diag_indices diag_indices_from divmod dsplit frexp histogram "
        "histogram2d hsplit ix_ meshgrid modf nonzero split tril_indices tril_indices_from "
        "triu_indices triu_indices_from unique_all unique_counts unique_inverse unravel_index "
        "polydiv unstack vsplit linalg.eig linalg.eigh linalg.lstsq linalg.qr linalg.slogdet "
        "linalg.svd",
        "jax.numpy.",
    )
    | names(
        "approx_max_k approx_min_k rng_bit_generator sort_key_val split top_k unstack", "jax.lax."
    )
    | names("eig eigh hessenberg lu qdwh qr schur svd tridiagonal", "jax.lax.linalg.")
    | names(
        "cho_factor eigh expm_frechet lu lu_factor polar qr qr_multiply rsf2csf schur svd",
        "jax.scipy.linalg.",
    )
    | names(
        "signal.csd signal.istft signal.stft signal.welch special.fresnel special.sici stats.mode",
        "jax.scipy.",
    )
)
# Options, by position and name, that turn one array into a tuple or a tuple into one array.
FORM_OPTIONS: dict[str, dict[int, str]] = {
    "jax.lax.linalg.svd": {-1: "compute_uv"},
    "jax.nn.dot_product_attention": {-1: "return_residual"},
    "jax.numpy.average": {3: "returned"},
    "jax.numpy.indices": {2: "sparse"},
    "jax.numpy.intersect1d": {3: "return_indices"},
    "jax.numpy.linalg.qr": {1: "mode"},
    "jax.numpy.linalg.svd": {2: "compute_uv"},
    "jax.numpy.linspace": {4: "retstep"},
    "jax.numpy.polyfit": {4: "full", 6: "cov"},
    "jax.numpy.unique": {1: "return_index", 2: "return_inverse", 3: "return_counts"},
    "jax.scipy.linalg.eigh": {3: "eigvals_only"},
    "jax.scipy.linalg.expm_frechet": {-1: "compute_expm"},
    "jax.scipy.linalg.funm": {2: "disp"},
    "jax.scipy.linalg.hessenberg": {-1: "calc_q"},
    "jax.scipy.linalg.svd": {2: "compute_uv"},
    **each({4: "return_sign"}, "jax.nn.logsumexp jax.scipy.special.logsumexp"),
}
# The fields of the named tuples among those results.
RESULT_FIELDS = names(
    "Q R S U Vh counts eigenvalues eigenvectors indices inverse_indices logabsdet sign values"
)
FORM_DEFAULTS = {"mode": "reduced", **each(True, "compute_expm compute_uv disp")}  # Else False.
LIST_RESULTS = names("array_split dsplit hsplit split vsplit", "jax.numpy.")  # The rest are tuples.
TREE_RESULTS = (
    names("gradient histogramdd", "jax.numpy.")
    | names("associative_scan custom_linear_solve custom_root platform_dependent", "jax.lax.")
    | names("optimize.minimize sparse.linalg.cg sparse.linalg.gmres", "jax.scipy.")
)
MASK_RESULTS = names(
    "all allclose any array_equal equal greater greater_equal isclose isfinite isin isinf isnan "
    "isneginf isposinf isreal less less_equal logical_and logical_not logical_or logical_xor "
    "not_equal signbit",
    "jax.numpy.",
) | names("eq ge gt is_finite le lt ne", "jax.lax.")
# The result has the broadcast shape of the operands, and their layout.
ELEMENTWISE = names(
    "abs add array asarray astype ceil clip copy cos divide exp expm1 floor log log1p maximum "
    "minimum multiply nan_to_num negative power round sign sin sqrt square subtract tanh where",
    "jax.numpy.",
) | names("elu gelu leaky_relu relu sigmoid silu softmax softplus swish tanh", "jax.nn.")
KEEPS_MASK = names(
    "array asarray broadcast_to concatenate copy expand_dims invert ravel reshape squeeze stack "
    "flip pad repeat roll tile transpose tril triu",
    "jax.numpy.",
)
# These do no JAX operation of their own, so NumPy arrays give a NumPy array even under `jit`.
KEEPS_NUMPY = names("jax.numpy.reshape optax.squared_error optax.losses.squared_error")
# Each reduction, with the position of its `keepdims`.
KEEPDIMS = {
    **each(3, "all any argmax argmin max min"),
    **each(4, "mean prod sum"),
    **each(5, "std var"),
}
REDUCTIONS = frozenset(KEEPDIMS)
CREATORS = names("empty full ones zeros")
# With the position of the `shape` that overrides the operand's.
LIKE_CREATORS = {"full_like": 3, **each(2, "empty_like ones_like zeros_like")}

NO_DERIVATIVE = names("argmax argmin argsort ceil floor one_hot rint round sign trunc")
NEEDS_INPLACE_FALSE = names("fill_diagonal place put put_along_axis", "jax.numpy.")
UPDATES = names("append delete insert sort", "jax.numpy.") | names(
    "dynamic_update_index_in_dim dynamic_update_slice dynamic_update_slice_in_dim", "jax.lax."
)
# Before `.at`; code that is pinned to an old JAX still has them.
FORMER_UPDATES = names("add max min mul update", "jax.ops.index_")

STATIC_ATTRIBUTES = names(
    "aval committed device devices dtype itemsize nbytes ndim shape sharding size weak_type"
)
ARRAY_ATTRIBUTES = names("T mT real imag")
# Methods that only an array has, so that calling one shows the receiver to be an array.
ARRAY_METHODS = REDUCTIONS | names(
    "argsort astype clip cumprod cumsum dot item nonzero ravel reshape squeeze swapaxes take "
    "tolist transpose repeat"
)
OTHER_ARRAY_METHODS = names(
    "block_until_ready conj conjugate copy diagonal flatten ptp round sort trace view"
)
AT_UPDATES = names("add apply divide max min mul multiply power set subtract")

# Each sampler, with the position of its `shape`.
SAMPLERS = {
    **dict.fromkeys(
        names("bits cauchy exponential gumbel laplace logistic maxwell normal rademacher randint"),
        1,
    ),
    **dict.fromkeys(
        names(
            "bernoulli chisquare choice dirichlet gamma generalized_normal geometric loggamma "
            "lognormal orthogonal pareto poisson rayleigh t wald"
        ),
        2,
    ),
    **dict.fromkeys(
        names(
            "ball beta binomial categorical double_sided_maxwell f multivariate_normal "
            "truncated_normal weibull_min"
        ),
        3,
    ),
    "uniform": 1,
    "triangular": 4,
    "multinomial": -1,
    "permutation": -1,
}
SHAPED_SAMPLERS = names("bernoulli bits gumbel normal randint truncated_normal uniform")
CONSTANT_INITIALIZERS = names("constant ones_init zeros_init")

# NumPy functions that call a method of their argument or read only its type.
NUMPY_DISPATCHING = names(
    "all amax amin any argmax argmin argsort around cumprod cumsum flip imag max mean min moveaxis "
    "prod real repeat reshape rollaxis round searchsorted split array_split squeeze std sum "
    "swapaxes take transpose var",
    "numpy.",
)
NUMPY_STATIC = names(
    "broadcast_shapes can_cast dtype errstate finfo iinfo iscomplexobj isrealobj isscalar "
    "issubdtype iterable ndim promote_types result_type shape size vectorize",
    "numpy.",
)
NUMPY_IN_PLACE = names("copyto fill_diagonal place put put_along_axis putmask", "numpy.")
HOST_GENERATORS = names(
    "numpy.random.default_rng numpy.random.RandomState numpy.random.Generator random.Random"
)
HOST_RANDOM_SETUP = names("seed get_state set_state getstate setstate spawn")
HOST_INPUTS = (
    names("monotonic monotonic_ns perf_counter perf_counter_ns process_time time time_ns", "time.")
    | names("date.today datetime.now datetime.today datetime.utcnow", "datetime.")
    | names("uuid.uuid1 uuid.uuid4 os.urandom timeit.default_timer builtins.input")
    | names("randbelow randbits token_bytes token_hex", "secrets.")
)
PRINTERS = names(
    "builtins.print pprint.pprint pprint.pp rich.print sys.stdout.write sys.stderr.write "
    "tqdm.tqdm.write wandb.log mlflow.log_metric mlflow.log_metrics"
)
LOG_METHODS = names("critical debug error exception info log warn warning")
LOG_MODULES = ("logging.", "absl.logging.", "loguru.logger.")
WRITE_METHODS = names("write writelines writerow add_scalar write_scalars write_text")

# Each collective, with the position of its `axis_name`.
COLLECTIVES = {
    "jax.lax.ragged_all_to_all": 6,
    **dict.fromkeys(
        names(
            "all_gather all_to_all pmax pmean pmin ppermute pshuffle psum psum_scatter", "jax.lax."
        ),
        1,
    ),
    "jax.lax.axis_index": 0,
    "jax.lax.axis_size": 0,
}
CALLBACKS = names(
    "jax.pure_callback jax.experimental.io_callback jax.debug.callback equinox.filter_pure_callback"
)
STATE_INDEX = "state index"  # The maker of an `eqx.nn.StateIndex`.
KEY_TYPES = names("PRNGKey PRNGKeyArray KeyArray RNGKey PRNGKeyT RngKey")
# These hand back their first argument, as far as the analysis cares.
TRANSPARENT = names(
    "abc.abstractmethod contextlib.contextmanager "
    "chex.assert_max_traces chex.chexify jax.experimental.sparse.sparsify "
    "flax.linen.compact flax.linen.nowrap functools.total_ordering jax.block_until_ready "
    "jax.ad_checkpoint.checkpoint_name jax.named_call jax.profiler.annotate_function "
    "typing.final typing.no_type_check typing.override typing.deprecated warnings.deprecated "
    "tqdm.tqdm rich.progress.track"
)
STATEFUL_OPTIMIZERS = names(
    "adabelief adadelta adagrad adam adamax adamw amsgrad lamb lion nadam radam rmsprop "
    "scale_by_adam trace yogi",
    "optax.",
)
