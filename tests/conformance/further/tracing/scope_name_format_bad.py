"""A format spec is applied to a float field that plain jit traces."""
import equinox as eqx
import jax
import jax.numpy as jnp


class LowPass(eqx.Module):
    taps: jax.Array
    cutoff: float

    def __call__(self, signal):
        label = f"lowpass_{self.cutoff:.1f}"  # expect: JAX3
        with jax.named_scope(label):
            return jnp.convolve(signal, self.taps * self.cutoff, mode="same")


@jax.jit  # allow: JAX3|JAX8
def denoise(stage, signal):
    return stage(signal)  # allow: JAX3


def main():
    return denoise(LowPass(jnp.ones(3), 0.25), jnp.ones(8))  # allow: JAX3|JAX8


# --- proof ---
import pytest

with pytest.raises(TypeError, match="format"):
    main()
