"""An array is given for the static field, and the field's converter makes it a tuple."""
import equinox as eqx
import jax
import jax.numpy as jnp


def alternating(dim, parity):
    return (jnp.arange(dim) % 2 == parity).astype(jnp.float32)


class Coupling(eqx.Module):
    shift: eqx.nn.Linear
    mask: tuple = eqx.field(static=True, converter=lambda m: tuple(m.tolist()))

    def __init__(self, dim, parity, key):
        self.shift = eqx.nn.Linear(dim, dim, key=key)
        self.mask = alternating(dim, parity)

    def __call__(self, x):
        mask = jnp.array(self.mask)
        return x + (1 - mask) * self.shift(mask * x)


@eqx.filter_jit
def push_forward(layer, x):
    return jax.vmap(layer)(x)


def main():
    x = jnp.ones((3, 4))
    for parity, key in enumerate(jax.random.split(jax.random.key(0), 2)):
        x = push_forward(Coupling(4, parity, key), x)
    return x


# --- proof ---
import warnings

with warnings.catch_warnings():
    warnings.simplefilter("error", UserWarning)
    assert main().shape == (3, 4)
