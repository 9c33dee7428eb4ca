"""The momentum and the acceptance test of an HMC step draw from one key, through a helper."""
import jax
import jax.numpy as jnp
import jax.random as jr


def refresh(rng, position):
    return jr.normal(rng, position.shape)  # allow: JAX2


def threshold(rng):
    return jr.uniform(rng)  # allow: JAX2


@jax.jit
def transition(rng, position):
    momentum = refresh(rng, position)  # allow: JAX2
    proposal = position + 0.5 * (momentum - 0.25 * position)
    u = threshold(rng)  # expect: JAX2
    accept = jnp.log(u) < 0.5 * (position**2 - proposal**2)
    return jnp.where(accept, proposal, position), momentum, u


def main():
    return jax.vmap(transition)(jr.split(jr.key(1), 500), jnp.zeros(500))  # allow: JAX2


# --- proof ---
_, momentum, u = main()
r = jnp.corrcoef(momentum, u)[0, 1]
assert r > 0.9
