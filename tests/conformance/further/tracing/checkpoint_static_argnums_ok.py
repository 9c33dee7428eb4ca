"""remat's own static_argnums keep a flag concrete."""
import jax
import jax.numpy as jnp


def block(x, gain, activate, repeats):
    for _ in range(repeats):
        x = gain * x
    return jnp.maximum(x, 0) if activate else x


remat_block = jax.checkpoint(block, static_argnums=(2, 3))


@jax.jit
@jax.value_and_grad
def tower(gains, x):
    for depth, gain in enumerate(gains):
        x = remat_block(x, gain, depth < len(gains) - 1, depth + 1)
    return x


# --- proof ---
value, slopes = tower(jnp.array([2.0, 3.0]), 1.0)
assert value == 18 and slopes.tolist() == [9, 12]
