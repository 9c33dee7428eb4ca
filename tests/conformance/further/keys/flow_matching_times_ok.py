"""The time helper has three draws from one key, but they sit on exclusive paths."""
import jax
import jax.numpy as jnp
import jax.random as jr


def sample_times(rng, n, schedule):
    if schedule == "logit_normal":
        return jax.nn.sigmoid(jr.normal(rng, (n,)))
    if schedule == "stratified":
        return (jr.uniform(rng) + jnp.arange(n) / n) % 1.0
    return jr.uniform(rng, (n,))


def training_pair(rng, x1, schedule="logit_normal"):
    rng, t_rng = jr.split(rng)
    t = sample_times(t_rng, x1.shape[0], schedule)[:, None]
    x0 = jr.normal(rng, x1.shape)
    return t, (1 - t) * x0 + t * x1, x1 - x0


# --- proof ---
t, _, velocity = training_pair(jr.key(0), jnp.zeros((8, 1)))
assert not jnp.allclose(t, jax.nn.sigmoid(-velocity), atol=0.05)
