"""JAX208: two keys that were derived apart are equal."""

from jaxlint.checks.report import Report
from jaxlint.domain.events import KeyReused


def check(event: KeyReused) -> Report | None:
    if event.pattern != "collision":
        return None
    return Report(
        f"the key `{event.key}` is equal to one that was already spent",
        "derived from the same seed and the same data",
        "derive it from other data; note that `fold_in(key, i)` equals `split(key, n)[i]`",
        ((event.first, "the equal key is spent here"),) if event.first != event.place else (),
    )
