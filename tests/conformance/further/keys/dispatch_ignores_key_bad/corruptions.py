import jax.random as jr


def speckle(x, key=None):
    key = jr.key(0)  # expect: JAX2
    return x * jr.uniform(key, x.shape)  # allow: JAX2


def invert(x, key=None):
    return 1 - x


TABLE = {f.__name__: f for f in (speckle, invert)}
