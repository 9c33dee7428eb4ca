"""The assignment goes to the dict that holds the gradient."""
import jax
import jax.numpy as jnp


def loss(params):
    return jnp.sum(params["embed"]["table"] ** 2)


def padded_grads(params):
    _, grads = jax.value_and_grad(loss)(params)
    embed = grads["embed"]
    embed["table"] = embed["table"].at[0].set(0.0)
    return grads


# --- proof ---
out = padded_grads({"embed": {"table": jnp.ones((2, 2))}})
assert out["embed"]["table"].sum() == 4
