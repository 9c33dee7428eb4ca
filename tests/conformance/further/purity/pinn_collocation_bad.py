"""Collocation points come from a NumPy generator held by the problem, drawn once while tracing."""
from dataclasses import dataclass, field

import jax
import jax.numpy as jnp
import numpy as np


@dataclass
class Interval:
    low: float
    high: float
    rng: np.random.Generator = field(default_factory=np.random.default_rng)

    def sample(self, n):
        return self.rng.uniform(self.low, self.high, size=n)  # expect: JAX1


def network(w, t):
    frequencies = jnp.arange(1.0, w.shape[0] + 1)
    return 1.0 + w @ jnp.sin(frequencies * t)


def make_step(domain: Interval, batch=8):
    def residual(w, t):
        return jax.grad(network, argnums=1)(w, t) + network(w, t)

    def loss(w):
        points = jnp.asarray(domain.sample(batch))  # allow: JAX1
        return jnp.mean(jax.vmap(residual, (None, 0))(w, points) ** 2)

    return jax.jit(jax.value_and_grad(loss))  # allow: JAX1


step = make_step(Interval(0.0, 1.0))  # allow: JAX1

# --- proof ---
losses = {float(step(jnp.ones(3))[0]) for _ in range(4)}
assert len(losses) == 1
