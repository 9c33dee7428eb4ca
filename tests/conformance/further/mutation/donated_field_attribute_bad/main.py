"""A solver donates its field, then measures the change against the attribute it donated."""
from solver import Diffusion


def main():
    simulation = Diffusion(cells=8)
    return [simulation.advance() for _ in range(2)]  # allow: JAX4


# --- proof ---
import pytest

with pytest.raises((RuntimeError, ValueError), match="deleted"):
    main()
