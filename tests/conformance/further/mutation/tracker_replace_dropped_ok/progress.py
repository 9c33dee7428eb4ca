import dataclasses

import jax


@dataclasses.dataclass
class Progress:
    best: jax.Array

    def replace(self, **changes):
        vars(self).update(changes)
        return self
