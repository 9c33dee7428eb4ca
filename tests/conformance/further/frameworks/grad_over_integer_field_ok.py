"""The module's integer field is static, so plain jax.grad is fine."""
import equinox as eqx
import jax
import jax.numpy as jnp


class Fourier(eqx.Module):
    amplitudes: jax.Array
    harmonics: int = eqx.field(static=True)

    def __init__(self, harmonics):
        self.amplitudes = jnp.ones(harmonics)
        self.harmonics = harmonics

    def __call__(self, t):
        return self.amplitudes @ jnp.sin(t * jnp.arange(len(self.amplitudes))) / self.harmonics


def loss(model, t, y):
    return (model(t) - y) ** 2


def main():
    return jax.grad(loss)(Fourier(3), 0.5, 1.0)


# --- proof ---
assert main().amplitudes.shape == (3,)
