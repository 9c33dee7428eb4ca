"""A buffer's own replace and sort methods work in place."""
from dataclasses import dataclass
import jax
import jax.numpy as jnp


@dataclass
class Elite:
    members: list

    def replace(self, index, member):
        self.members[index] = member

    def sort(self):
        self.members.sort(key=lambda member: float(jnp.linalg.norm(member)))


def admit(elite: Elite, candidate: jax.Array):
    elite.sort()
    elite.replace(-1, candidate)


# --- proof ---
import numpy as np
elite = Elite([jnp.full(1, 9.0), jnp.ones(1)])
admit(elite, jnp.zeros(1))
assert np.ravel(elite.members).tolist() == [1, 0]
