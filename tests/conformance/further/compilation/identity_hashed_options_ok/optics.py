from dataclasses import dataclass
from functools import partial

import jax


@dataclass(frozen=True)
class Exposure:
    gamma: float


def tone(raw, gamma):
    return raw ** (1 / gamma)


@partial(jax.jit, static_argnames="exposure")
def develop(raw, exposure):
    return tone(raw, exposure.gamma)
