"""The uses that a split must come before."""

from jaxlint.checks.remedies import Remedy, span
from jaxlint.domain.context import Place


def split(key: str, first: Place, second: Place) -> Remedy:
    """The first use gets a subkey, since splitting a key that is spent would reuse it too."""
    outer = next((place for place in first.outwards() if place.frame is second.frame), None)
    return ("split", key, span(outer)) if outer and outer.source is second.source else ()
