"""The step's carry is unpacked with a star and rebuilt with one, and keeps its length."""
import jax.numpy as jnp
from jax.lax import scan


def correct(mean, variance, reading):
    gain = variance / (variance + 1.0)
    return mean + gain * (reading - mean), (1 - gain) * variance, gain


def assimilate(belief, reading):
    *belief, gain = correct(*belief, reading)
    return (*belief,), belief[0]


def main():
    prior = (jnp.zeros(()), jnp.ones(()))
    _, means = scan(assimilate, prior, jnp.array([2.0, 4.0]))
    return means


# --- proof ---
assert jnp.allclose(main(), jnp.array([1.0, 2.0]))
