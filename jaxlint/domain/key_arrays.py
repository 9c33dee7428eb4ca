"""Arrays of keys whose items are known to be particular keys."""

from jaxlint.domain.values import Data, Identity

MAX_NAMED = 32
COPIES = ("copies", None)


def view(keys: Identity, positions: range, *, is_whole: bool = True) -> Identity:
    """An array of some of `keys`, so that its last item is known to be one of them."""
    result = Identity(keys.born, keys, ("view", len(positions) if is_whole else None))
    result.children = {index: keys.child(position) for index, position in enumerate(positions)}
    for index in range(-len(positions), 0) if is_whole else ():
        result.children[index] = keys.child(positions[index])
    return result


def tail(keys: Identity, start: int) -> Identity:
    """All from `start` on, of an unknown number."""
    result = view(keys, range(start, start + 2), is_whole=False)
    result.children = {**(result.children or {}), -1: keys.child(-1)}
    return result


def alone(key: Identity) -> Identity:
    """An array whose only item is `key`."""
    result = Identity(key.born, key, ("view", 1))
    result.children = dict.fromkeys((0, -1), key)
    return result


def count_of(keys: Identity) -> int | None:
    step = keys.step
    return step[1] if type(step) is tuple and step[:1] == ("view",) else None


def copies(key: Data) -> Data:
    """An array that holds this one key again and again."""
    identity = Identity(key.identity.born, key.identity, COPIES)
    identity.children = dict.fromkeys((0, 1), key.identity)
    return Data("key", key.tracer, None, key.notes, identity)
