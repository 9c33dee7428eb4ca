"""The mask's length is read from the shape of a traced array."""
import jax
import jax.numpy as jnp


def padding_mask(lengths, longest):
    return jnp.arange(longest)[None, :] < lengths[:, None]


@jax.jit
def mean_pool(frames, lengths):
    mask = padding_mask(lengths, max(row.size for row in frames))
    return (frames * mask).sum(axis=1) / lengths


def main():
    return mean_pool(jnp.array([[2.0, 4.0, 9.0], [1.0, 2.0, 3.0]]), jnp.array([2, 3]))


# --- proof ---
assert main().tolist() == [3.0, 2.0]
