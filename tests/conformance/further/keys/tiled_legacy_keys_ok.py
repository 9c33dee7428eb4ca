"""The tiled key has the index folded in by vmap."""
import jax
import jax.numpy as jnp
import jax.random as jr


def reset(key):
    return jr.uniform(key, (2,), minval=-1.0)


def reset_all(key, n):
    keys = jnp.tile(key[None], (n, 1))
    keys = jax.vmap(jr.fold_in)(keys, jnp.arange(n))
    return jax.vmap(reset)(keys)


def main():
    return reset_all(jr.PRNGKey(0), 4)


# --- proof ---
out = main()
assert not (jnp.array_equal(out[0], out[1]))
