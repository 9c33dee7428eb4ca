"""Regular expressions that are compiled on first use.

A run on a small file uses few of them, and compiling all would be a seventh of its time.
"""

import re
from typing import Any, AnyStr, cast


class _Deferred:
    def __init__(self, text: Any, flags: int) -> None:
        self._given = text, flags

    def __getattr__(self, name: str) -> object:
        found = vars(self)[name] = getattr(re.compile(*self._given), name)
        return found


def regex(text: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """As `re.compile`, for calling the result's methods."""
    return cast("re.Pattern[AnyStr]", _Deferred(text, flags))
