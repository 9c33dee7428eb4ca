"""filter_vmap builds an ensemble from a batch of keys and passes Python values through."""
import equinox as eqx
import jax.numpy as jnp
import jax.random as jr


@eqx.filter_vmap
def make_critics(key, depth):
    return eqx.nn.MLP(2, "scalar", 3, max(depth, 1), key=key)


@eqx.filter_vmap(in_axes=(eqx.if_array(0), None, None))
def evaluate(critic, observation, squash):
    value = critic(observation)
    return jnp.tanh(value) if squash and critic.depth > 0 else value


def ensemble_values(key, observation, members=3):
    return evaluate(make_critics(jr.split(key, members), 1), observation, True)


# --- proof ---
import numpy as np
values = ensemble_values(jr.key(0), jnp.ones(2))
assert np.unique(values).size == 3 and (abs(values) < 1).all()
raw = evaluate(make_critics(jr.split(jr.key(0), 3), 1), jnp.ones(2), False)
assert np.allclose(np.tanh(raw), values, atol=1e-6)
