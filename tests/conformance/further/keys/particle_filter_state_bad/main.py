"""The move step stores the subkey that it drew from as the filter's next key."""
import jax
import jax.numpy as jnp

from smc import Cloud, move, resample


def run_filter(key, observations, particles=6):
    cloud = Cloud(positions=jnp.zeros(particles), key=key)
    means = []
    for y in observations:
        cloud = move(cloud, scale=0.5)  # allow: JAX2
        cloud = resample(cloud, -0.5 * (cloud.positions - y) ** 2)  # allow: JAX2
        means.append(cloud.positions.mean())
    return jnp.stack(means)


# --- proof ---
assert run_filter(jax.random.key(0), jnp.arange(3.0)).shape == (3,)
moved = move(Cloud(jnp.zeros(6), jax.random.key(0)), 1.0)
assert jnp.array_equal(moved.positions, jax.random.normal(moved.key, (6,)))
