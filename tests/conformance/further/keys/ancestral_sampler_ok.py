"""The body closes over an array of keys and indexes it with the loop counter."""
import jax
import jax.numpy as jnp


def make_sampler(denoiser, betas, shape):
    alphas = 1.0 - betas
    alpha_bar = jnp.cumprod(alphas)
    steps = len(betas)

    @jax.jit
    def sample(rng):
        prior_rng, step_rng = jax.random.split(rng)
        step_rng = jax.random.split(step_rng, steps)

        def reverse(i, carry):
            x, trace = carry
            t = steps - 1 - i
            mean = (x - betas[t] / jnp.sqrt(1 - alpha_bar[t]) * denoiser(x, t)) / jnp.sqrt(alphas[t])
            z = jax.random.normal(step_rng[t], shape)
            return mean + (t > 0) * jnp.sqrt(betas[t]) * z, trace.at[i].set(z)

        start = jax.random.normal(prior_rng, shape), jnp.zeros((steps, *shape))
        return jax.lax.fori_loop(0, steps, reverse, start)

    return sample


# --- proof ---
_, trace = make_sampler(lambda x, t: 0.1 * x, jnp.linspace(0.01, 0.2, 5), (2,))(jax.random.key(0))
assert len(set(trace[:, 0].tolist())) == 5
