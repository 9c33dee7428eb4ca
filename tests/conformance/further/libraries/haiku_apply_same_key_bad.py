"""Every Monte Carlo pass gives the transformed function the same key."""
import haiku as hk
import jax
import jax.numpy as jnp


def noisy(x):
    return hk.dropout(hk.next_rng_key(), 0.5, hk.Linear(32)(x))


def main():
    model = hk.transform(noisy)
    init_key, key = jax.random.split(jax.random.key(0))
    params = model.init(init_key, jnp.ones(2))
    draws = []
    for _ in range(2):
        draws.append(model.apply(params, key, jnp.ones(2)))  # expect: JAX2
    return draws


# --- proof ---
first, second = main()
assert (first == second).all()
