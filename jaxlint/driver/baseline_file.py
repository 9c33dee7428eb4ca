"""The baseline's file format. A file of any released version must stay readable."""

import json
import os
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from jaxlint.anchors import Anchor
from jaxlint.diagnostic import UsageError
from jaxlint.settings import is_project

VERSION = 1


class Entry(NamedTuple):
    """A known finding. It has no row and no message, since both change while the fault stays."""

    path: Path
    code: str
    anchor: Anchor
    via: Path  # The file whose check finds it: `path`, or one that imports it.


def real(path: Path) -> Path:
    """One spelling for a file that is reached through a linked folder."""
    return Path(os.path.realpath(path.parent), path.name)


def _root(file: Path) -> Path:
    """Where the paths start: in the project of the file, or else of the working folder."""
    own = real(file).parent
    for folder in (own, *own.parents, Path.cwd(), *Path.cwd().parents):
        if is_project(folder):
            return folder
    return own


def load(file: Path) -> Counter[Entry]:
    try:
        document = json.loads(file.read_bytes())
        version = document.get("version") if isinstance(document, dict) else None
        if type(version) is not int or version < 1:
            raise ValueError("it has no `version`")
        if version > VERSION:
            raise UsageError(
                f"the baseline {file} has version {version}, and this jaxlint reads up to "
                f"{VERSION}; upgrade jaxlint"
            )
        return _entries(document.get("findings"), _root(file))
    except FileNotFoundError as error:
        raise UsageError(
            f"the baseline {file} does not exist; make it with `--write-baseline`"
        ) from error
    except OSError as error:
        raise UsageError(f"cannot read the baseline {file}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise UsageError(
            f"{file} is damaged or is no baseline: {error}; restore it, or delete it and write "
            "it again"
        ) from error


def _entries(items: Any, root: Path) -> Counter[Entry]:
    if not isinstance(items, list):
        raise ValueError("it has no list of `findings`")
    entries: Counter[Entry] = Counter()
    for number, item in enumerate(items, 1):
        fields = {"via": item.get("path"), **item} if isinstance(item, dict) else {}
        for key in ("path", "code", "scope", "line", "via"):
            if not isinstance(fields.get(key), str):
                raise ValueError(f"entry {number} needs text as its `{key}`")
        if type(fields.get("count")) is not int or fields["count"] < 1:
            raise ValueError(f"entry {number} needs a `count` of 1 or more")
        path, via = (real(Path(os.path.normpath(root / fields[key]))) for key in ("path", "via"))
        anchor = Anchor(fields["scope"], fields["line"])
        entries[Entry(path, fields["code"], anchor, via)] += fields["count"]
    return entries


def dump(entries: Counter[Entry], file: Path) -> str:
    """One entry on each line, in an order that is the same on every system."""
    root = _root(file)

    def spelt(path: Path) -> str:
        return (Path(os.path.relpath(path, root)) if path.drive == root.drive else path).as_posix()

    items = [
        {"path": spelt(entry.path), "scope": entry.anchor.scope, "code": entry.code}
        | {"line": entry.anchor.line, "count": count}
        | ({} if entry.via == entry.path else {"via": spelt(entry.via)})
        for entry, count in entries.items()
    ]
    items.sort(key=lambda item: list(item.values()))
    lines = ",".join(f"\n    {json.dumps(item, ensure_ascii=False)}" for item in items)
    return f'{{\n  "version": {VERSION},\n  "findings": [{lines}\n  ]\n}}\n'
