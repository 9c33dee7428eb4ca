"""The controller jits a closure in its per-step method, but only on first use."""
import jax
import jax.numpy as jnp


def rollout_cost(state, controls):
    def advance(s, u):
        s = s + 0.1 * jnp.array([s[1], u - jnp.sin(s[0])])
        return s, s @ s + 0.01 * u**2

    return jax.lax.scan(advance, state, controls)[1].sum()


class ShootingController:
    def __init__(self, horizon=5):
        self.plan = jnp.zeros(horizon)
        self._gradient = None

    def act(self, state):
        if self._gradient is None:
            self._gradient = jax.jit(jax.grad(lambda controls, s: rollout_cost(s, controls)))
        self.plan = self.plan - 0.5 * self._gradient(self.plan, state)
        return self.plan[0]


def main():
    controller, state = ShootingController(), jnp.array([1.0, 0.0])
    for _ in range(6):
        torque = controller.act(state)
        state = state + 0.1 * jnp.array([state[1], torque - jnp.sin(state[0])])
    return state


# --- proof ---
traces, original = [], rollout_cost
rollout_cost = lambda *a: (traces.append(1), original(*a))[1]
main()
assert len(traces) == 1
