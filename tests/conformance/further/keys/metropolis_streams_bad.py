"""The proposal and the acceptance test read the same field of a record of keys."""
from typing import NamedTuple

import jax
import jax.numpy as jnp
from jax.random import normal, split, uniform


class Streams(NamedTuple):
    carry: jax.Array
    draw: jax.Array

    def advance(self):
        return Streams(*split(self.carry))


def metropolis(streams, x, log_prob, scale=0.5):
    streams = streams.advance()
    z = normal(streams.draw)  # allow: JAX2
    proposal = x + scale * z
    u = uniform(streams.draw)  # expect: JAX2
    accept = jnp.log(u) < log_prob(proposal) - log_prob(x)
    return streams, jnp.where(accept, proposal, x), (z, u)


# --- proof ---
streams, x, gaps = Streams(*split(jax.random.key(3))), 0.0, []
for _ in range(6):
    streams, x, (z, u) = metropolis(streams, x, lambda v: -0.5 * v**2)
    gaps.append(abs(float(jax.scipy.stats.norm.cdf(z) - u)))
assert max(gaps) < 1e-4
