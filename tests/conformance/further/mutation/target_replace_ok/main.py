"""The bare replace call is a mutating method of the learner's own holder class."""
import jax.numpy as jnp

from records import Holder, Networks


def soften(holder, tau):
    nets = holder.current
    blended = tau * nets.online + (1 - tau) * nets.target
    holder.replace(target=blended)


def main():
    holder = Holder(Networks(online=jnp.ones(2), target=jnp.zeros(2)))
    for _ in range(2):
        soften(holder, 0.5)
    return holder.current.target


# --- proof ---
assert (main() == 0.75).all()
