"""A frozen config is static, but one of its fields is a list, so hashing it fails."""
import dataclasses
from functools import partial

import jax
import jax.numpy as jnp


@dataclasses.dataclass(frozen=True)
class EncodingConfig:
    include_input: bool = True
    octaves: list = dataclasses.field(default_factory=lambda: [0, 1, 2])  # allow: JAX6


@partial(jax.jit, static_argnames="cfg")
def positional_encoding(points, cfg):  # allow: JAX6
    parts = [points] if cfg.include_input else []
    for octave in cfg.octaves:
        parts += [jnp.sin(2.0**octave * points), jnp.cos(2.0**octave * points)]
    return jnp.concatenate(parts, axis=-1)


def main():
    cfg = EncodingConfig(octaves=[0, 2, 4])  # allow: JAX6
    depths = jnp.linspace(0.1, 1.0, 4)
    points = depths[:, None] * jnp.array([0.0, 0.6, 0.8])
    return positional_encoding(points, cfg)  # expect: JAX6


# --- proof ---
import pytest

with pytest.raises((ValueError, TypeError), match="hashable"):
    main()
