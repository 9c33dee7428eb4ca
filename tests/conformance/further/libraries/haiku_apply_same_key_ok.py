"""What every pass shares is the parameters of a function that takes no key."""
import haiku as hk
import jax
import jax.numpy as jnp


def noisy(x):
    return hk.Linear(32)(x)


def main():
    model = hk.without_apply_rng(hk.transform(noisy))
    init_key, key = jax.random.split(jax.random.key(0))
    params = model.init(init_key, jnp.ones(2))
    draws = []
    for x in jax.random.normal(key, (2, 2)):
        draws.append(model.apply(params, x))
    return draws


# --- proof ---
first, second = main()
assert (first != second).any()
