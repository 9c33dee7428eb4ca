"""The static argument depends on the step but takes only two values."""
from functools import partial
import jax
import jax.numpy as jnp


@partial(jax.jit, static_argnames=["update_actor"])
def update(actor, critic, update_actor):
    critic = critic + 1
    if update_actor:
        actor = actor + critic
    return actor, critic


actor, critic = jnp.zeros(2), jnp.zeros(2)
for step in range(10):
    actor, critic = update(actor, critic, update_actor=step % 2 == 0)


# --- proof ---
assert actor.tolist() == [25, 25] and update._cache_size() == 2
