import jax.numpy as xp

__all__ = ["xp"]
