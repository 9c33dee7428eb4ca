"""vmap broadcasts one key to the resets of all environments."""
import dataclasses

import jax
import jax.numpy as jnp


@dataclasses.dataclass(frozen=True)
class Pendulum:
    spread: float = 3.0

    def reset(self, key, length):
        angle = jax.random.uniform(key, minval=-self.spread, maxval=self.spread)  # allow: JAX2
        return {"angle": angle, "height": length * jnp.cos(angle)}


class Vectorised:
    def __init__(self, env):
        self._reset = jax.vmap(env.reset, in_axes=(None, 0))  # allow: JAX2

    def reset(self, key, lengths):
        return self._reset(key, lengths)  # expect: JAX2


def main():
    return Vectorised(Pendulum()).reset(jax.random.key(9), jnp.linspace(1.0, 2.0, 8))  # allow: JAX2


# --- proof ---
assert len(set(main()["angle"].tolist())) == 1
