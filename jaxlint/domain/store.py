"""Mutable state with an undo log, so that a branch costs what it changes and no more."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any

from jaxlint.domain.record import slotted
from jaxlint.domain.values import Value, now

MISSING: Any = object()


class Cell(Value):
    """Anything with state. Once made, it changes only through a `Store`.

    Subclasses are made so often that they set these two slots themselves, to save a call.
    """

    __slots__ = ("born", "slots")

    def __init__(self, slots: dict[Hashable, Any]) -> None:
        self.born = now()
        self.slots = slots


Slot = tuple[Cell, Hashable]
Changes = dict[Slot, Any]


@slotted
class Mark:
    position: int
    outer_fence: int


class Store:
    def __init__(self) -> None:
        self._log: list[tuple[Cell, Hashable, Any]] = []
        self._fence = 0  # Cells made since the last mark need no undoing.
        self._imported: Changes = {}  # The first values of what imported modules own.
        self.oldest_written = now()

    def write(self, cell: Cell, key: Hashable, value: object) -> None:
        born = cell.born
        if born < self._fence:
            old = cell.slots.get(key, MISSING)
            self._log.append((cell, key, old))
            if not born:
                self._imported.setdefault((cell, key), old)
        if born < self.oldest_written:
            self.oldest_written = born
        if value is MISSING:
            cell.slots.pop(key, None)
        else:
            cell.slots[key] = value

    def mark(self) -> Mark:
        mark = Mark(len(self._log), self._fence)
        self._fence = now()
        return mark

    def changes(self, mark: Mark, without: Cell | None = None, latest: int = 0) -> Changes:
        """The present value of each slot written since the mark, or in its `latest` writes."""
        start = max(mark.position, len(self._log) - latest) if latest else mark.position
        found = {}
        for cell, key, _ in self._log[start:]:
            if cell is not without:
                found[cell, key] = cell.slots.get(key, MISSING)
        return found

    def originals(self, mark: Mark) -> Changes:
        """The value that each slot written since the mark had then."""
        return {(cell, key): old for cell, key, old in reversed(self._log[mark.position :])}

    def undo(self, mark: Mark) -> None:
        log, position = self._log, mark.position
        while len(log) > position:
            cell, key, old = log.pop()
            if old is MISSING:
                cell.slots.pop(key, None)
            else:
                cell.slots[key] = old

    def take_back(self, mark: Mark) -> Changes:
        """As `changes`, and then `undo`."""
        if len(self._log) == mark.position:
            return {}
        changes = self.changes(mark)
        self.undo(mark)
        return changes

    def undo_imported(self) -> None:
        """Take back the writes to what imported modules own, and keep the rest."""
        restore(self._imported)

    def release(self, mark: Mark) -> None:
        """Keep what was written since the mark."""
        self._fence = mark.outer_fence
        if len(self._log) > mark.position:
            entries = self._log[mark.position :]
            del self._log[mark.position :]
            for entry in entries:
                if entry[0].born < self._fence:
                    self._log.append(entry)

    @contextmanager
    def discarding(self) -> Iterator[None]:
        mark = self.mark()
        try:
            yield
        finally:
            self.undo(mark)
            self.release(mark)

    def hide_imported(self) -> Changes:
        """Take out this run's writes to imported objects, which other files' checks share."""
        written = {(cell, key): cell.slots.get(key, MISSING) for cell, key in self._imported}
        self.undo_imported()
        return written


def restore(values: Changes) -> None:
    """Put these in their slots, past any log."""
    for (cell, key), value in values.items():
        if value is MISSING:
            cell.slots.pop(key, None)
        else:
            cell.slots[key] = value
