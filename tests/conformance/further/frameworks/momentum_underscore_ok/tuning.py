import optax


def optimiser():
    return optax.chain(optax.clip(5.0), optax.sgd(1.0))
