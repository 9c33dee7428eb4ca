"""A record's default factory reads the clock under jit."""
import dataclasses
import time

import jax


@jax.tree_util.register_dataclass
@dataclasses.dataclass
class Reading:
    value: jax.Array
    stamp: float = dataclasses.field(default_factory=time.perf_counter)  # allow: JAX1


@jax.jit
def calibrate(reading):
    return Reading(2 * reading.value)  # expect: JAX1


# --- proof ---
import jax.numpy as jnp

a = calibrate(Reading(jnp.ones(2)))
time.sleep(1.1)
assert a.stamp == calibrate(Reading(jnp.ones(2))).stamp
