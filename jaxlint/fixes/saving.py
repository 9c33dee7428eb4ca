"""Replacing a user's file."""

import os
import stat
import tempfile
from contextlib import suppress
from pathlib import Path


class NotSavedError(Exception):
    """The file is as it was. The message names the cause."""


def save(path: Path, old: bytes, new: bytes) -> None:
    """Put `new` in place of `old` in one step, through symbolic links, with the same mode."""
    try:
        real = path.resolve(strict=True)
        status = real.stat()
        # Renaming over a file needs no permission on the file itself.
        if not status.st_mode & 0o222 or not os.access(real, os.W_OK):
            raise NotSavedError("it is read-only")
        handle, partial = tempfile.mkstemp(dir=real.parent, prefix=".jaxlint-", suffix=".partial")
        try:
            with open(handle, "wb") as file:
                file.write(new)
                file.flush()
                os.fsync(handle)
            with suppress(OSError, AttributeError):  # Only some users and systems can.
                os.chown(partial, status.st_uid, status.st_gid)
            os.chmod(partial, stat.S_IMODE(status.st_mode))
            if real.read_bytes() != old:
                raise NotSavedError("it changed while it was being checked")
            os.replace(partial, real)
        finally:
            Path(partial).unlink(missing_ok=True)
    except OSError as error:
        raise NotSavedError(error.strerror or str(error)) from error
