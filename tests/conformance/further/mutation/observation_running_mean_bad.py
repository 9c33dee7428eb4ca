"""A jitted function stores into its dict argument and returns only the observation."""
import jax
import jax.numpy as jnp


def make_normalizer(momentum):
    def normalize(stats, obs):
        stats["mean"] = momentum * stats["mean"] + (1 - momentum) * obs.mean(0)  # expect: JAX4
        return obs - stats["mean"]

    return jax.jit(normalize)


def collect(batches):
    normalize = make_normalizer(momentum=0.5)
    stats = {"mean": jnp.zeros(2)}
    rollout = []
    for obs in batches:
        centred = normalize(stats, obs)  # allow: JAX4
        rollout.append(centred)
    return jnp.stack(rollout), stats


def main():
    return collect(jnp.full((3, 4, 2), 8.0))


# --- proof ---
assert (main()[1]["mean"] == 0).all()
