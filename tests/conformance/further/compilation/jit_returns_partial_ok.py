"""A jitted fit returns a Partial, which is called and passed to another jit."""
import jax
import jax.numpy as jnp
from jax.tree_util import Partial


def polynomial(coefficients, x, derivative=False):
    if derivative:
        coefficients = jnp.polyder(coefficients)
    return jnp.polyval(coefficients, x)


@jax.jit
def fit_line(x, y):
    return Partial(polynomial, jnp.polyfit(x, y, 1))


@jax.jit
def residual(model, x, y):
    return jnp.abs(model(x) - y).max()


def main():
    x = jnp.arange(4.0)
    line = fit_line(x, 2 * x + 1)
    return residual(line, x, 2 * x + 1), line(0.0, derivative=True)


# --- proof ---
import numpy as np
assert np.allclose(main(), [0, 2], atol=1e-4)
