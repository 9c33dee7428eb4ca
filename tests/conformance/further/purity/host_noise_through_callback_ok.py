"""Host randomness drawn in an io_callback is fresh on each call."""
import jax
import numpy as np
import jax.experimental


class Sensor:
    def __init__(self, seed):
        self.rng = np.random.default_rng(seed)
        self.reads = 0

    def read(self, truth):
        self.reads += 1
        return np.float32(truth + self.rng.normal())


sensor = Sensor(0)


@jax.jit
def measure(truth):
    return jax.experimental.io_callback(sensor.read, jax.ShapeDtypeStruct((), np.float32), truth)


readings = [float(measure(1.0)) for _ in range(3)]


# --- proof ---
assert len(set(readings)) == 3 and sensor.reads == 3
