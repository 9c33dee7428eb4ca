import jax.random as jr


def speckle(x, key=None):
    key = jr.key(0) if key is None else key
    return x * jr.uniform(key, x.shape)


def invert(x, key=None):
    return 1 - x


TABLE = {f.__name__: f for f in (speckle, invert)}
