"""The loop never rebinds its key, but folds in the length of the growing output."""
import dataclasses

import jax
import jax.numpy as jnp


@dataclasses.dataclass(frozen=True)
class SamplingConfig:
    max_tokens: int = 10
    temperature: float = 0.8
    seed: int = 7


def pick(logits, rng, cfg):
    return jax.random.categorical(rng, logits / cfg.temperature)


def generate(next_logits, prompt, cfg):
    rng = jax.random.PRNGKey(cfg.seed)
    _, sample_rng = jax.random.split(rng)
    tokens = list(prompt)
    while len(tokens) < cfg.max_tokens:
        logits = next_logits(jnp.array(tokens))
        position = len(tokens)
        tokens.append(int(pick(logits, jax.random.fold_in(sample_rng, position), cfg)))
    return tokens


# --- proof ---
tokens = generate(lambda _: jnp.zeros(50), [1], SamplingConfig())[1:]
assert len(set(tokens)) > 4
