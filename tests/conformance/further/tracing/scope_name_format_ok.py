"""filter_jit leaves the float field a Python number, so the format spec works."""
import equinox as eqx
import jax
import jax.numpy as jnp


class LowPass(eqx.Module):
    taps: jax.Array
    cutoff: float

    def __call__(self, signal):
        label = f"lowpass_{self.cutoff:.1f}"
        with jax.named_scope(label):
            return jnp.convolve(signal, self.taps * self.cutoff, mode="same")


@eqx.filter_jit
def denoise(stage, signal):
    return stage(signal)


def main():
    return denoise(LowPass(jnp.ones(3), 0.25), jnp.ones(8))


# --- proof ---
assert main()[3] == 0.75
