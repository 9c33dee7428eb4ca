"""Lists made from a split and from a shape take item assignment."""
import jax
import jax.numpy as jnp


@jax.jit
def gated(x):
    parts = list(jnp.split(x, 2))
    parts[1] = jax.nn.sigmoid(parts[1])
    parts[0] *= parts[1]
    shape = list(x.shape)
    shape[-1:] = [2, -1]
    return jnp.concatenate(parts).reshape(shape)


output = gated(jnp.array([2.0, 4.0, 0.0, 0.0]))


# --- proof ---
assert output.tolist() == [[1, 2], [0.5, 0.5]]
