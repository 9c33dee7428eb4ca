"""A project that outlives edits to its files."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from jaxlint.engine.modules import Project
from jaxlint.project.store import Basis


class EditedProject(Project):
    def release(self, path: Path) -> bool:
        """Forget a module, unless some of its globals have been handed out."""
        namespace = self._namespaces.get(os.fspath(path))
        if namespace is not None and namespace.globals:
            return False
        self._namespaces.pop(os.fspath(path), None)
        return True

    def discard(self, changed: set[Path], *, reprobe: bool) -> None:
        """Forget what rests on these files and, with `reprobe`, on a path that came or went."""
        names, exists = set(map(os.fspath, changed)), cache(os.path.exists)

        def is_outdated(basis: Basis) -> bool:
            probes = basis.probes.items() if reprobe else ()
            return not names.isdisjoint(basis.digests) or any(exists(p) != was for p, was in probes)

        for name in names:
            self._namespaces.pop(name, None)
        self._sources_of.clear()  # They are quickly found again from what is left.
        self._targets.clear()
        tables = [namespace.globals for namespace in self._namespaces.values()]
        bases = [entry.basis for table in tables for entry in table.values()]
        bases += [basis for _, basis in (*self._found.values(), *self._roots.values())]
        stale = _resting_on(is_outdated, bases)
        for table in tables:
            for name in [name for name, entry in table.items() if entry.basis in stale]:
                del table[name]
        self._found = {key: found for key, found in self._found.items() if found[1] not in stale}
        self._roots = {key: roots for key, roots in self._roots.items() if roots[1] not in stale}


def _resting_on(is_outdated: Callable[[Basis], bool], bases: Iterable[Basis]) -> set[Basis]:
    """The outdated ones among the bases and their parts, and all that reused one of those."""
    users: dict[Basis, list[Basis]] = defaultdict(list)
    seen = set(bases)
    pending = list(seen)
    while pending:
        basis = pending.pop()
        for part in basis.parts:
            users[part].append(basis)
        pending += basis.parts - seen
        seen |= basis.parts
    stale = set(filter(is_outdated, seen))
    pending = list(stale)
    while pending:
        fresh = set(users[pending.pop()]) - stale
        pending += fresh
        stale |= fresh
    return stale
