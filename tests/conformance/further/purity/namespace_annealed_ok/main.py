"""The jitted function reads another attribute than the one that changes."""
import jax
import jax.numpy as jnp

from settings import knobs


@jax.jit
def soften(logits, temperature):
    return jax.nn.softmax(logits / temperature) + knobs.floor


def main():
    out = []
    for _ in range(3):
        out.append(soften(jnp.arange(3.0), knobs.temperature))
        knobs.temperature *= 0.5
    return out


# --- proof ---
out = main()
assert not (jnp.array_equal(out[0], out[2]))
