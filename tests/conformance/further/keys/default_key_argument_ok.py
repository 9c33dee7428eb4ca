"""The default key has the step folded in."""
import jax.numpy as jnp
import jax.random as jr


def minibatch(data, step, key=jr.PRNGKey(0)):
    key = jr.fold_in(key, step)
    rows = jr.choice(key, len(data), (4,), replace=False)
    return step, data[rows]


def main():
    data = jnp.arange(100.0)
    return [minibatch(data, step)[1] for step in range(3)]


# --- proof ---
out = main()
assert not (jnp.array_equal(out[0], out[1]))
