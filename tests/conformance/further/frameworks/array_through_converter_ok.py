"""A static field's converter turns the given array into a tuple."""
import equinox as eqx
import jax
import jax.numpy as jnp


def as_floats(values):
    return tuple(float(value) for value in values)


class Normalise(eqx.Module):
    means: tuple = eqx.field(static=True, converter=as_floats)

    def __call__(self, pixel):
        return pixel - jnp.asarray(self.means)


@jax.jit
def prepare(normalise, pixel):
    return normalise(pixel)


def main():
    datasets = [Normalise(jnp.array([0.5, 0.4])), Normalise(jnp.array([0.1, 0.2]))]
    return [prepare(normalise, jnp.ones(2)) for normalise in datasets]


# --- proof ---
assert len(main()) == 2
