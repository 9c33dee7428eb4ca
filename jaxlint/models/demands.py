"""What library functions demand of their arguments: a concrete value, or an array and no list.

`tests/test_tables.py` holds these tables against the installed libraries.
"""

from jaxlint.models.tables import CREATORS, REDUCTIONS, each, names

# The parameters that must be concrete, by position and name. `axis=` and the like always must.
# A parameter that is only a keyword stands at -1.
STATIC_KEYWORDS = names("axis axes shape size keepdims num_segments total_repeat_length")
STATIC_PARAMETERS: dict[str, dict[int, str]] = {
    **{f"jax.numpy.{name}": {0: "shape"} for name in CREATORS},
    **{
        f"jax.numpy.{name}": {1: "axis"}
        for name in REDUCTIONS
        | names(
            "amax amin concatenate count_nonzero cumprod cumsum expand_dims flip median nanmax "
            "nanmean nanmin nansum squeeze stack"
        )
    },
    "jax.numpy.arange": {0: "start", 1: "stop", 2: "step"},
    "jax.numpy.argpartition": {1: "kth"},
    "jax.numpy.argsort": {1: "axis", -1: "descending"},
    "jax.numpy.around": {1: "decimals"},
    "jax.numpy.array_split": {1: "indices_or_sections"},
    "jax.numpy.bincount": {2: "minlength", -1: "length"},
    "jax.numpy.broadcast_to": {1: "shape"},
    "jax.numpy.diag": {1: "k"},
    "jax.numpy.diag_indices": {0: "n"},
    "jax.numpy.diagonal": {1: "offset", 2: "axis1", 3: "axis2"},
    "jax.numpy.diff": {1: "n"},
    "jax.numpy.eye": {0: "N", 1: "M"},
    "jax.numpy.fft.fft": {1: "n"},
    "jax.numpy.fft.fftfreq": {0: "n"},
    "jax.numpy.fft.ifft": {1: "n"},
    "jax.numpy.fft.irfft": {1: "n"},
    "jax.numpy.fft.rfft": {1: "n"},
    "jax.numpy.fft.rfftfreq": {0: "n"},
    "jax.numpy.geomspace": {2: "num"},
    "jax.numpy.hamming": {0: "M"},
    "jax.numpy.hanning": {0: "M"},
    "jax.numpy.identity": {0: "n"},
    "jax.numpy.indices": {0: "dimensions"},
    "jax.numpy.linalg.matrix_power": {1: "n"},
    "jax.numpy.linalg.norm": {1: "ord", 2: "axis"},
    "jax.numpy.linspace": {2: "num"},
    "jax.numpy.logspace": {2: "num"},
    "jax.numpy.moveaxis": {1: "source", 2: "destination"},
    "jax.numpy.pad": {1: "pad_width"},
    "jax.numpy.partition": {1: "kth"},
    "jax.numpy.polyfit": {2: "deg"},
    "jax.numpy.repeat": {2: "axis"},
    "jax.numpy.reshape": {1: "shape"},
    "jax.numpy.resize": {1: "new_shape"},
    "jax.numpy.roll": {2: "axis"},
    "jax.numpy.rot90": {1: "k"},
    "jax.numpy.round": {1: "decimals"},
    "jax.numpy.sort": {-1: "descending"},
    "jax.numpy.split": {1: "indices_or_sections"},
    "jax.numpy.swapaxes": {1: "axis1", 2: "axis2"},
    "jax.numpy.take": {2: "axis"},
    "jax.numpy.take_along_axis": {2: "axis"},
    "jax.numpy.tensordot": {2: "axes"},
    "jax.numpy.tile": {1: "reps"},
    "jax.numpy.transpose": {1: "axes"},
    "jax.numpy.tri": {0: "N", 1: "M"},
    "jax.numpy.tril": {1: "k"},
    "jax.numpy.tril_indices": {0: "n"},
    "jax.numpy.triu": {1: "k"},
    "jax.numpy.triu_indices": {0: "n"},
    "jax.numpy.vander": {1: "N"},
    "jax.image.resize": {1: "shape"},
    "jax.lax.approx_max_k": {1: "k"},
    "jax.lax.broadcast_in_dim": {1: "shape"},
    "jax.lax.broadcasted_iota": {1: "shape"},
    "jax.lax.dynamic_slice": {2: "slice_sizes"},
    "jax.lax.dynamic_slice_in_dim": {2: "slice_size"},
    "jax.lax.index_in_dim": {1: "index"},
    "jax.lax.integer_pow": {1: "y"},
    "jax.lax.iota": {1: "size"},
    "jax.lax.reduce_window": {3: "window_dimensions", 4: "window_strides"},
    "jax.lax.slice": {1: "start_indices", 2: "limit_indices"},
    "jax.lax.slice_in_dim": {1: "start_index", 2: "limit_index"},
    "jax.lax.top_k": {1: "k"},
    "jax.nn.gelu": {1: "approximate"},
    "jax.nn.log_softmax": {1: "axis"},
    "jax.nn.logsumexp": {1: "axis"},
    "jax.nn.one_hot": {1: "num_classes"},
    "jax.nn.softmax": {1: "axis"},
    "jax.ops.segment_max": {2: "num_segments"},
    "jax.ops.segment_min": {2: "num_segments"},
    "jax.ops.segment_sum": {2: "num_segments"},
    "jax.scipy.linalg.cholesky": {1: "lower"},
    "jax.scipy.linalg.solve_triangular": {3: "lower"},
    "jax.scipy.special.logsumexp": {1: "axis"},
    "equinox.nn.Linear": {0: "in_features", 1: "out_features"},
    "flax.linen.Conv": {0: "features", 1: "kernel_size"},
    "flax.linen.Dense": {0: "features"},
    "flax.linen.Dropout": {0: "rate"},
    "flax.linen.avg_pool": {1: "window_shape", 2: "strides"},
    "flax.linen.max_pool": {1: "window_shape", 2: "strides"},
    "optax.cosine_decay_schedule": {1: "decay_steps"},
    "optax.exponential_decay": {1: "transition_steps"},
    "optax.linear_schedule": {2: "transition_steps"},
    "optax.polynomial_schedule": {3: "transition_steps"},
    "optax.warmup_cosine_decay_schedule": {2: "warmup_steps", 3: "decay_steps"},
}
TAKES_A_TRACED_SHAPE = names("jax.lax.shape_as_value jax.numpy.unravel_index")  # As plain numbers.
# The result's shape depends on this argument's content, unless the keyword fixes it.
DATA_SHAPED: dict[str, tuple[int, str]] = {
    **dict.fromkeys(
        names(
            "argwhere compress extract flatnonzero intersect1d nonzero setdiff1d setxor1d union1d "
            "unique unique_all unique_counts unique_inverse unique_values",
            "jax.numpy.",
        ),
        (0, "size"),
    ),
    "jax.numpy.bincount": (0, "length"),
    "jax.numpy.repeat": (1, "total_repeat_length"),
    **dict.fromkeys(names("max min prod sum", "jax.ops.segment_"), (1, "num_segments")),
}
COUNTED_ON_HOST = names("delete repeat", "jax.numpy.")  # So a constant is fine under a trace.
# How many leading arguments must be arrays, and so may be neither lists nor tuples.
ARRAY_OPERANDS = {
    **each(
        1,
        "abs absolute acos acosh all amax amin angle any arccos arccosh arcsin arcsinh arctan "
        "arctanh argmax argmin argpartition argsort around array_split asin asinh atan atanh "
        "cbrt ceil conj conjugate copy cos cosh count_nonzero cumprod cumsum cumulative_prod "
        "cumulative_sum deg2rad degrees delete diag diagflat diff empty_like exp exp2 "
        "expand_dims expm1 fabs flip flipud floor frexp hsplit i0 imag iscomplex isfinite isinf "
        "isnan isneginf isposinf isreal ldexp log log10 log1p log2 logical_not max mean median "
        "min modf nan_to_num nanargmax nanargmin nancumprod nancumsum nanmax nanmean nanmedian "
        "nanmin nanprod nanstd nansum nanvar negative ones_like pad partition poly polyder "
        "polyint positive prod ptp rad2deg radians ravel real reciprocal repeat resize rint "
        "roll round sign signbit sin sinc sinh sort sort_complex spacing split sqrt square "
        "squeeze std sum take tan tanh tile transpose trunc unstack unwrap vander var vsplit "
        "zeros_like linalg.matrix_rank linalg.norm linalg.vector_norm",
        "jax.numpy.",
    ),
    **each(
        1,
        "celu elu gelu glu hard_silu hard_swish hard_tanh identity leaky_relu log1mexp "
        "log_sigmoid log_softmax logmeanexp logsumexp mish relu relu6 selu silu soft_sign "
        "softmax softplus sparse_plus standardize swish tanh",
        "jax.nn.",
    ),
    **each(
        2,
        "add allclose append arctan2 atan2 atleast_1d atleast_2d atleast_3d broadcast_arrays "
        "clip convolve copysign corrcoef correlate cov digitize divide divmod dot equal "
        "float_power floor_divide fmax fmin fmod full_like greater greater_equal heaviside "
        "histogram2d hypot inner isclose isin ix_ kron less less_equal linspace logaddexp "
        "logaddexp2 logical_and logical_or logical_xor matmul maximum meshgrid minimum mod "
        "multiply nanpercentile nanquantile nextafter not_equal outer percentile polyadd "
        "polydiv polymul polysub polyval pow power quantile remainder searchsorted subtract "
        "trapezoid true_divide vdot vecdot linalg.matmul linalg.outer linalg.vecdot",
        "jax.numpy.",
    ),
    **each(
        2,
        "squareplus",
        "jax.nn.",
    ),
}
# The positions of further arguments that must be arrays.
LATER_ARRAY_OPERANDS = {
    "jax.numpy.interp": (0, 1, 2),
    "jax.numpy.repeat": (1,),
    "jax.numpy.take": (1,),
    "jax.numpy.where": (0, 1, 2),
    **dict.fromkeys(names("categorical choice permutation", "jax.random."), (1,)),
}
