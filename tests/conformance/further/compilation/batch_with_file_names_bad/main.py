"""A loader's batch holds file names beside its arrays, and goes whole into a jitted step."""
import jax

from scans import load


@jax.jit
def brightness(batch):  # allow: JAX6
    return (batch["image"] * batch["mask"]).mean()


def main():
    batch = load(7)
    return brightness(batch)  # expect: JAX6


# --- proof ---
import pytest

with pytest.raises(TypeError, match="abstract array"):
    main()
