"""No argument is mapped; each lane folds its own index into the shared key."""
import jax
from jax import lax


def bootstrap_mean(key, data):
    lane_key = jax.random.fold_in(key, lax.axis_index("replicate"))
    return jax.random.choice(lane_key, data, data.shape).mean()


def bootstrap(key, data, replicates):
    run = jax.vmap(bootstrap_mean, in_axes=(None, None), axis_size=replicates, axis_name="replicate")
    return run(key, data)


# --- proof ---
import jax.numpy as jnp
means = bootstrap(jax.random.key(0), jnp.sqrt(jnp.arange(20.0)), 5)
assert len(set(means.tolist())) == 5
