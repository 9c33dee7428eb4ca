"""The ELBO makes its key from the config's seed inside each jitted step."""
from dataclasses import dataclass

import jax
import jax.numpy as jnp


@dataclass(frozen=True)
class Config:
    seed: int = 0
    particles: int = 4
    rate: float = 0.05


def build_step(config):
    def negative_elbo(mean, iteration):
        key = jax.random.PRNGKey(config.seed)  # expect: JAX2
        eps = jax.random.normal(key, (config.particles,))  # allow: JAX2
        return 0.5 * jnp.mean((mean + eps - 2.0) ** 2), eps

    @jax.jit
    def step(mean, iteration):
        slope, eps = jax.grad(negative_elbo, has_aux=True)(mean, iteration)  # allow: JAX2
        return mean - config.rate / (1 + iteration) * slope, eps

    return step


def main():
    step, mean, seen = build_step(Config()), jnp.zeros(()), []
    for iteration in range(4):
        mean, eps = step(mean, iteration)  # allow: JAX2
        seen.append(eps)
    return mean, seen


# --- proof ---
draws = {tuple(eps.tolist()) for eps in main()[1]}
assert len(draws) == 1
