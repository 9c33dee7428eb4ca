"""jnp.trapz is read only where its successor is missing."""
from backend import xp


def exposure(concentration, hours):
    integrate = xp.trapezoid if hasattr(xp, "trapezoid") else xp.trapz
    return integrate(concentration, hours)


def main():
    return exposure(xp.ones(3), xp.arange(3.0))


# --- proof ---
assert main() == 2.0
