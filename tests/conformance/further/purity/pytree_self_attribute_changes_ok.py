"""self is a pytree argument, so a rebound attribute is seen by the jitted method."""
import dataclasses
from dataclasses import dataclass
import jax


@jax.tree_util.register_dataclass
@dataclass
class Spring:
    stiffness: float
    cubic: bool = dataclasses.field(default=False, metadata={"static": True})

    @jax.jit
    def force(self, x):
        return -self.stiffness * (x**3 if self.cubic else x)


spring = Spring(1.0)
soft = spring.force(2.0)
spring.stiffness = 3.0
spring.cubic = True
hard = spring.force(2.0)


# --- proof ---
assert (soft, hard) == (-2, -24)
