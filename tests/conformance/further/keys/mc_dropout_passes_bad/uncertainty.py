import jax.numpy as jnp


def predictive_spread(model, variables, x, key, passes=8):
    predictions = []
    for _ in range(passes):  # allow: JAX2
        y = model.apply(variables, x, train=True, rngs={"dropout": key})  # expect: JAX2
        predictions.append(y)
    return jnp.stack(predictions).std(axis=0)
