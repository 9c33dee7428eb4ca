"""A setting that a jitted function reads is changed after tracing."""
import jax
import jax.numpy as jnp

from settings import knobs


@jax.jit  # allow: JAX1
def soften(logits):  # allow: JAX1
    return jax.nn.softmax(logits / knobs.temperature) + knobs.floor  # allow: JAX1


def main():
    out = []
    for _ in range(3):
        out.append(soften(jnp.arange(3.0)))  # allow: JAX1
        knobs.temperature *= 0.5  # expect: JAX1
    return out


# --- proof ---
out = main()
assert jnp.array_equal(out[0], out[2])
