"""An Optax schedule written with `if` gets a traced count inside the jitted step."""
import jax
import jax.numpy as jnp
import optax


def linear_warmup(peak, warmup_steps):
    def schedule(count):
        if count < warmup_steps:  # expect: JAX3
            return peak * (count + 1) / warmup_steps
        return peak

    return schedule


optimizer = optax.sgd(learning_rate=linear_warmup(0.1, 5))  # allow: JAX3


@jax.jit
def step(params, opt_state):
    grads = jax.grad(lambda p: jnp.sum(p**2))(params)
    updates, opt_state = optimizer.update(grads, opt_state)  # allow: JAX3
    return optax.apply_updates(params, updates), opt_state


def main():
    params = jnp.ones(2)
    opt_state = optimizer.init(params)
    for _ in range(2):
        params, opt_state = step(params, opt_state)
    return params


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    main()
