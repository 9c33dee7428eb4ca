"""A NamedTuple of axes keeps the harmonic count and the window name as Python values."""
from typing import NamedTuple
import jax
import jax.numpy as jnp


class Voice(NamedTuple):
    pitch: jax.Array
    harmonics: int
    window: str


def render(voice, t):
    wave = sum(jnp.cos(n * voice.pitch * t) for n in range(1, voice.harmonics + 1))
    return wave / voice.harmonics if voice.window == "mean" else wave


def render_chord(pitches, t, harmonics=3, window="mean"):
    axes = Voice(pitch=0, harmonics=None, window=None)
    return jax.vmap(render, (axes, None))(Voice(pitches, harmonics, window), t)


# --- proof ---
import numpy as np
assert np.allclose(render_chord(jnp.array([0.0, np.pi]), 1.0), [1, -1 / 3])
assert np.allclose(render_chord(jnp.zeros(2), 1.0, window="sum"), 3)
