"""The scan body updates a dict, but it is a copy that it returns as the carry."""
import jax
import jax.numpy as jnp


def tally(metrics, **values):
    for name, value in values.items():
        metrics[name] = metrics[name] + value
    return metrics


@jax.jit
def forward(routers, x):
    metrics = {"load": jnp.zeros(())}

    def layer(carry, router):
        x, metrics = carry
        gates = jax.nn.softmax(x @ router)
        metrics = dict(metrics)
        tally(metrics, load=gates.max())
        return (x * gates, metrics), None

    (x, metrics), _ = jax.lax.scan(layer, (x, metrics), routers)
    return x.sum() + 0.01 * metrics["load"]


def main():
    return forward(jnp.ones((3, 2, 2)), jnp.ones(2))


# --- proof ---
with jax.checking_leaks():
    assert jnp.isclose(main(), 0.265)
