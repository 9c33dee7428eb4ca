"""The interpolation times and the source noise are drawn from one key, through a helper."""
import jax
import jax.numpy as jnp
import jax.random as jr


def sample_times(rng, n, schedule):
    if schedule == "logit_normal":
        return jax.nn.sigmoid(jr.normal(rng, (n,)))  # allow: JAX2
    if schedule == "stratified":
        return (jr.uniform(rng) + jnp.arange(n) / n) % 1.0  # allow: JAX2
    return jr.uniform(rng, (n,))  # allow: JAX2


def training_pair(rng, x1, schedule="logit_normal"):
    t = sample_times(rng, x1.shape[0], schedule)[:, None]  # allow: JAX2
    x0 = jr.normal(rng, x1.shape)  # expect: JAX2
    return t, (1 - t) * x0 + t * x1, x1 - x0


# --- proof ---
t, _, velocity = training_pair(jr.key(0), jnp.zeros((8, 1)))
assert jnp.allclose(t, jax.nn.sigmoid(-velocity))
