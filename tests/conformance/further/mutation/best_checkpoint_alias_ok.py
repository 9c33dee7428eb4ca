"""The best parameters are copied leaf by leaf before the next step donates them."""
import jax
import jax.numpy as jnp


def descend(params, rate):
    grads = jax.grad(lambda p: jnp.sum(p["w"] ** 2))(params)
    return jax.tree.map(lambda p, g: p - rate * g, params, grads)


step = jax.jit(descend, donate_argnames="params")


def main():
    params = step({"w": jnp.ones(4)}, 0.25)
    best = jax.tree.map(jnp.copy, params)
    for rate in (1.5, 2.0):
        params = step(params, rate)
    return jnp.abs(best["w"] - params["w"]).max()


# --- proof ---
assert main() == 2.5
