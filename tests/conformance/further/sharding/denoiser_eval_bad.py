"""Training runs inside set_mesh; sampling, after the block, meets a bare spec with no mesh."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.lax import with_sharding_constraint
from jax.sharding import Mesh, PartitionSpec


def denoise(w, x):
    h = with_sharding_constraint(jnp.tanh(x @ w), PartitionSpec("dp", None))  # expect: JAX5
    return x - h


@jax.jit
def train_step(w, noisy, clean):
    return w - 0.1 * jax.grad(lambda v: jnp.mean((denoise(v, noisy) - clean) ** 2))(w)


@jax.jit
def sample(w, x):  # allow: JAX5
    return jax.lax.fori_loop(0, 4, lambda _, y: denoise(w, y), x)  # allow: JAX5


def main():
    rng = np.random.default_rng(0)
    clean, noise, latent = rng.normal(size=(3, 16, 4)).astype(np.float32)
    mesh = Mesh(np.array(jax.devices()), ("dp",))
    w = np.zeros((4, 4), np.float32)
    with jax.set_mesh(mesh):
        for _ in range(3):
            w = train_step(w, clean + noise, clean)
    return sample(w, latent)  # allow: JAX5


# --- proof ---
import pytest

with pytest.raises(RuntimeError, match="mesh") as caught:
    main()
assert "sample" in [entry.name for entry in caught.traceback]
