"""Forward mode works through a while_loop."""
import jax
import jax.numpy as jnp
from jax import lax


def heron(a):
    def improve(x):
        return 0.5 * (x + a / x)

    return lax.while_loop(lambda x: jnp.abs(x * x - a) > 1e-5, improve, a)


def sensitivity(a):
    root, push = jax.linearize(heron, a)
    return root, push(1.0), jax.jacfwd(heron)(a)


# --- proof ---
import numpy as np
assert np.allclose(sensitivity(4.0), [2, 0.25, 0.25], atol=1e-4)
