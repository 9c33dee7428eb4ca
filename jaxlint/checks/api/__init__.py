"""JAX9: names that JAX has deprecated or removed."""
