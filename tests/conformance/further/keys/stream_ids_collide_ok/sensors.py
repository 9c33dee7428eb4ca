import jax

import streams


def noisy(key, signal):
    return signal + 0.05 * jax.random.normal(key, signal.shape)


def read_imu(key, rotation, acceleration):
    gyro_root, accel_root = jax.random.split(key)
    gyro_key = jax.random.fold_in(gyro_root, streams.GYRO)
    accel_key = jax.random.fold_in(accel_root, streams.ACCELEROMETER)
    return noisy(gyro_key, rotation), noisy(accel_key, acceleration)
