import jax.random as jr


def key_stream(seed):
    root = jr.key(seed)
    while True:  # allow: JAX2
        _, sub = jr.split(root)  # expect: JAX2
        yield sub  # allow: JAX2
