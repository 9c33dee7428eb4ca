"""Which comments silence a finding, and which silence nothing (JAX003)."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from jaxlint import catalog
from jaxlint.driver.results import UNUSED, Finding, Idle, Use, finding_at
from jaxlint.settings import DEFAULT_RULES, Settings
from jaxlint.source import Source
from jaxlint.syntax.suppressions import Selector, Suppression, suppressions

ADVICE = "remove it, so that it cannot hide a new fault"


class Comments:
    """One file's suppressions, by the rows that they cover."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.all = suppressions(source)
        groups: dict[range, list[Suppression]] = {}
        for found in self.all:
            groups.setdefault(found.rows, []).append(found)
        self._by_row: dict[int, list[list[Suppression]]] = {}
        for rows, group in groups.items():
            for row in rows:
                self._by_row.setdefault(row, []).append(group)

    def covering(self, row: int, code: str) -> Iterator[Suppression]:
        return (s for group in self._by_row.get(row, ()) for s in group if code in s.codes)


def idle_selectors(comments: Comments, settings: Settings, used: set[Use]) -> Iterator[Idle]:
    """What silences nothing that this file's own check finds."""
    path = comments.source.path
    for comment in comments.all:
        for selector in comment.selectors:
            uses = frozenset(Use(path, comment.row, code) for code in selector.codes)
            is_idle = uses.isdisjoint(used) and _can_judge(selector, settings, path)
            if is_idle and not _is_excused(comment, comments):
                message = _message(selector, comment)
                finding = finding_at(UNUSED, message, ADVICE, path, selector.start, selector.end)
                yield Idle(finding, uses if comment.rows and _is_importable(path) else frozenset())


def never_used(idle: Iterable[Idle], used: set[Use]) -> list[Finding]:
    return [finding for finding, uses in idle if uses.isdisjoint(used)]


def _can_judge(selector: Selector, settings: Settings, path: Path) -> bool:
    """A rule that is off proves nothing, unless it is an opt-in one within a prefix."""
    needed = selector.codes & DEFAULT_RULES or selector.codes
    return UNUSED not in needed and all(settings.reports(code, path) for code in needed)


def _is_excused(comment: Suppression, comments: Comments) -> bool:
    """A comment that silences every rule does not thereby excuse itself."""
    return any(selector.codes == {UNUSED} for selector in comment.selectors) or any(
        other is not comment for other in comments.covering(comment.row, UNUSED)
    )


def _message(selector: Selector, comment: Suppression) -> str:
    if selector.text and not selector.codes:
        nearest = catalog.suggest(selector.text, [*catalog.CODES_BY_NAME])
        return f"`{selector.text}` is no rule, so it silences nothing{nearest}"
    subject = f"the suppression of `{selector.text}`" if selector.text else "this suppression"
    return f"{subject} {'silences nothing' if comment.rows else 'belongs to no statement'}"


def _is_importable(path: Path) -> bool:
    return path.suffix == ".py" and path.stem.isidentifier() and path.exists()
