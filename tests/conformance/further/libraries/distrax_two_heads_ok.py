"""The two heads are one joint distribution, which splits the seed itself."""
import distrax
import jax
import jax.numpy as jnp


def heads(features):
    return distrax.Normal(features, 1.0), distrax.Normal(-features, 1.0)


def act(features, key):
    steering, throttle = heads(features)
    (turn, push), log_prob = distrax.Joint((steering, throttle)).sample_and_log_prob(seed=key)
    return turn, push, log_prob


def main():
    return act(jnp.zeros(()), jax.random.key(0))


# --- proof ---
turn, push, _ = main()
assert turn != push
