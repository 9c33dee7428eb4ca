"""pmap traces an argument whose in_axes is None."""
import jax
import jax.numpy as jnp


def strongest(scores, k):
    return jnp.sort(scores)[-k:]  # expect: JAX3


over_groups = jax.pmap(strongest, in_axes=(0, None))  # allow: JAX3


def main():
    return over_groups(jnp.ones((jax.device_count(), 5)), 2)  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(IndexError):
    main()
