"""The NumPy scalar is made a Python int first."""
import equinox as eqx
import jax.numpy as jnp
import numpy as np


@eqx.filter_jit
def pad_to(x, length):
    return jnp.pad(x, (0, length - x.shape[0]))


def collate(rows):
    longest = np.max([len(r) for r in rows])
    return jnp.stack([pad_to(r, longest.item()) for r in rows])


# --- proof ---
out = collate([jnp.ones(2), jnp.ones(3)])
assert out.shape == (2, 3)
