"""The base constructor takes the key but the subclass has replaced it first."""
import equinox as eqx
import jax
import jax.numpy as jnp


class Projection(eqx.Module):
    up: eqx.nn.Linear

    def __init__(self, width, *, key):
        self.up = eqx.nn.Linear(width, 2 * width, key=key)


class SwiGLU(Projection):
    gate: eqx.nn.Linear

    def __init__(self, width, *, key):
        key, rest = jax.random.split(key)
        super().__init__(width, key=key)
        key = rest
        self.gate = eqx.nn.Linear(width, 2 * width, key=key)

    def __call__(self, x):
        return jax.nn.silu(self.gate(x)) * self.up(x)


def main():
    block = SwiGLU(8, key=jax.random.PRNGKey(1))
    return block, block(jnp.ones(8))


# --- proof ---
block, _ = main()
assert not jnp.allclose(block.up.weight, block.gate.weight)
