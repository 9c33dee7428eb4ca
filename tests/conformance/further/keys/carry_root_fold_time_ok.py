"""The carry returns its key unchanged because only keys folded with the time are spent."""
from typing import NamedTuple
import jax
import jax.numpy as jnp
import jax.random as jr


class Path(NamedTuple):
    key: jax.Array
    tick: int
    x: float


def euler_maruyama(path, dt):
    noise = jr.normal(jr.fold_in(path.key, path.tick))
    return path._replace(tick=path.tick + 1, x=path.x + jnp.sqrt(dt) * noise), noise


def brownian(key, dts):
    return jax.lax.scan(euler_maruyama, Path(key, 0, 0.0), dts)


# --- proof ---
import numpy as np
path, noises = brownian(jr.key(0), jnp.ones(4))
assert np.unique(noises).size == 4 and np.isclose(path.x, noises.sum())
