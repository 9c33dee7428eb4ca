"""The compiled method reads an attribute rebound only during construction; beta is an argument."""
import jax
import jax.numpy as jnp


class TemperedTarget:
    def __init__(self, data, centre=False):
        self.data = data
        self.beta = 0.0
        self._compiled = jax.jit(self._log_density)
        if centre:
            self.data = data - data.mean()

    def _log_density(self, mu, beta):
        log_likelihood = -0.5 * jnp.sum((self.data - mu) ** 2)
        return -0.5 * mu**2 + beta * log_likelihood

    def log_density(self, mu):
        return self._compiled(mu, self.beta)

    def ladder(self, mu, rungs):
        values = []
        for rung in range(rungs):
            self.beta = (rung + 1) / rungs
            values.append(self.log_density(mu))
        return jnp.stack(values)


# --- proof ---
values = TemperedTarget(jnp.arange(4.0), centre=True).ladder(0.5, 4)
assert len(set(values.tolist())) == 4
