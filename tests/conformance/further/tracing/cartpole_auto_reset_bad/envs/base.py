class Environment:
    def __init__(self, config):
        self.config = config

    def step(self, state, action):
        state, done = self.transition(state, action)
        if done:  # expect: JAX3
            state = self.initial()
        return state
