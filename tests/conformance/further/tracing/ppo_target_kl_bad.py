"""PPO's early stop compares a traced KL inside a scan body."""
from dataclasses import dataclass
from typing import Optional

import jax
import jax.numpy as jnp


@dataclass
class Args:
    lr: float = 0.1
    clip_coef: float = 0.2
    update_epochs: int = 3
    target_kl: Optional[float] = 0.02


def make_update(args: Args):
    def surrogate(logits, actions, old_logp, adv):
        log_ratio = jax.nn.log_softmax(logits)[actions] - old_logp
        ratio = jnp.exp(log_ratio)
        clipped = jnp.clip(ratio, 1 - args.clip_coef, 1 + args.clip_coef)
        return -jnp.minimum(ratio * adv, clipped * adv).mean(), (ratio - 1 - log_ratio).mean()

    def update(logits, batch):
        def epoch(logits, _):
            grads, approx_kl = jax.grad(surrogate, has_aux=True)(logits, *batch)
            if args.target_kl is not None and approx_kl > args.target_kl:  # expect: JAX3
                return logits, approx_kl
            return logits - args.lr * grads, approx_kl

        return jax.lax.scan(epoch, logits, None, length=args.update_epochs)  # allow: JAX3

    return update


def main():
    batch = (jnp.array([0, 1]), jnp.log(jnp.full(2, 0.5)), jnp.array([1.0, -1.0]))
    return make_update(Args())(jnp.zeros(2), batch)


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    main()
