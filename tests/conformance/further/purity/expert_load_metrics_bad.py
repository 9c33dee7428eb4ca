"""A scan body adds each layer's load to a dict from the enclosing function."""
import jax
import jax.numpy as jnp


def tally(metrics, **values):
    for name, value in values.items():
        metrics[name] = metrics[name] + value  # expect: JAX1|JAX4
    return metrics


@jax.jit
def forward(routers, x):
    metrics = {"load": jnp.zeros(())}

    def layer(x, router):
        gates = jax.nn.softmax(x @ router)
        tally(metrics, load=gates.max())  # allow: JAX1|JAX4
        return x * gates, None

    x, _ = jax.lax.scan(layer, x, routers)  # allow: JAX1
    return x.sum() + 0.01 * metrics["load"]  # allow: JAX1


def main():
    return forward(jnp.ones((3, 2, 2)), jnp.ones(2))  # allow: JAX1


# --- proof ---
import pytest

with pytest.raises(jax.errors.UnexpectedTracerError):
    main()
