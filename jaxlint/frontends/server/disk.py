"""Whether the files that a result rests on are still as they were."""

import os
from collections.abc import Container
from pathlib import Path

from jaxlint.project.store import Basis, digest_of_file


class Disk:
    """Is asked every second, so it reads a file again only if its status has changed."""

    def __init__(self) -> None:
        self._digests: dict[str, tuple[object, str]] = {}

    def differs_from(self, basis: Basis, buffers: Container[Path]) -> bool:
        return any(os.path.exists(name) != found for name, found in basis.probes.items()) or any(
            self._digest(name) != known
            for name, known in basis.digests.items()
            if Path(name) not in buffers
        )

    def _digest(self, name: str) -> str:
        try:
            status = os.stat(name)
        except (OSError, ValueError):
            return digest_of_file(name)
        stamp = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
        if name not in self._digests or self._digests[name][0] != stamp:
            self._digests[name] = stamp, digest_of_file(name)
        return self._digests[name][1]
