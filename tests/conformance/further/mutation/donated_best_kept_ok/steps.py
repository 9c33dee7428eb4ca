import jax


def make_step(rate):
    return jax.jit(lambda params: jax.tree.map(lambda w: w - rate * w, params), donate_argnames="params")
