"""in_axes is built by tuple arithmetic to match starred arguments."""
import jax


def blend(mode, taps, *channels):
    total = sum(channel[:taps] for channel in channels)
    return total / len(channels) if mode == "mean" else total


def blend_batch(*channels, mode="mean", taps=2):
    in_axes = (None,) * 2 + (0,) * len(channels)
    return jax.vmap(blend, in_axes)(mode, taps, *channels)


# --- proof ---
import jax.numpy as jnp
a = jnp.ones((2, 4))
assert blend_batch(a, 3 * a).tolist() == [[2, 2], [2, 2]]
assert blend_batch(a, a, a, mode="sum", taps=1).tolist() == [[3], [3]]
