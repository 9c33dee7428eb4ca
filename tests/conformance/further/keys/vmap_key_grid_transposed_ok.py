"""Two vmaps peel a grid of keys, column axis first."""
import jax
import jax.numpy as jnp
import jax.random as jr


def walker(key, scale):
    step_key, sign_key = jr.split(key)
    return scale * jr.exponential(step_key) * jr.rademacher(sign_key, ())


def main():
    keys = jr.split(jr.key(3), (2, 3))
    per_column = jax.vmap(walker, in_axes=(0, None))
    return jax.vmap(per_column, in_axes=(1, 0), out_axes=1)(keys, jnp.ones(3))


# --- proof ---
steps = main()
assert steps.shape == (2, 3) and len(set(steps.ravel().tolist())) == 6
