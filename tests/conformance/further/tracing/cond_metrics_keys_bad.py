"""One branch of a cond returns a dict with an extra entry."""
import jax
import jax.numpy as jnp


def sync(online, target):
    return {"target": online, "gap": jnp.abs(online - target).max()}  # allow: JAX3


def hold(online, target):
    return dict(target=target)  # allow: JAX3


@jax.jit
def maybe_sync(step, online, target):
    return jax.lax.cond(step % 100 == 0, sync, hold, online, target)  # expect: JAX3


def main():
    return maybe_sync(200, jnp.ones(3), jnp.zeros(3))  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(TypeError, match="structure"):
    main()
