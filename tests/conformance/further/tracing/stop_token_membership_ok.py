"""`in` tests the keys of a traced dict, which are static."""
import jax.numpy as jnp
from jax import jit, lax

STOP_TOKENS = (2, 13)


def track(finished, step):
    stop = jnp.isin(step["token"], jnp.array(STOP_TOKENS))
    if "forced_stop" in step and step["forced_stop"] is not None:
        stop = stop | step["forced_stop"]
    return finished | stop, jnp.where(finished, 0.0, step["logprob"])


@jit
def sequence_logprob(steps):
    _, kept = lax.scan(track, jnp.array(False), steps)
    return kept.sum()


def main():
    return sequence_logprob({"token": jnp.array([5, 13, 7]), "logprob": -jnp.ones(3)})


# --- proof ---
assert main() == -2.0
