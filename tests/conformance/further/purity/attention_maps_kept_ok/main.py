"""The list that the layer appends to is made inside the jitted function and returned."""
import jax
import jax.numpy as jnp

from layers import Encoder

model = Encoder(depth=2)


@jax.jit
def encode(variables, tokens):
    maps = []
    return model.apply(variables, tokens, maps), maps


def main():
    tokens = jnp.eye(4)
    variables = model.init(jax.random.key(0), tokens, [])
    _, maps = encode(variables, tokens)
    return jnp.stack(maps).mean(axis=0)


# --- proof ---
with jax.checking_leaks():
    assert jnp.allclose(main().sum(axis=-1), 1.0)
