"""The sample is a fixed projection seeded inside the trace."""
import jax
import numpy as np

from scipy import stats

NOISE = stats.norm(0.0, 0.1)


@jax.jit
def features(x):
    return x + NOISE.rvs(size=x.shape, random_state=np.random.default_rng(7))


# --- proof ---
import jax.numpy as jnp

x = jnp.zeros(4)
a, b = features(x), features(x)
jax.clear_caches()
assert jnp.array_equal(a, b)
assert not (jnp.any(features(x) != a))
