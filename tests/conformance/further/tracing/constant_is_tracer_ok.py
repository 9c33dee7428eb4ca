"""The same product is evaluated at compile time."""
import equinox as eqx
import jax
import jax.numpy as jnp


def fan_in(shape):
    with jax.ensure_compile_time_eval():
        return int(jnp.prod(jnp.array(shape[1:])))


@eqx.filter_jit
def flatten(x):
    return x.reshape(-1, fan_in(x.shape))


# --- proof ---
out = flatten(jnp.ones((2, 3, 4)))
assert out.shape == (2, 12)
