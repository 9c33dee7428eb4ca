"""A dict subclass with a hash is a valid static argument."""
from functools import partial
import jax
import jax.numpy as jnp


class Options(dict):
    def __hash__(self):
        return hash(frozenset(self.items()))


@partial(jax.jit, static_argnums=-1)
def reduce_loss(losses, options):
    losses = losses[options["skip"] :]
    return losses.mean() if options["mean"] else losses.sum()


def main():
    return [reduce_loss(jnp.arange(4.0), Options(skip=1, mean=True)) for _ in range(3)]


# --- proof ---
assert main() == [2, 2, 2] and reduce_loss._cache_size() == 1
assert reduce_loss(jnp.arange(4.0), Options(skip=2, mean=False)) == 5
