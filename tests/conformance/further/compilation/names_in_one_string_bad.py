"""Two static names are written in one string."""
import jax
import jax.numpy as jnp


def spectrogram(audio, frame, hop):
    starts = range(0, len(audio) - frame + 1, hop)
    return jnp.abs(jnp.fft.rfft(jnp.stack([audio[s : s + frame] for s in starts])))


class FrontEnd:
    def __init__(self):
        self.features = jax.jit(spectrogram, static_argnames="frame, hop")  # expect: JAX6


def main():
    return FrontEnd().features(jnp.ones(8), frame=4, hop=2)


# --- proof ---
import pytest

with pytest.raises(ValueError, match="static_argnames"):
    main()
