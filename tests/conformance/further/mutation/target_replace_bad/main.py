"""A learner calls replace on its record and drops the result."""
import jax.numpy as jnp

from records import Holder, Networks


def soften(holder, tau):
    nets = holder.current
    blended = tau * nets.online + (1 - tau) * nets.target
    nets.replace(target=blended)  # expect: JAX4


def main():
    holder = Holder(Networks(online=jnp.ones(2), target=jnp.zeros(2)))
    for _ in range(2):
        soften(holder, 0.5)  # allow: JAX4
    return holder.current.target


# --- proof ---
assert (main() == 0).all()
