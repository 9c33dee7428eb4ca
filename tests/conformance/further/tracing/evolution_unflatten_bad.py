"""Split points computed with jax.numpy are tracers under jit, though their inputs are constants."""
import jax
import jax.numpy as jnp


class Reshaper:
    def __init__(self, shapes):
        self.shapes = shapes
        self.sizes = [rows * cols for rows, cols in shapes]

    def unflatten(self, genome):
        offsets = jnp.cumsum(jnp.array(self.sizes))
        chunks = jnp.split(genome, offsets[:-1])  # expect: JAX3
        return [chunk.reshape(shape) for chunk, shape in zip(chunks, self.shapes)]


reshaper = Reshaper([(2, 3), (3, 1)])


def fitness(genome, obs):
    for weight in reshaper.unflatten(genome):
        obs = jnp.tanh(obs @ weight)
    return -jnp.mean((obs - 0.5) ** 2)


@jax.jit
def es_step(key, mean, obs):
    noise = jax.random.normal(key, (6, mean.size))
    scores = jax.vmap(fitness, in_axes=(0, None))(mean + 0.1 * noise, obs)
    return mean + (scores - scores.mean()) @ noise / 6


def main():
    return es_step(jax.random.key(0), jnp.zeros(sum(reshaper.sizes)), jnp.ones((2, 2)))


# --- proof ---
import pytest

with pytest.raises(jax.errors.ConcretizationTypeError):
    main()
