"""Plain value_and_grad meets an MLP only as an argument that is not differentiated."""
import equinox as eqx
import jax
import jax.numpy as jnp

from critic import build


def score(critic, action):
    return critic(action) ** 2


@eqx.filter_jit
def improve(critic, action):
    return jax.value_and_grad(score, argnums=1)(critic, action)


def main():
    return improve(build(jax.random.key(0)), jnp.ones(2))


# --- proof ---
assert main()[1].shape == (2,)
