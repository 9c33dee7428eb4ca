"""The split stands at the end of the loop body and prepares the next pass."""
import jax
import jax.numpy as jnp

VOCABULARY = 50


@jax.jit
def pick(rng, logits, temperature):
    return jax.random.categorical(rng, logits / temperature)


def generate(rng, bigrams, limit):
    tokens = [0]
    rng, step_rng = jax.random.split(rng)
    while len(tokens) < limit:
        token = pick(step_rng, bigrams[tokens[-1]], 0.8)
        tokens.append(int(token))
        rng, step_rng = jax.random.split(rng)
    return tokens[1:]


def main():
    return generate(jax.random.PRNGKey(7), jnp.zeros((VOCABULARY, VOCABULARY)), 20)


# --- proof ---
assert len(set(main())) > 8
