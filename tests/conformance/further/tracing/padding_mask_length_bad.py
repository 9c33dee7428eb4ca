"""A padding mask is as long as the largest traced length."""
import jax
import jax.numpy as jnp


def padding_mask(lengths, longest):
    return jnp.arange(longest)[None, :] < lengths[:, None]  # expect: JAX3


@jax.jit
def mean_pool(frames, lengths):
    mask = padding_mask(lengths, lengths.max())  # allow: JAX3
    return (frames * mask).sum(axis=1) / lengths


def main():
    return mean_pool(jnp.array([[2.0, 4.0, 9.0], [1.0, 2.0, 3.0]]), jnp.array([2, 3]))


# --- proof ---
import pytest

with pytest.raises(jax.errors.ConcretizationTypeError):
    main()
