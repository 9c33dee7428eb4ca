"""The optimizer state is created eagerly, which copies the weights' sharding."""
import jax
import numpy as np
import optax

from layout import split_rows


def main():
    params = {"projection": split_rows(np.ones((2048, 1024), np.float32))}
    optimizer = optax.adamw(1e-3)
    opt_state = optimizer.init(params)
    return params, opt_state


# --- proof ---
params, opt_state = main()
assert params["projection"].addressable_shards[0].data.shape == (256, 1024)
piece = opt_state[0].mu["projection"].addressable_shards[0].data.shape
assert piece == (256, 1024)
