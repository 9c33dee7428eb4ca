"""The functions that `jaxlint` exports."""

import os
from collections.abc import Callable, Iterable

from jaxlint.diagnostic import Diagnostic
from jaxlint.driver.batch import check_files
from jaxlint.driver.checker import Checker
from jaxlint.driver.fixing import with_fixes
from jaxlint.driver.results import most_specific
from jaxlint.project.files import find_files
from jaxlint.settings import Options, Selection, SettingsFinder, absolute

StrPath = str | os.PathLike[str]


def check_paths(
    paths: StrPath | Iterable[StrPath],
    *,
    select: Iterable[str] | None = None,
    extend_select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    isolated: bool = False,
) -> list[Diagnostic]:
    """Check files and folders as `jaxlint check` does, in this process and without the cache.

    Raises `UsageError` for a missing path, an unknown rule or a bad settings file.
    """
    finder = _finder(select, extend_select, ignore, isolated)
    listed = [paths] if isinstance(paths, str | os.PathLike) else paths
    return with_fixes(check_files(find_files(listed, finder, force_exclude=False), finder))


def check_source(
    source: str,
    filename: StrPath = "<source>",
    *,
    select: Iterable[str] | None = None,
    extend_select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    isolated: bool = False,
) -> list[Diagnostic]:
    """Check `source` as if it were the content of `filename`, which need not exist.

    Settings and imports are found from there. Raises `UsageError` as `check_paths` does.
    """
    path = absolute(filename)
    settings = _finder(select, extend_select, ignore, isolated).for_folder(path.parent)
    found = most_specific(Checker({path: source}).check(path, settings).findings)
    return with_fixes(found, {path: source})


def verify_call(
    function: Callable[..., object], /, *args: object, **kwargs: object
) -> list[Diagnostic]:
    """Call `function` in this process, and give a verdict on each finding that the call reaches.

    An error that a finding predicts is its evidence. Any other is raised as usual.
    """
    from jaxlint.frontends.call import verify

    return verify(function, args, kwargs)


def _finder(
    select: Iterable[str] | None,
    extend_select: Iterable[str],
    ignore: Iterable[str],
    isolated: bool,
) -> SettingsFinder:
    def listed(rules: Iterable[str]) -> tuple[str, ...]:
        return (rules,) if isinstance(rules, str) else tuple(rules)

    selection = Selection(
        None if select is None else listed(select), listed(extend_select), listed(ignore)
    )
    return SettingsFinder(Options(selection, isolated=isolated))
