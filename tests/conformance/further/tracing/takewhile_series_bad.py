"""takewhile tests traced terms."""
import itertools
import math
import operator

import jax


def terms(x):
    for n in range(12):
        yield 1 / math.factorial(n), x**n


@jax.jit
def series_exp(x):
    kept = itertools.takewhile(lambda t: abs(t[0] * t[1]) > 1e-6, terms(x))  # expect: JAX3
    return sum(itertools.starmap(operator.mul, kept))  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    series_exp(1.0)
