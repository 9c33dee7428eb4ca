"""The branches on target_kl and the ratio test only configuration and rank."""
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
        if ratio.ndim > adv.ndim:
            adv = adv[..., None]
        clipped = jnp.clip(ratio, 1 - args.clip_coef, 1 + args.clip_coef)
        return -jnp.minimum(ratio * adv, clipped * adv).mean(), (ratio - 1 - log_ratio).mean()

    def update(logits, batch):
        def epoch(logits, _):
            grads, approx_kl = jax.grad(surrogate, has_aux=True)(logits, *batch)
            if args.target_kl is not None and args.target_kl > 0:
                grads = jnp.where(approx_kl > args.target_kl, 0.0, grads)
            return logits - args.lr * grads, approx_kl

        return jax.lax.scan(epoch, logits, None, length=args.update_epochs)

    return update


def main():
    batch = (jnp.array([0, 1]), jnp.log(jnp.full(2, 0.5)), jnp.array([1.0, -1.0]))
    return make_update(Args())(jnp.zeros(2), batch)


# --- proof ---
logits, kls = main()
assert logits[0] > logits[1] and kls.shape == (3,)
