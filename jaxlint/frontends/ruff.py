"""`--ruff`, and keeping ruff from deleting our suppressions."""

import json
import os
from argparse import Namespace
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from jaxlint.diagnostic import Diagnostic
from jaxlint.foreign import RuffDiagnostic
from jaxlint.frontends.terminal import warn
from jaxlint.output.text import shown
from jaxlint.patterns import regex
from jaxlint.ruff_settings import RuffSettings
from jaxlint.settings import SettingsFinder
from jaxlint.source import UnreadableError, read_bytes

if TYPE_CHECKING:
    from jaxlint.driver.ruff import Ruff

NOQA_CODES = regex(rb"#\s*(?i:noqa)\s*:([\w, \t]*)")
OUR_CODE = regex(rb"\bJAX[0-9]+")
SHARED_FLAGS = ("isolated", "force_exclude", "no_cache")


def prepare(
    arguments: Namespace, files: Sequence[Path], stdin: Mapping[Path, bytes], finder: SettingsFinder
) -> "Ruff | None":
    """The ruff to run, if one is wanted. The warning is for any project that uses ruff."""
    settings = {path: finder.ruff_for_folder(path.parent) for path in files}
    options = [f"--{flag.replace('_', '-')}" for flag in SHARED_FLAGS if getattr(arguments, flag)]
    for path, own in settings.items():
        if (arguments.ruff or own.file) and (code := _endangered_code(path, stdin, own)):
            where = shown(own.file) if own.file else "ruff's settings"
            warn(
                f"`ruff check --fix` may delete {code} from a `# noqa` in {shown(path)}; "
                f'add "JAX" to `lint.external` in {where}'
            )
            # The ruff that we run must not delete it, nor advise that.
            external = {"JAX"}.union(*(each.external for each in settings.values()))
            options += ["--config", f"lint.external = {json.dumps(sorted(external))}"]
            break
    if not arguments.ruff:
        return None
    from jaxlint.driver.ruff import Ruff, executable

    # To ruff, a name that starts with `@` is a file of more arguments.
    paths = [os.path.join(os.curdir, path) for path in arguments.paths or ["."]]
    return Ruff(executable(), options, paths)


def hint(diagnostics: Sequence[Diagnostic]) -> str:
    fixes = [found.fix for found in diagnostics if isinstance(found, RuffDiagnostic) and found.fix]
    count = sum(fix.applicability == "safe" for fix in fixes)
    return f"Ruff can fix {count} with `--fix`." if count else ""


def _endangered_code(path: Path, stdin: Mapping[Path, bytes], ruff: RuffSettings) -> str | None:
    if ruff.deletes_unknown_codes and not "JAX".startswith(ruff.external):
        with suppress(UnreadableError):
            content = stdin[path] if path in stdin else read_bytes(path)
            for code in map(bytes.decode, OUR_CODE.findall(b" ".join(NOQA_CODES.findall(content)))):
                if not code.startswith(ruff.external):
                    return None if any(each.covers(path) for each in ruff.exclude) else code
    return None
