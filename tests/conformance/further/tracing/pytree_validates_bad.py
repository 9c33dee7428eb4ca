"""A custom pytree checks its value in __init__, which unflattening calls with tracers."""
import jax
import jax.numpy as jnp


class Gamma:
    def __init__(self, concentration, rate):
        if jnp.any(rate <= 0):  # expect: JAX3
            raise ValueError("rate must be positive")
        self.concentration, self.rate = concentration, rate

    def updated(self, counts):
        return Gamma(self.concentration + counts.sum(), self.rate + len(counts))  # allow: JAX3


jax.tree_util.register_pytree_node(
    Gamma, lambda g: ((g.concentration, g.rate), None), lambda _, leaves: Gamma(*leaves)  # allow: JAX3
)


@jax.jit
def posterior_mean(prior, counts):  # allow: JAX3
    posterior = prior.updated(counts)  # allow: JAX3
    return posterior.concentration / posterior.rate


def main():
    return posterior_mean(Gamma(jnp.array(2.0), jnp.array(1.0)), jnp.array([3.0, 4.0]))  # allow: JAX3


# --- proof ---
import pytest
from jax import errors

with pytest.raises(errors.TracerBoolConversionError):
    main()
