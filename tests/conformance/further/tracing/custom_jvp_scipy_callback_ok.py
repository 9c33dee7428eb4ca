"""SciPy runs in a pure_callback, with a custom tangent."""
from functools import partial
import jax
import numpy as np
import scipy.special


def _host_bessel(order, x):
    return scipy.special.jv(order, np.asarray(x)).astype(x.dtype)


@partial(jax.custom_jvp, nondiff_argnums=(0,))
def bessel(order, x):
    return jax.pure_callback(partial(_host_bessel, order), x, x, vmap_method="expand_dims")


@bessel.defjvp
def _bessel_jvp(order, primals, tangents):
    (x,), (dx,) = primals, tangents
    slope = -bessel(1, x) if order == 0 else 0.5 * (bessel(order - 1, x) - bessel(order + 1, x))
    return bessel(order, x), slope * dx


# --- proof ---
import jax.numpy as jnp
for order in (0, 2):
    slope = jax.jit(jax.grad(partial(bessel, order)))(jnp.float32(1.5))
    assert np.isclose(slope, scipy.special.jvp(order, 1.5), atol=1e-6)
