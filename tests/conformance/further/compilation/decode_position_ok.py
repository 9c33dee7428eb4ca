"""The static argument in the decoding loop is the length of a list that does not grow."""
import jax
import jax.numpy as jnp


def attend(cache, length):
    return jnp.where(jnp.arange(cache.shape[0]) < length, cache, 0.0).sum()


def next_token(cache, length, vocabulary):
    return attend(cache, length).astype(jnp.int32) % vocabulary


decode = jax.jit(next_token, static_argnums=(2,))


def generate(cache, alphabet, limit):
    tokens = [0]
    while len(tokens) < limit:
        tokens.append(int(decode(cache, len(tokens), len(alphabet))))
    return tokens


def main():
    return generate(jnp.ones(16), ["a", "c", "g", "t"], 16)


# --- proof ---
traces, original = [], attend
attend = lambda *args, **kwargs: (traces.append(1), original(*args, **kwargs))[1]
main()
assert len(traces) == 1
