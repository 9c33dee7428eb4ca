"""The branches build their dicts in different ways and orders, with the same entries."""
import jax
import jax.numpy as jnp


def sync(online, target):
    return {"target": online, "gap": jnp.abs(online - target).max()}


def hold(online, target):
    result = dict(gap=jnp.zeros(()))
    result["target"] = target
    return result


@jax.jit
def maybe_sync(step, online, target):
    return jax.lax.cond(step % 100 == 0, sync, hold, online, target)


def main():
    return maybe_sync(200, jnp.ones(3), jnp.zeros(3))


# --- proof ---
assert main()["gap"] == 1
