from flax import nnx


class Forecaster(nnx.Module):
    def __init__(self, rngs):
        self.linear = nnx.Linear(4, 32, rngs=rngs)
        self.dropout = nnx.Dropout(0.5, rngs=rngs)

    def __call__(self, x):
        return self.dropout(self.linear(x))
