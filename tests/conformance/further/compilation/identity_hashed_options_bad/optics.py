from functools import partial

import jax


class Exposure:
    def __init__(self, gamma):
        self.gamma = gamma


def tone(raw, gamma):
    return raw ** (1 / gamma)


@partial(jax.jit, static_argnames="exposure")
def develop(raw, exposure):  # allow: JAX6
    return tone(raw, exposure.gamma)
