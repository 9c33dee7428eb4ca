"""The stamp is passed in, so the default factory does not run under jit."""
import dataclasses
import time

import jax


@jax.tree_util.register_dataclass
@dataclasses.dataclass
class Reading:
    value: jax.Array
    stamp: float = dataclasses.field(default_factory=time.perf_counter)


@jax.jit
def calibrate(reading):
    return Reading(2 * reading.value, reading.stamp)


# --- proof ---
import jax.numpy as jnp

a = calibrate(Reading(jnp.ones(2)))
time.sleep(1.1)
assert not (a.stamp == calibrate(Reading(jnp.ones(2))).stamp)
