"""What library functions demand of their arguments: a concrete value, or an array and no list.

`tests/test_tables.py` holds these tables against the installed libraries.
"""

from jaxlint.models.tables import CREATORS, REDUCTIONS, each, names

# The parameters that must be concrete, by position and name. `axis=` and the like always must.
# A parameter that is only a keyword has a negative position.
STATIC_KEYWORDS = names("axis axes shape size keepdims num_segments total_repeat_length")
STATIC_PARAMETERS: dict[str, dict[int, str]] = {
    **{f"jax.numpy.{name}": {0: "shape"} for name in CREATORS},
    **{
        f"jax.numpy.{name}": {1: "axis"}
        for name in REDUCTIONS
        | names(
            "amax amin average concatenate count_nonzero cumprod cumsum expand_dims flip median "
            "nanargmax nanargmin nanmax nanmean nanmedian nanmin nanstd nansum nanvar ptp squeeze "
            "stack"
        )
    },
    **each({1: "n", 2: "axis"}, "fft ifft irfft rfft", "jax.numpy.fft."),
    **each(
        {1: "s", 2: "axes"}, "fft2 fftn ifft2 ifftn irfft2 irfftn rfft2 rfftn", "jax.numpy.fft."
    ),
    **each({1: "axis", 2: "reverse"}, "cumlogsumexp cummax cummin cumprod cumsum", "jax.lax."),
    "jax.numpy.append": {2: "axis"},
    "jax.numpy.arange": {0: "start", 1: "stop", 2: "step"},
    "jax.numpy.argpartition": {1: "kth"},
    "jax.numpy.argsort": {1: "axis", -1: "descending"},
    "jax.numpy.around": {1: "decimals"},
    "jax.numpy.array_split": {1: "indices_or_sections", 2: "axis"},
    "jax.numpy.bincount": {2: "minlength", -1: "length"},
    "jax.numpy.bartlett": {0: "M"},
    "jax.numpy.blackman": {0: "M"},
    "jax.numpy.broadcast_to": {1: "shape"},
    "jax.numpy.corrcoef": {2: "rowvar"},
    "jax.numpy.cov": {2: "rowvar", 3: "bias", 4: "ddof"},
    "jax.numpy.diag": {1: "k"},
    "jax.numpy.diag_indices": {0: "n"},
    "jax.numpy.diagonal": {1: "offset", 2: "axis1", 3: "axis2"},
    "jax.numpy.diff": {1: "n", 2: "axis"},
    "jax.numpy.digitize": {2: "right"},
    "jax.numpy.eye": {0: "N", 1: "M"},
    "jax.numpy.fft.fftfreq": {0: "n"},
    "jax.numpy.fft.rfftfreq": {0: "n"},
    "jax.numpy.geomspace": {2: "num"},
    "jax.numpy.hamming": {0: "M"},
    "jax.numpy.hanning": {0: "M"},
    "jax.numpy.hsplit": {1: "indices_or_sections"},
    "jax.numpy.identity": {0: "n"},
    "jax.numpy.indices": {0: "dimensions"},
    "jax.numpy.kaiser": {0: "M"},
    "jax.numpy.linalg.matrix_power": {1: "n"},
    "jax.numpy.linalg.norm": {1: "ord", 2: "axis"},
    "jax.numpy.linalg.svd": {1: "full_matrices", 2: "compute_uv"},
    "jax.numpy.linspace": {2: "num", 3: "endpoint"},
    "jax.numpy.logspace": {2: "num", 3: "endpoint"},
    "jax.numpy.moveaxis": {1: "source", 2: "destination"},
    "jax.numpy.pad": {1: "pad_width"},
    "jax.numpy.partition": {1: "kth"},
    "jax.numpy.percentile": {2: "axis"},
    "jax.numpy.polyder": {1: "m"},
    "jax.numpy.polyfit": {2: "deg"},
    "jax.numpy.quantile": {2: "axis"},
    "jax.numpy.repeat": {2: "axis"},
    "jax.numpy.reshape": {1: "shape"},
    "jax.numpy.resize": {1: "new_shape"},
    "jax.numpy.roll": {2: "axis"},
    "jax.numpy.rot90": {1: "k"},
    "jax.numpy.round": {1: "decimals"},
    "jax.numpy.sort": {1: "axis", -1: "descending"},
    "jax.numpy.split": {1: "indices_or_sections", 2: "axis"},
    "jax.numpy.swapaxes": {1: "axis1", 2: "axis2"},
    "jax.numpy.take": {2: "axis", 7: "fill_value"},
    "jax.numpy.take_along_axis": {2: "axis", 4: "fill_value"},
    "jax.numpy.tensordot": {2: "axes"},
    "jax.numpy.tile": {1: "reps"},
    "jax.numpy.trace": {2: "axis1", 3: "axis2"},
    "jax.numpy.transpose": {1: "axes"},
    "jax.numpy.tri": {0: "N", 1: "M"},
    "jax.numpy.tril": {1: "k"},
    "jax.numpy.tril_indices": {0: "n", 1: "k", 2: "m"},
    "jax.numpy.triu": {1: "k"},
    "jax.numpy.triu_indices": {0: "n", 1: "k", 2: "m"},
    "jax.numpy.vander": {1: "N"},
    "jax.numpy.vsplit": {1: "indices_or_sections"},
    "jax.image.resize": {1: "shape"},
    "jax.lax.approx_max_k": {1: "k"},
    "jax.lax.approx_min_k": {1: "k"},
    "jax.lax.broadcast": {1: "sizes"},
    "jax.lax.broadcast_in_dim": {1: "shape"},
    "jax.lax.broadcasted_iota": {1: "shape"},
    "jax.lax.concatenate": {1: "dimension"},
    "jax.lax.conv_general_dilated": {2: "window_strides"},
    "jax.lax.dynamic_index_in_dim": {2: "axis"},
    "jax.lax.dynamic_slice": {2: "slice_sizes"},
    "jax.lax.dynamic_slice_in_dim": {2: "slice_size", 3: "axis"},
    "jax.lax.dynamic_update_slice_in_dim": {3: "axis"},
    "jax.lax.full": {0: "shape"},
    "jax.lax.index_in_dim": {1: "index"},
    "jax.lax.integer_pow": {1: "y"},
    "jax.lax.iota": {1: "size"},
    "jax.lax.reduce_window": {3: "window_dimensions", 4: "window_strides"},
    "jax.lax.reshape": {1: "new_sizes"},
    "jax.lax.slice": {1: "start_indices", 2: "limit_indices"},
    "jax.lax.slice_in_dim": {1: "start_index", 2: "limit_index", 3: "stride", 4: "axis"},
    "jax.lax.split": {1: "sizes"},
    "jax.lax.top_k": {1: "k"},
    "jax.nn.dot_product_attention": {-1: "is_causal", -2: "local_window_size"},
    "jax.nn.gelu": {1: "approximate"},
    "jax.nn.log_softmax": {1: "axis"},
    "jax.nn.logsumexp": {1: "axis"},
    "jax.nn.one_hot": {1: "num_classes"},
    "jax.nn.softmax": {1: "axis"},
    "jax.ops.segment_max": {2: "num_segments"},
    "jax.ops.segment_min": {2: "num_segments"},
    "jax.ops.segment_sum": {2: "num_segments"},
    "jax.random.ball": {1: "d"},
    "jax.random.categorical": {2: "axis", 4: "replace"},
    "jax.random.choice": {3: "replace", 5: "axis"},
    "jax.random.orthogonal": {1: "n"},
    "jax.random.permutation": {2: "axis", 3: "independent"},
    "jax.scipy.linalg.cho_factor": {1: "lower"},
    "jax.scipy.linalg.cholesky": {1: "lower"},
    "jax.scipy.linalg.expm": {-1: "max_squarings"},
    "jax.scipy.linalg.solve_triangular": {2: "trans", 3: "lower"},
    "jax.scipy.ndimage.map_coordinates": {2: "order", 4: "cval"},
    "jax.scipy.signal.stft": {3: "nperseg", 4: "noverlap"},
    "jax.scipy.signal.welch": {3: "nperseg", 4: "noverlap"},
    "jax.scipy.special.logsumexp": {1: "axis"},
    "jax.scipy.special.multigammaln": {1: "d"},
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
# The position of `bins`, whose edges may be traced, but not their count.
BINS = {"jax.numpy.histogram": 1, "jax.numpy.histogram_bin_edges": 1, "jax.numpy.histogram2d": 2}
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
# These read their first argument's content, unless the option is given. With its position.
READ_BY_DEFAULT = {
    "jax.numpy.choose": (3, "mode"),
    "jax.numpy.ravel_multi_index": (2, "mode"),
    "jax.numpy.roots": (-1, "strip_zeros"),
}
COUNTED_ON_HOST = names("delete repeat", "jax.numpy.")  # So a constant is fine under a trace.
# How many leading arguments must be arrays, and so may be neither lists nor tuples.
ARRAY_OPERANDS = {
    **each(
        1,
        "abs absolute acos acosh all amax amin angle any arccos arccosh arcsin arcsinh arctan "
        "arctanh argmax argmin argpartition argsort argwhere around array_split asin asinh astype "
        "atan atanh bincount broadcast_to cbrt ceil conj conjugate copy cos cosh count_nonzero "
        "cumprod cumsum cumulative_prod cumulative_sum deg2rad degrees delete diag diagflat "
        "diagonal diff empty_like exp exp2 expand_dims expm1 fabs flatnonzero flip fliplr flipud "
        "floor frexp histogram hsplit i0 imag iscomplex isfinite isinf isnan isneginf isposinf "
        "isreal ldexp log log10 log1p log2 logical_not max mean median min modf moveaxis "
        "nan_to_num nanargmax nanargmin nancumprod nancumsum nanmax nanmean nanmedian nanmin "
        "nanprod nanstd nansum nanvar negative nonzero ones_like pad partition poly polyder "
        "polyint positive prod ptp rad2deg radians ravel real reciprocal repeat reshape resize "
        "rint roll rot90 round sign signbit sin sinc sinh sort sort_complex spacing split sqrt "
        "square squeeze std sum swapaxes take tan tanh tile transpose tril triu trunc unique "
        "unstack unwrap vander var vsplit zeros_like linalg.matrix_rank linalg.norm linalg.pinv "
        "linalg.qr linalg.svd linalg.vector_norm",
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
        "add allclose append arctan2 atan2 atleast_1d atleast_2d atleast_3d broadcast_arrays clip "
        "convolve copysign corrcoef correlate cov digitize divide divmod dot equal float_power "
        "floor_divide fmax fmin fmod full_like greater greater_equal heaviside histogram2d hypot "
        "inner intersect1d isclose isin ix_ kron less less_equal linspace logaddexp logaddexp2 "
        "logical_and logical_or logical_xor matmul maximum meshgrid minimum mod multiply "
        "nanpercentile nanquantile nextafter not_equal outer percentile polyadd polydiv polyfit "
        "polymul polysub polyval pow power quantile remainder searchsorted setdiff1d subtract "
        "take_along_axis tensordot trapezoid true_divide union1d vdot vecdot linalg.lstsq "
        "linalg.matmul linalg.outer linalg.vecdot",
        "jax.numpy.",
    ),
    **each(2, "squareplus", "jax.nn."),
    **each(1, "fft fft2 fftn fftshift ifft ifft2 ifftn ifftshift irfft rfft", "jax.numpy.fft."),
    **each(
        1,
        "digamma entr erf erfc erfinv expit gamma gammaln log_softmax logit logsumexp softmax",
        "jax.scipy.special.",
    ),
    **each(2, "betaln xlog1py xlogy", "jax.scipy.special."),
    **each(1, "cdf logcdf logpdf pdf", "jax.scipy.stats.norm."),
    **each(1, "integrate.trapezoid linalg.toeplitz", "jax.scipy."),
}
# The positions of further arguments that must be arrays.
LATER_ARRAY_OPERANDS = {
    "jax.numpy.interp": (0, 1, 2),
    "jax.numpy.repeat": (1,),
    "jax.numpy.take": (1,),
    "jax.numpy.where": (0, 1, 2),
    **dict.fromkeys(names("categorical choice permutation", "jax.random."), (1,)),
}
