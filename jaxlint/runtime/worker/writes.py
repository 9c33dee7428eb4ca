"""Keep `verify` from changing the user's files. This guards against accidents; it is no sandbox."""

import os
import sys
from typing import Any

from jaxlint.runtime.worker import frames

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
# For each audit event, the positions of the paths that it changes.
CHANGES = {
    "open": (0,),
    "os.mkdir": (0,),
    "os.remove": (0,),
    "os.rmdir": (0,),
    "os.truncate": (0,),
    "os.rename": (0, 1),
    "os.link": (1,),
    "os.symlink": (1,),
    "shutil.rmtree": (0,),
}


class WriteRefusedError(PermissionError):
    pass


def refuse_writes(scratch: str) -> None:
    allowed = (os.path.realpath(scratch) + os.sep, "/dev/", "/proc/")

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in CHANGES or (event == "open" and not arguments[2] & WRITING):
            return
        for path in (arguments[index] for index in CHANGES[event]):
            if isinstance(path, int) or (event == "os.mkdir" and os.path.isdir(path)):
                continue
            name = os.path.realpath(os.fsdecode(path))
            if not name.startswith(allowed) and not _is_library_starting():
                raise WriteRefusedError(f"`verify` does not write {os.fsdecode(path)}")

    sys.addaudithook(audit)


def _is_library_starting() -> bool:
    """Some libraries cannot be imported without making their cache folder."""
    for frame in frames.outwards():
        filename = frame.f_code.co_filename
        if frames.is_users(filename):
            return False
        if frame.f_code.co_name == "<module>":
            return not frames.real_path(filename).startswith(frames.PACKAGE)
    return False
