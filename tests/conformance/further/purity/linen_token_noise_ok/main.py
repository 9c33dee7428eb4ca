"""The layer's NumPy generator is seeded with a constant inside the trace: a fixed projection."""
import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np

from layers import Mixer


class Encoder(nn.Module):
    @nn.compact
    def __call__(self, x):
        return Mixer()(nn.Dense(4)(x))


def main():
    model = Encoder()
    x = jnp.asarray(np.random.default_rng(1).normal(size=(64, 4)))
    variables = model.init(jax.random.key(0), x)
    forward = jax.jit(model.apply)
    return model, variables, x, [forward(variables, x) for _ in range(2)]


# --- proof ---
model, variables, x, (a, b) = main()
assert jnp.array_equal(a, b)
assert jnp.allclose(a, model.apply(variables, x), atol=1e-4)
