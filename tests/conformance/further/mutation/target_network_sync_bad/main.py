"""The result of TrainState.replace is dropped, so the target network never moves."""
import jax.numpy as jnp
import optax

from learner import QState, td_step


def linear_value(params, obs):
    return obs @ params["w"]


def main(sync_every=2):
    params = {"w": jnp.zeros(2)}
    state = QState.create(
        apply_fn=linear_value, params=params, target_params=params, tx=optax.sgd(0.1)
    )
    obs, reward = jnp.eye(2), jnp.ones(2)
    for step in range(1, 5):
        state = td_step(state, obs, reward, obs[::-1])
        if step % sync_every == 0:
            state.replace(target_params=state.params)  # expect: JAX4
    return state


# --- proof ---
final = main()
assert (final.params["w"] > 0).all()
assert (final.target_params["w"] == 0).all()
