"""JAX3: concrete uses of traced values."""
