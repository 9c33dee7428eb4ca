import jax
import jax.numpy as jnp


def predictive_spread(model, variables, x, key, passes=8):
    predictions = []
    for key in jax.random.split(key, passes):
        y = model.apply(variables, x, train=True, rngs={"dropout": key})
        predictions.append(y)
    return jnp.stack(predictions).std(axis=0)
