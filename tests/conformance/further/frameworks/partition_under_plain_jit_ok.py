"""The non-array half of the model is static, so plain jit and grad work."""
from functools import partial
import equinox as eqx
import jax
import jax.numpy as jnp
import jax.random as jr


@partial(jax.jit, static_argnums=1)
@jax.value_and_grad
def loss(params, static, x):
    return jnp.sum(eqx.combine(params, static)(x) ** 2)


def main():
    model = eqx.nn.MLP(2, 1, 3, 1, activation=jnp.tanh, key=jr.key(0))
    model, static = eqx.partition(model, eqx.is_array)
    before, slopes = loss(model, static, jnp.ones(2))
    model = jax.tree.map(lambda p, g: p - 0.01 * g, model, slopes)
    return before, loss(model, static, jnp.ones(2))[0]


# --- proof ---
before, after = main()
assert after < before
