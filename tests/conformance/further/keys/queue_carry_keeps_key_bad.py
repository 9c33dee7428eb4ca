"""The scan body splits the carried key but leaves it unchanged in the next carry."""
import jax
import jax.numpy as jnp
from flax import struct


@struct.dataclass
class Queue:
    wait: jax.Array
    served: jax.Array
    key: jax.Array


def next_customer(queue, _):
    arrival_key, service_key = jax.random.split(queue.key)  # allow: JAX2
    gap = jax.random.exponential(arrival_key)  # allow: JAX2
    service = 0.8 * jax.random.exponential(service_key)  # allow: JAX2
    wait = jnp.maximum(queue.wait + service - gap, 0.0)
    return queue.replace(wait=wait, served=queue.served + 1), gap  # expect: JAX2


def main():
    empty = Queue(wait=jnp.zeros(()), served=jnp.zeros((), jnp.int32), key=jax.random.key(8))
    return jax.lax.scan(next_customer, empty, length=30)  # allow: JAX2


# --- proof ---
assert len(jnp.unique(main()[1])) == 1
