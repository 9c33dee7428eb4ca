"""The branches look different, but both return a pair."""
import jax
import jax.numpy as jnp


def correct(belief, reading):
    mean, variance = belief
    gain = variance / (variance + 1.0)
    innovation = reading - mean
    return mean + gain * innovation, (1 - gain) * variance


def skip(belief, reading):
    return belief


@jax.jit
def assimilate(mean, variance, reading):
    return jax.lax.cond(jnp.isnan(reading), skip, correct, (mean, variance + 0.5), reading)


def main():
    return assimilate(jnp.float32(0.0), jnp.float32(0.5), jnp.float32(2.0))


# --- proof ---
assert main() == (1.0, 0.5)
