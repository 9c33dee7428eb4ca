"""A helper stores into the dict, and the jitted caller returns that dict."""
import jax
import jax.numpy as jnp


def make_normalizer(momentum):
    def track(stats, obs):
        stats["mean"] = momentum * stats["mean"] + (1 - momentum) * obs.mean(0)

    def normalize(stats, obs):
        track(stats, obs)
        return obs - stats["mean"], stats

    return jax.jit(normalize)


def collect(batches):
    normalize = make_normalizer(momentum=0.5)
    stats = {"mean": jnp.zeros(2)}
    rollout = []
    for obs in batches:
        centred, stats = normalize(stats, obs)
        rollout.append(centred)
    return jnp.stack(rollout), stats


def main():
    return collect(jnp.full((3, 4, 2), 8.0))


# --- proof ---
assert (main()[1]["mean"] == 7).all()
