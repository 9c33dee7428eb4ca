"""The same slice sits in a comprehension, where the index is a Python int."""
import jax
import jax.numpy as jnp


@jax.jit(static_argnames="n")
def n_step_returns(rewards, gamma, n):
    discounts = gamma ** jnp.arange(n)
    count = len(rewards) - n + 1

    def window(t):
        return rewards[t : t + n] @ discounts

    return jnp.stack([window(t) for t in range(count)])


def main():
    return n_step_returns(jnp.arange(4.0), 0.5, n=2)


# --- proof ---
assert main().tolist() == [0.5, 2.0, 3.5]
