"""The mapped function closes over an iterator of keys, which tree.map advances leaf by leaf."""
import jax
import jax.numpy as jnp
import optax
from jax import tree_util as jtu


def add_gaussian_noise(sigma, seed):
    def init(params):
        return jax.random.key(seed)

    def update(grads, state, params=None):
        state, noise_key = jax.random.split(state)
        leaf_keys = iter(jax.random.split(noise_key, len(jtu.tree_leaves(grads))))

        def perturb(g):
            return g + sigma * jax.random.normal(next(leaf_keys), g.shape, g.dtype)

        return jtu.tree_map(perturb, grads), state

    return optax.GradientTransformation(init, update)


def noisy_sgd(lr, sigma, seed):
    return optax.chain(optax.clip_by_global_norm(1.0), add_gaussian_noise(sigma, seed), optax.sgd(lr))


# --- proof ---
grads = {"a": jnp.zeros(3), "b": jnp.zeros(3)}
tx = noisy_sgd(0.1, 1.0, 0)
updates, _ = tx.update(grads, tx.init(grads))
assert not jnp.array_equal(updates["a"], updates["b"])
