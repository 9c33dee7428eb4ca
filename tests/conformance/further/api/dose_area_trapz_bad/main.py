"""jnp.trapz is gone, and is reached through another module's import of jax.numpy."""
from backend import xp


def exposure(concentration, hours):
    return xp.trapz(concentration, hours)  # expect: JAX9


def main():
    return exposure(xp.ones(3), xp.arange(3.0))


# --- proof ---
import pytest

with pytest.raises(AttributeError, match="trapz"):
    main()
