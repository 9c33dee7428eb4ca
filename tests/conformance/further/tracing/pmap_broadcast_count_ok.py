"""vmap does not trace an argument whose in_axes is None."""
import jax
import jax.numpy as jnp


def strongest(scores, k):
    return jnp.sort(scores)[-k:]


over_groups = jax.vmap(strongest, in_axes=(0, None))


def main():
    return over_groups(jnp.ones((jax.device_count(), 5)), 2)


# --- proof ---
out = main()
assert out.shape == (8, 2)
