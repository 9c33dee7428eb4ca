"""A key in a default argument serves every pass of a loop."""
import jax.numpy as jnp
import jax.random as jr


def minibatch(data, step, key=jr.PRNGKey(0)):  # allow: JAX2
    rows = jr.choice(key, len(data), (4,), replace=False)  # expect: JAX2
    return step, data[rows]


def main():
    data = jnp.arange(100.0)
    return [minibatch(data, step)[1] for step in range(3)]  # allow: JAX2


# --- proof ---
out = main()
assert jnp.array_equal(out[0], out[1])
