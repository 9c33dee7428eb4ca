"""The list of joints indexes the second axis, inside a tuple, where lists are allowed."""
import jax.numpy as jnp


class Arm:
    def __init__(self):
        self.actuated = [0, 2, 3]

    def effort(self, torques):
        return jnp.square(torques)[..., self.actuated].sum()


def main():
    return Arm().effort(jnp.arange(5.0))


# --- proof ---
assert main() == 13.0
