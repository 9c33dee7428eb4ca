"""With symbolic_zeros, the perturbed flags are Python booleans."""
import jax


@jax.custom_vjp
def gate(x, weight):
    return x * weight


def gate_fwd(x, weight):
    saved = {}
    if x.perturbed:
        saved["weight"] = weight.value
    if weight.perturbed:
        saved["x"] = x.value
    return gate(x.value, weight.value), saved


def gate_bwd(saved, g):
    return (g * saved["weight"] if "weight" in saved else None, g * saved["x"] if "x" in saved else None)


gate.defvjp(gate_fwd, gate_bwd, symbolic_zeros=True)


# --- proof ---
assert jax.jit(jax.grad(gate))(2.0, 3.0) == 3 and jax.jit(jax.grad(gate, 1))(2.0, 3.0) == 2
