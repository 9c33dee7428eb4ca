"""The same field is drawn from twice, but the record is advanced between the draws."""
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
    z = normal(streams.draw)
    proposal = x + scale * z
    streams = streams.advance()
    u = uniform(streams.draw)
    accept = jnp.log(u) < log_prob(proposal) - log_prob(x)
    return streams, jnp.where(accept, proposal, x), (z, u)


# --- proof ---
streams, x, gaps = Streams(*split(jax.random.key(3))), 0.0, []
for _ in range(6):
    streams, x, (z, u) = metropolis(streams, x, lambda v: -0.5 * v**2)
    gaps.append(abs(float(jax.scipy.stats.norm.cdf(z) - u)))
assert max(gaps) > 0.1
