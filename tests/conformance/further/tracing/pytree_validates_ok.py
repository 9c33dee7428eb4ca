"""The pytree's check of its value is skipped for tracers."""
import jax
import jax.numpy as jnp


class Gamma:
    def __init__(self, concentration, rate):
        if not isinstance(rate, jax.core.Tracer) and bool(rate.min() <= 0):
            raise ValueError("rate must be positive")
        self.concentration, self.rate = concentration, rate

    def updated(self, counts):
        return Gamma(self.concentration + counts.sum(), self.rate + len(counts))


jax.tree_util.register_pytree_node(
    Gamma, lambda g: ((g.concentration, g.rate), None), lambda _, leaves: Gamma(*leaves)
)


@jax.jit
def posterior_mean(prior, counts):
    posterior = prior.updated(counts)
    return posterior.concentration / posterior.rate


def main():
    return posterior_mean(Gamma(jnp.array(2.0), jnp.array(1.0)), jnp.array([3.0, 4.0]))


# --- proof ---
assert main() == 3.0
