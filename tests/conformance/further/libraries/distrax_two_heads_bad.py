"""Two Distrax heads of a policy are sampled with the same seed."""
import distrax
import jax
import jax.numpy as jnp


def heads(features):
    return distrax.Normal(features, 1.0), distrax.Normal(-features, 1.0)


def act(features, key):
    steering, throttle = heads(features)
    turn = steering.sample(seed=key)  # allow: JAX2
    push, log_prob = throttle.sample_and_log_prob(seed=key)  # expect: JAX2
    return turn, push, log_prob + steering.log_prob(turn)


def main():
    return act(jnp.zeros(()), jax.random.key(0))


# --- proof ---
turn, push, _ = main()
assert turn == push
