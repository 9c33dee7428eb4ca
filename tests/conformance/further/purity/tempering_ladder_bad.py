"""The jitted density reads self.beta, which the ladder rebinds after the first call."""
import jax
import jax.numpy as jnp


class TemperedTarget:
    def __init__(self, data, centre=False):
        self.data = data
        self.beta = 0.0
        if centre:
            self.data = data - data.mean()
        self.log_density = jax.jit(self._log_density)  # allow: JAX1

    def _log_density(self, mu):
        log_likelihood = -0.5 * jnp.sum((self.data - mu) ** 2)
        return -0.5 * mu**2 + self.beta * log_likelihood  # allow: JAX1

    def ladder(self, mu, rungs):
        values = []
        for rung in range(rungs):
            self.beta = (rung + 1) / rungs  # expect: JAX1
            values.append(self.log_density(mu))  # allow: JAX1
        return jnp.stack(values)


# --- proof ---
values = TemperedTarget(jnp.arange(4.0), centre=True).ladder(0.5, 4)
assert len(set(values.tolist())) == 1
