"""The generator in the trace is seeded with a constant and builds fixed Fourier features."""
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
        return self.rng.uniform(self.low, self.high, size=n)


def network(w, t):
    rng = np.random.default_rng(1234)
    frequencies = rng.normal(scale=2.0, size=w.shape[0])
    return 1.0 + w @ jnp.sin(frequencies * t)


def make_step(domain: Interval, batch=8):
    def residual(w, t):
        return jax.grad(network, argnums=1)(w, t) + network(w, t)

    def loss(w, points):
        return jnp.mean(jax.vmap(residual, (None, 0))(w, points) ** 2)

    compiled = jax.jit(jax.value_and_grad(loss))
    return lambda w: compiled(w, jnp.asarray(domain.sample(batch)))


step = make_step(Interval(0.0, 1.0))

# --- proof ---
losses = {float(step(jnp.ones(3))[0]) for _ in range(4)}
assert len(losses) > 1
assert jax.jit(network)(jnp.ones(3), 0.0) == network(jnp.ones(3), 0.0)
assert jnp.allclose(jax.jit(network)(jnp.ones(3), 0.3), network(jnp.ones(3), 0.3), atol=1e-5)
