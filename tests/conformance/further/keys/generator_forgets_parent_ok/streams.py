import itertools

import jax.random as jr


def key_stream(seed):
    root = jr.key(seed)
    for tick in itertools.count():
        _, sub = jr.split(jr.fold_in(root, tick))
        yield sub
