"""An output with out_axes None that depends on no mapped input stays concrete."""
import jax
import jax.numpy as jnp


def frame(signal, width):
    count = signal.shape[0] // width
    return signal[: count * width].reshape(count, width), count


def frame_energies(signals, width):
    frames, count = jax.vmap(frame, in_axes=[-2, None], out_axes=(0, None))(signals, width)
    if count == 0:
        return []
    return [jnp.sum(frames[:, i] ** 2, axis=-1) for i in range(count)]


# --- proof ---
import numpy as np
assert np.array_equal(frame_energies(jnp.ones((3, 5)), 2), np.full((2, 3), 2))
assert frame_energies(jnp.ones((3, 1)), 2) == []
