"""Under ensure_compile_time_eval, unique and nonzero of constants have known shapes."""
import jax
import jax.numpy as jnp

SPECIES = (8, 1, 1, 6, 8)


@jax.jit
def charge_by_species(charges):
    with jax.ensure_compile_time_eval():
        species = jnp.array(SPECIES)
        kinds, inverse = jnp.unique(species, return_inverse=True)
        (heavy,) = jnp.nonzero(species > 1)
    return jax.ops.segment_sum(charges, inverse, len(kinds)), charges[heavy]


totals, heavy = charge_by_species(jnp.arange(5.0))


# --- proof ---
assert totals.tolist() == [3, 3, 4] and heavy.tolist() == [0, 3, 4]
