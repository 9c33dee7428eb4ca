"""JAX5: meshes, specs, constraints and collectives."""
