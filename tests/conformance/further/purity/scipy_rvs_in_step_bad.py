"""A frozen SciPy distribution is sampled under jit."""
import jax

from scipy import stats

NOISE = stats.norm(0.0, 0.1)


@jax.jit
def features(x):
    return x + NOISE.rvs(size=x.shape)  # expect: JAX1


# --- proof ---
import jax.numpy as jnp

x = jnp.zeros(4)
a, b = features(x), features(x)
jax.clear_caches()
assert jnp.array_equal(a, b)
assert jnp.any(features(x) != a)
