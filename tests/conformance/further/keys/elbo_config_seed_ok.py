"""The ELBO makes its key from the config's seed inside the step, with the step number folded in."""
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
        key = jax.random.PRNGKey(config.seed)
        key = jax.random.fold_in(key, iteration)
        eps = jax.random.normal(key, (config.particles,))
        return 0.5 * jnp.mean((mean + eps - 2.0) ** 2), eps

    @jax.jit
    def step(mean, iteration):
        slope, eps = jax.grad(negative_elbo, has_aux=True)(mean, iteration)
        return mean - config.rate / (1 + iteration) * slope, eps

    return step


def main():
    step, mean, seen = build_step(Config()), jnp.zeros(()), []
    for iteration in range(4):
        mean, eps = step(mean, iteration)
        seen.append(eps)
    return mean, seen


# --- proof ---
draws = {tuple(eps.tolist()) for eps in main()[1]}
assert len(draws) == 4
