"""vmap broadcasts the key, and each environment folds in its index along the mapped axis."""
import dataclasses

import jax
import jax.numpy as jnp


@dataclasses.dataclass(frozen=True)
class Pendulum:
    spread: float = 3.0

    def reset(self, key, length):
        key = jax.random.fold_in(key, jax.lax.axis_index("envs"))
        angle = jax.random.uniform(key, minval=-self.spread, maxval=self.spread)
        return {"angle": angle, "height": length * jnp.cos(angle)}


class Vectorised:
    def __init__(self, env):
        self._reset = jax.vmap(env.reset, in_axes=(None, 0), axis_name="envs")

    def reset(self, key, lengths):
        return self._reset(key, lengths)


def main():
    return Vectorised(Pendulum()).reset(jax.random.key(9), jnp.linspace(1.0, 2.0, 8))


# --- proof ---
assert len(set(main()["angle"].tolist())) == 8
