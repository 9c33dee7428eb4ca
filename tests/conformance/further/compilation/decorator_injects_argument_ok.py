"""A decorator supplies the function argument, so jit never sees it."""
from functools import partial
import jax
import jax.numpy as jnp


def with_kernel(kernel):
    def decorate(fn):
        def wrapper(*args, bandwidth=1):
            return fn(kernel, bandwidth, *args)

        return wrapper

    return decorate


@partial(jax.jit, static_argnames="bandwidth")
@with_kernel(jnp.exp)
def density(kernel, bandwidth, x, data):
    assert bandwidth > 0
    return kernel(-jnp.abs(x - data) / bandwidth).mean() / (2 * bandwidth)


# --- proof ---
assert density(0.0, jnp.zeros(3), bandwidth=2) == 0.25 and density(0.0, jnp.zeros(3)) == 0.5
