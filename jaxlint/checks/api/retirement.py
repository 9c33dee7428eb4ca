"""What the two API rules say alike."""

from jaxlint.checks.report import Report
from jaxlint.domain.api_events import RetiredUse, Version


def dotted(version: Version | None) -> str:
    return ".".join(map(str, version or ()))


def report(event: RetiredUse, fate: str, effect: str) -> Report:
    row = event.retirement
    subject = f"`{row.name}`"
    if event.use == "keyword":
        function, _, keyword = row.name.removesuffix("=)").partition("(")
        subject = f"the keyword `{keyword}` of `{function}`"
    elif row.name.startswith("import "):
        subject = f"the module `{row.name.removeprefix('import ')}`"
    message, label = f"{subject} {fate}", f"{effect} under {event.reason}"
    if not row.replacement:
        return Report(message, label, row.advice or "JAX has no public replacement for it")
    if row.replacement_since and event.version < row.replacement_since:
        since = dotted(row.replacement_since)
        return Report(message, label, f"from JAX {since} on, use `{row.replacement}`")
    caveat = "" if row.rename == "safe" else ", which is not the same in every case"
    remedy = ("rename", row.name, row.replacement, row.rename)
    return Report(message, label, f"use `{row.replacement}`{caveat}", remedy=remedy)
