"""JAX207: a key is reused while a fresh one lies unread."""

from jaxlint.checks.report import Report
from jaxlint.domain.events import KeyReused


def check(event: KeyReused) -> Report | None:
    if event.pattern != "unused":
        return None
    return Report(
        f"the key `{event.key}` is used again while the fresh key `{event.unused}` is never read",
        "repeats the random bits of the first use",
        f"use `{event.unused}` here",
        ((event.first, "first spent here"),) if event.first != event.place else (),
        ("subkey", event.key, event.unused),
    )
