"""Host functions with a JAX twin that takes the same arguments and gives the same values.

Left out: those whose result's shape depends on data, and `math.floor` and its kin, which give
a Python int.
"""

from typing import NamedTuple


class Twin(NamedTuple):
    name: str
    arrays: int  # How many arguments lead, by position. Only these may be traced.
    options: tuple[str, ...]  # Those that may follow, by position or by name.
    keywords: tuple[str, ...]  # Those that may follow by name only.
    takes_lists: bool = False


def _rows(
    host: str, names: str, arrays: int, rest: str = "", *, jax: str = "", lists: bool = False
) -> dict[str, Twin]:
    """A name is `both` or `host:jax`. In `rest`, a `*` comes before the keyword-only options."""
    options, _, keywords = rest.partition("*")
    return {
        f"{host}.{name.partition(':')[0]}": Twin(
            f"{jax or 'jax.numpy'}.{name.rpartition(':')[2]}",
            arrays,
            tuple(options.split()),
            tuple(keywords.split()),
            lists,
        )
        for name in names.split()
    }


SHARED = "cos cosh exp expm1 fabs isfinite isinf isnan log log10 log1p log2 sin sinh sqrt tan tanh"
UNARY = (
    f"{SHARED} abs absolute angle arccos arccosh arcsin arcsinh arctan arctanh cbrt ceil conj "
    "conjugate deg2rad degrees exp2 floor imag logical_not negative rad2deg radians real "
    "reciprocal rint sign sinc square trunc atleast_1d atleast_2d fliplr flipud ravel"
)
BINARY = (
    "add arctan2 copysign divide dot equal floor_divide fmax fmin fmod greater greater_equal "
    "heaviside hypot inner kron less less_equal logaddexp logical_and logical_or logical_xor "
    "matmul maximum minimum mod multiply not_equal outer polyval power remainder subtract "
    "true_divide vdot array_equal"
)
TWINS = {
    **_rows("numpy", UNARY, 1),
    **_rows("numpy", BINARY, 2),
    **_rows("numpy", "clip where", 3),
    **_rows("numpy", "einsum", 2),  # And any more operands.
    **_rows("numpy", "interp", 3, "left right period"),
    **_rows("numpy", "sum prod mean nansum nanmean", 1, "axis dtype * keepdims"),
    **_rows("numpy", "std var nanstd nanvar", 1, "axis dtype * ddof keepdims"),
    **_rows("numpy", "max min amax amin nanmax nanmin all any median ptp", 1, "axis * keepdims"),
    **_rows("numpy", "argmax argmin count_nonzero", 1, "axis * keepdims"),
    **_rows("numpy", "cumsum cumprod", 1, "axis dtype"),
    **_rows("numpy", "sort argsort flip squeeze expand_dims", 1, "axis"),
    **_rows("numpy", "percentile quantile take", 2, "axis"),
    **_rows("numpy", "average", 1, "axis weights"),
    **_rows("numpy", "round around", 1, "decimals"),
    **_rows("numpy", "diff", 1, "n axis"),
    **_rows("numpy", "roll", 1, "shift axis"),
    **_rows("numpy", "diag tril triu", 1, "k"),
    **_rows("numpy", "trace diagonal", 1, "offset axis1 axis2"),
    **_rows("numpy", "transpose", 1, "axes"),
    **_rows("numpy", "swapaxes", 1, "axis1 axis2"),
    **_rows("numpy", "moveaxis", 1, "source destination"),
    **_rows("numpy", "reshape broadcast_to", 1, "shape"),
    **_rows("numpy", "tile", 1, "reps"),
    **_rows("numpy", "repeat", 1, "repeats axis"),
    **_rows("numpy", "pad", 1, "pad_width mode"),
    **_rows("numpy", "zeros_like ones_like", 1, "dtype"),
    **_rows("numpy", "full_like", 2, "dtype"),
    **_rows("numpy", "nan_to_num", 1, "* nan posinf neginf"),
    **_rows("numpy", "allclose isclose", 2, "rtol atol equal_nan"),
    **_rows("numpy", "convolve correlate", 2, "mode"),
    **_rows("numpy", "cross", 2, "* axis"),
    **_rows("numpy", "tensordot", 2, "axes"),
    **_rows("numpy", "searchsorted", 2, "side"),
    **_rows("numpy", "take_along_axis", 2, "axis"),
    **_rows("numpy", "array asarray", 1, "dtype", lists=True),
    **_rows("numpy", "concatenate stack", 1, "axis * dtype", lists=True),
    **_rows("numpy", "hstack vstack dstack column_stack", 1, lists=True),
    **_rows("numpy.linalg", "norm", 1, "ord axis keepdims", jax="jax.numpy.linalg"),
    **_rows("numpy.linalg", "cholesky det eigvalsh inv slogdet", 1, jax="jax.numpy.linalg"),
    **_rows("numpy.linalg", "solve", 2, jax="jax.numpy.linalg"),
    **_rows("numpy.fft", "fft ifft rfft irfft", 1, "n axis norm", jax="jax.numpy.fft"),
    **_rows("math", f"{SHARED} degrees radians acos:arccos asin:arcsin atan:arctan", 1),
    **_rows("math", "acosh:arccosh asinh:arcsinh atanh:arctanh cbrt exp2", 1),
    **_rows("math", "atan2:arctan2 copysign fmod hypot pow:float_power", 2),
    **_rows("math", "erf erfc gamma lgamma:gammaln", 1, jax="jax.scipy.special"),
    **_rows("scipy.special", "digamma erf erfc erfinv expit gamma", 1, jax="jax.scipy.special"),
    **_rows("scipy.special", "gammaln logit ndtr ndtri", 1, jax="jax.scipy.special"),
    **_rows("scipy.special", "betaln xlogy", 2, jax="jax.scipy.special"),
    **_rows("scipy.special", "logsumexp", 1, "axis * keepdims", jax="jax.scipy.special"),
    **_rows("builtins", "max:maximum min:minimum", 2),
}
