import jax
import jax.numpy as jnp


def make_step(rate):
    def step(params):
        return params - rate * jax.grad(lambda p: jnp.sum(p**2))(params)

    return jax.jit(step, donate_argnums=0)
