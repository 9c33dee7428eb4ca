"""The move step draws from the first half of a split and stores the second, which is unspent."""
import jax
import jax.numpy as jnp

from smc import Cloud, move, resample


def run_filter(key, observations, particles=6):
    cloud = Cloud(positions=jnp.zeros(particles), key=key)
    means = []
    for y in observations:
        cloud = move(cloud, scale=0.5)
        cloud = resample(cloud, -0.5 * (cloud.positions - y) ** 2)
        means.append(cloud.positions.mean())
    return jnp.stack(means)


# --- proof ---
assert run_filter(jax.random.key(0), jnp.arange(3.0)).shape == (3,)
moved = move(Cloud(jnp.zeros(6), jax.random.key(0)), 1.0)
assert not jnp.array_equal(moved.positions, jax.random.normal(moved.key, (6,)))
