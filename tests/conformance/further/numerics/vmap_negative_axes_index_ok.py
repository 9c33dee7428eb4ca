"""Mapping the last axis leaves the long first axis to index; out_axes puts it back."""
import jax
import jax.numpy as jnp


def end_gap(profile):
    return jnp.stack([profile[5] - profile[0], profile[4], profile[3], profile[2]])


def main():
    profiles = jnp.arange(12.0).reshape(6, 2)
    gaps = jax.vmap(end_gap, in_axes=-1, out_axes=-1)(profiles)
    return gaps[3], gaps[0, 1]


if __name__ == "__main__":
    last, gap = main()


# --- proof ---
assert last.tolist() == [4, 5] and gap == 10
