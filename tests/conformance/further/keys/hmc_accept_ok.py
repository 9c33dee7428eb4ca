"""The key goes to two helpers, but one of them reads only its batch shape."""
import jax
import jax.numpy as jnp
import jax.random as jr


def refresh(rng, position):
    return jr.normal(rng, position.shape)


def chain_count(rng):
    return rng.size


@jax.jit
def transition(rng, position):
    rng, accept_rng = jr.split(rng)
    momentum = refresh(rng, position)
    proposal = position + 0.5 * (momentum - 0.25 * position)
    u = jr.uniform(accept_rng) / chain_count(rng)
    accept = jnp.log(u) < 0.5 * (position**2 - proposal**2)
    return jnp.where(accept, proposal, position), momentum, u


def main():
    return jax.vmap(transition)(jr.split(jr.key(1), 500), jnp.zeros(500))


# --- proof ---
_, momentum, u = main()
r = jnp.corrcoef(momentum, u)[0, 1]
assert abs(r) < 0.2
