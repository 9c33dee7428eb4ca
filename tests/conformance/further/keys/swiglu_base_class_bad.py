"""A subclass gives its key to the base constructor and then to a layer of its own."""
import equinox as eqx
import jax
import jax.numpy as jnp


class Projection(eqx.Module):
    up: eqx.nn.Linear

    def __init__(self, width, *, key):
        self.up = eqx.nn.Linear(width, 2 * width, key=key)  # allow: JAX2


class SwiGLU(Projection):
    gate: eqx.nn.Linear

    def __init__(self, width, *, key):
        super().__init__(width, key=key)  # allow: JAX2
        self.gate = eqx.nn.Linear(width, 2 * width, key=key)  # expect: JAX2

    def __call__(self, x):
        return jax.nn.silu(self.gate(x)) * self.up(x)


def main():
    block = SwiGLU(8, key=jax.random.PRNGKey(1))  # allow: JAX2
    return block, block(jnp.ones(8))


# --- proof ---
block, _ = main()
assert jnp.array_equal(block.up.weight, block.gate.weight)
