"""An Optax schedule takes builtin min of the step count, which is traced in the jitted update."""
import jax
import jax.numpy as jnp
import optax


def warmup(peak, steps, total):
    def schedule(count):
        return peak * min(1.0, (count + 1) / steps)  # expect: JAX3

    return schedule


optimizer = optax.sgd(learning_rate=warmup(1.0, steps=4, total=100))  # allow: JAX3


@jax.jit
def apply(params, state, grads):
    updates, state = optimizer.update(grads, state)  # allow: JAX3
    return optax.apply_updates(params, updates), state


def main():
    params = jnp.ones(2)
    params, state = apply(params, optimizer.init(params), jnp.ones(2))  # allow: JAX3
    return params, state


# --- proof ---
import pytest
from jax import errors

with pytest.raises(errors.TracerBoolConversionError):
    main()
