"""A module-level cache filled while tracing holds only NumPy values."""
import jax
import jax.numpy as jnp
import numpy as np

_RULES = {}


def gauss_rule(order):
    if order not in _RULES:
        _RULES[order] = np.polynomial.legendre.leggauss(order)
    return _RULES[order]


@jax.jit
def integrate_polynomial(coefficients):
    nodes, weights = gauss_rule(len(coefficients) // 2 + 1)
    return jnp.dot(weights, jnp.polyval(coefficients, jnp.asarray(nodes)))


# --- proof ---
with jax.checking_leaks():
    assert np.isclose(integrate_polynomial(jnp.array([3.0, 0.0, 0.0])), 2)
    assert np.isclose(integrate_polynomial(jnp.array([5.0, 1.0])), 2)
assert list(_RULES) == [2]
