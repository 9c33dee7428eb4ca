"""The replace whose result is dropped belongs to a mutable holder."""
import jax.numpy as jnp
import optax

from learner import QState, Slot, td_step


def linear_value(params, obs):
    return obs @ params["w"]


def main(sync_every=2):
    params = {"w": jnp.zeros(2)}
    state = QState.create(
        apply_fn=linear_value, params=params, target_params=params, tx=optax.sgd(0.1)
    )
    obs, reward = jnp.eye(2), jnp.ones(2)
    agent = Slot(state)
    for step in range(1, 5):
        agent.current = td_step(agent.current, obs, reward, obs[::-1])
        if step % sync_every == 0:
            agent.replace(target_params=agent.current.params)
    return agent.current


# --- proof ---
final = main()
assert (final.params["w"] > 0).all()
assert (final.target_params["w"] == final.params["w"]).all()
