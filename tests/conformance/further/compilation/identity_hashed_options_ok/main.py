"""A static options object is built anew for each frame but hashes by value."""
import jax.numpy as jnp

from optics import Exposure, develop


def main():
    frames = []
    for raw in jnp.ones((12, 4)):
        frames.append(develop(raw, Exposure(gamma=2.2)))
    return frames


# --- proof ---
import optics
traces, original = [], optics.tone
optics.tone = lambda *args: (traces.append(1), original(*args))[1]
main()
assert len(traces) == 1
