"""The total length arrives through a dict of options."""
import jax
import jax.numpy as jnp


def upsampler(frames):
    options = {"axis": 0}
    options.update(total_repeat_length=frames)

    def expand(phones, durations):
        return jnp.repeat(phones, durations, **options)[:frames]
    return jax.jit(jax.vmap(expand))


# --- proof ---
out = upsampler(4)(jnp.ones((1, 2, 3)), jnp.array([[1, 3]]))
assert out.shape == (1, 4, 3)
