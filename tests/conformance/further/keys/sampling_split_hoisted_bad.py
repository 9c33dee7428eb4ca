"""The split stands above the decoding loop, so each token is sampled with one subkey."""
import jax
import jax.numpy as jnp

VOCABULARY = 50


@jax.jit
def pick(rng, logits, temperature):
    return jax.random.categorical(rng, logits / temperature)  # allow: JAX2


def generate(rng, bigrams, limit):
    tokens = [0]
    rng, step_rng = jax.random.split(rng)  # allow: JAX2
    while len(tokens) < limit:  # allow: JAX2
        token = pick(step_rng, bigrams[tokens[-1]], 0.8)  # expect: JAX2
        tokens.append(int(token))
    return tokens[1:]


def main():
    return generate(jax.random.PRNGKey(7), jnp.zeros((VOCABULARY, VOCABULARY)), 20)  # allow: JAX2


# --- proof ---
assert len(set(main())) == 1
