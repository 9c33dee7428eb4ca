"""Resolve an import to a first-party file, and record every path that the answer rests on."""

import os
import sys
from functools import lru_cache
from pathlib import Path

from jaxlint.settings import Settings, project_root

# The models speak for these, even inside their own repositories.
MODELLED = frozenset(
    {"jax", "jaxlib", "numpy", "scipy", "flax", "equinox", "optax", "chex", "jaxtyping"}
)
# These libraries, or their users, keep logs in a plain folder of the same name.
LOG_FOLDERS = frozenset({"mlflow", "tensorboard", "wandb"})
# A module is a file, a package's `__init__.py`, or the folder of a namespace package.
Probes = dict[str, bool]


def search_roots(file: Path, settings: Settings, probes: Probes) -> tuple[Path, ...]:
    """Where the absolute imports of `file` are looked for, in order."""
    above_package = file.parent
    while _is_package(above_package, probes) and above_package != above_package.parent:
        above_package = above_package.parent
    root = project_root(file.parent, probes)
    return tuple(dict.fromkeys([above_package, *settings.src, root, root / "src", file.parent]))


def is_never_first_party(name: str) -> bool:
    return name in MODELLED or name in sys.stdlib_module_names


def find_top_level(dotted: str, roots: tuple[Path, ...], probes: Probes) -> Path | None:
    """The module `a` of `a` or `a.b`. The roots are guesses, so one that has `b` comes first."""
    name, _, inner = dotted.partition(".")
    if is_never_first_party(name):
        return None
    found = [path for root in roots if (path := find_in(root, name, probes))]
    if name in LOG_FOLDERS:
        found = [path for path in found if path.suffix == ".py"]
    if inner and len(found) > 1:
        folders = {path: package_folder(path) for path in found}
        found = [p for p, home in folders.items() if home and find_in(home, inner, probes)] or found
    # As in Python, a plain folder counts only when no root has a real module.
    return min(found, key=lambda path: path.suffix != ".py", default=None)


def find_in(folder: Path, name: str, probes: Probes) -> Path | None:
    plain = os.path.join(folder, name)  # Making a `Path` costs more than probing it.
    for place in (f"{plain}{os.sep}__init__.py", f"{plain}.py", plain):
        if _exists(place, probes) and (place is not plain or os.path.isdir(place)):
            return _path(place)
    return None


_path = lru_cache(maxsize=4096)(Path)


def _exists(path: str, probes: Probes) -> bool:
    if path not in probes:
        probes[path] = os.path.exists(path)
    return probes[path]


@lru_cache(maxsize=4096)
def package_folder(module: Path) -> Path | None:
    """The folder that holds this module's submodules, if it is a package."""
    if module.name == "__init__.py":
        return module.parent
    return None if module.suffix == ".py" else module


def find_relative(file: Path, level: int, probes: Probes) -> Path | None:
    """The package that `level` leading dots name in `file`."""
    if level > len(file.parents):
        return None
    folder = file.parents[level - 1]
    return folder / "__init__.py" if _is_package(folder, probes) else folder


def _is_package(folder: Path, probes: Probes) -> bool:
    return _exists(os.path.join(folder, "__init__.py"), probes)
