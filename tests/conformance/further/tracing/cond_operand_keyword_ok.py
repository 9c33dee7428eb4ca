"""The operand keyword passes a dict whose None entry can be tested."""
import jax


def bounce(ball):
    loss = 1.0 if ball["damping"] is None else ball["damping"]
    return {**ball, "speed": -loss * ball["speed"]}


def fall(ball):
    return dict(damping=ball["damping"], speed=ball["speed"] - 1.0, height=ball["height"])


@jax.jit
def collide(ball):
    return jax.lax.cond(ball["height"] <= 0, true_fun=bounce, false_fun=fall, operand=ball)


# --- proof ---
assert collide(dict(height=0.0, speed=-2.0, damping=None))["speed"] == 2
assert collide(dict(height=0.0, speed=-2.0, damping=0.5))["speed"] == 1
assert collide(dict(height=1.0, speed=-2.0, damping=None))["speed"] == -3
