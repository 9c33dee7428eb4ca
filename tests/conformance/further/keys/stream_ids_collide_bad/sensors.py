import jax

import streams


def noisy(key, signal):
    return signal + 0.05 * jax.random.normal(key, signal.shape)  # allow: JAX2


def read_imu(key, rotation, acceleration):
    gyro_key = jax.random.fold_in(key, streams.GYRO)  # allow: JAX2
    accel_key = jax.random.fold_in(key, streams.ACCELEROMETER)  # expect: JAX2
    return noisy(gyro_key, rotation), noisy(accel_key, acceleration)  # allow: JAX2
