"""A static name matches no named parameter, but the function takes any keyword."""
import jax
import jax.numpy as jnp


def spectrogram(audio, frame, **options):
    hop = options.get("hop", frame)
    starts = range(0, len(audio) - frame + 1, hop)
    return jnp.abs(jnp.fft.rfft(jnp.stack([audio[s : s + frame] for s in starts])))


class FrontEnd:
    def __init__(self):
        self.features = jax.jit(spectrogram, static_argnames=("frame", "hop"))


def main():
    return FrontEnd().features(jnp.ones(8), frame=4, hop=2)


# --- proof ---
assert main().shape == (3, 3)
