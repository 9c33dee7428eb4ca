"""takewhile tests the Python coefficients."""
import itertools
import math
import operator

import jax


def terms(x):
    for n in range(12):
        yield 1 / math.factorial(n), x**n


@jax.jit
def series_exp(x):
    kept = itertools.takewhile(lambda t: abs(t[0]) > 1e-6, terms(x))
    return sum(itertools.starmap(operator.mul, kept))


# --- proof ---
out = series_exp(1.0)
assert abs(out - math.e) < 1e-4
