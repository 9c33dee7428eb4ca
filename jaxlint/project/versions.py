"""Which JAX a file runs on, found without importing anything."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jaxlint.project.store import UNREADABLE, Basis, digest
from jaxlint.settings import Settings, project_root
from jaxlint.source import UnreadableError, read_bytes

Version = tuple[int, ...]
# The last release for Python 3.10. What it lacks is missing from any JAX that a fresh install gets.
ASSUMED = (0, 6, 2)
ANY = 9999  # Stands for the last part of a version when a bound leaves it open.
ENVIRONMENTS = (".venv", "venv", "env", ".pixi/envs/default")
LOCKS = ("uv.lock", "pylock.toml", "poetry.lock", "pdm.lock", "Pipfile.lock", "pixi.lock")
DECLARATIONS = (
    "requirements.txt",
    "requirements.in",
    "requirements/requirements.txt",
    "requirements/base.txt",
    "pyproject.toml",
    "setup.cfg",
    "setup.py",
    "Pipfile",
    "pixi.toml",
    "environment.yml",
    "environment.yaml",
)
# Where a project that declares nothing keeps its recipes. Any other subfolder may be a project of
# its own. The names are listed rather than matched, since the cache must notice a new file.
RECIPE_FOLDERS = (
    "",
    "requirements",
    "scripts",
    "docker",
    "envs",
    "environments",
    "conda",
    "install",
)
RECIPES = (("requirements", ".txt"), ("environment", ".yml"), ("environment", ".yaml"))
PLATFORMS = ("cpu", "gpu", "tpu", "cuda")

# Few runs need these, so they are compiled on first use.
NUMBER = r"\d{1,4}(?:\.\d{1,4}){0,2}"
INSTALLED = rf"""(?m)^_{{1,2}}version(?:__)? *= *["']({NUMBER})"""
LOCKED = (
    rf'(?m)^name = "jax"\s+version = "({NUMBER})'
    rf'|"jax": \{{[^{{}}]*"version": "==({NUMBER})'
    rf"|/jax-({NUMBER})[\w.]*-py"
)
CLAUSE = rf"(===?|~=|[<>!]=?|[=^~])? *({NUMBER})((?:\.\*)?)[\w.+]*"
NAMED = r"(?im)^[^#\n]*(?<![\w./-])jax(?![\w./-])"
REQUIRED = (
    r"""(?i)(?<![\w./-])jax(?: *\[[^]\n]*\])? *"""
    r"""(?:= *(?:\{[^}]*?version *= *)?["']|\(? *(?=[<>=!~]))"""  # Poetry's form, or pip's.
    rf"((?:[ ,]*{CLAUSE})+)"
)


class Target(NamedTuple):
    version: Version
    reason: str


class Bounds(NamedTuple):
    lowest: Version
    highest: Version
    file: str


def target(file: Path, settings: Settings, basis: Basis) -> Target:
    """The nearest folder that installs or locks JAX decides, within the nearest requirement."""
    if settings.jax_version:
        return _exactly(settings.jax_version, "the setting `jax-version`")
    bounds, folders = None, _folders(file, basis)
    for folder in folders:
        if found := _in_environment(folder, basis) or _locked(folder, basis):
            return _within(found, bounds)
        bounds = bounds or _required(folder, DECLARATIONS, basis)
    bounds = bounds or _in_recipes(folders, basis)
    running = _installed([Path(entry) for entry in sys.path if os.path.isabs(entry)], basis)
    if running:
        return _within(_exactly(running, "installed beside jaxlint"), bounds)
    return _within(Target(ASSUMED, "any recent jax"), bounds)


def _exactly(version: Version, source: str) -> Target:
    return Target(_padded(version), f"jax {'.'.join(map(str, version))} ({source})")


def _within(found: Target, bounds: Bounds | None) -> Target:
    if bounds is None or bounds.lowest <= found.version <= bounds.highest:
        return found
    version = min(max(found.version, bounds.lowest), bounds.highest)
    if bounds.lowest == bounds.highest:
        return _exactly(version, f"pinned in {bounds.file}")
    return Target(version, f"the jax that {bounds.file} asks for")


def _folders(file: Path, basis: Basis) -> list[Path]:
    """Up to the top of the repository, where a workspace keeps its lock; else of the project."""
    folders = list(file.parents)
    top = next((folder for folder in folders if _exists(folder / ".git", basis)), None)
    return folders[: folders.index(top or project_root(file.parent, basis.probes)) + 1]


def _exists(path: Path | str, basis: Basis) -> bool:
    basis.probes[os.fspath(path)] = found = os.path.exists(path)
    return found


def _text(path: Path | str, basis: Basis) -> str:
    if not _exists(path, basis):
        return ""
    try:
        data = read_bytes(path)
    except UnreadableError:
        basis.digests[os.fspath(path)] = UNREADABLE
        return ""
    basis.digests[os.fspath(path)] = digest(data)
    # `pip freeze >` in PowerShell writes UTF-16.
    return data.replace(b"\0", b"").decode(errors="ignore")


def _parse(text: str) -> Version:
    return tuple(map(int, text.split(".")))


def _padded(version: Version, filler: int = 0) -> Version:
    return (*version, filler, filler)[:3]


def _installed(sites: list[Path], basis: Basis) -> Version | None:
    # Unlike a dist-info folder, this file keeps its path across an upgrade, so the cache sees one.
    for site in sites:
        if match := re.search(INSTALLED, _text(site / "jax" / "version.py", basis)):
            return _parse(match[1])
    return None


def _in_environment(folder: Path, basis: Basis) -> Target | None:
    for name in ENVIRONMENTS:
        if _exists(home := folder / name, basis):
            _text(home / "pyvenv.cfg", basis)  # It changes when the environment's Python does.
            sites = [*sorted(home.glob("lib/python*/site-packages")), home / "Lib/site-packages"]
            if version := _installed(sites, basis):
                return _exactly(version, f"installed in {name}")
    return None


def _locked(folder: Path, basis: Basis) -> Target | None:
    for name in LOCKS:
        # A lock may hold a version for each Python. The oldest has lost the fewest names.
        if found := re.findall(LOCKED, _text(folder / name, basis)):
            return _exactly(min(_parse("".join(groups)) for groups in found), f"locked in {name}")
    return None


def _in_recipes(folders: list[Path], basis: Basis) -> Bounds | None:
    """What the install recipes ask for, unless a declaration names JAX, even without bounds."""
    declared = (_text(folder / name, basis) for folder in folders for name in DECLARATIONS)
    if any(re.search(NAMED, text) for text in declared):
        return None
    top = folders[-1]
    homes = [home for home in RECIPE_FOLDERS if _exists(top / home, basis)]
    return _required(top, [name for home in homes for name in _recipes_in(home)], basis)


@cache
def _recipes_in(home: str) -> tuple[str, ...]:
    return tuple(Path(home, name).as_posix() for name in _recipe_names())


def _recipe_names() -> Iterator[str]:
    for stem, suffix in RECIPES:
        yield stem + suffix
        for platform in PLATFORMS:
            yield platform + suffix
            for joint in "-_":
                yield from (stem + joint + platform + suffix, platform + joint + stem + suffix)


def _required(folder: Path, names: Iterable[str], basis: Basis) -> Bounds | None:
    """Of several requirements, as for extras or for each Python, the lowest bounds count."""
    found = [bounds for name in names for bounds in _requirements(folder, name, basis)]
    if not found:
        return None
    tightest = min(found, key=lambda bounds: bounds.highest)
    lowest = tightest.lowest if tightest.highest[0] < ANY else min(b.lowest for b in found)
    return tightest._replace(lowest=lowest)


def _requirements(folder: Path, name: str, basis: Basis) -> Iterator[Bounds]:
    text = _text(os.path.join(folder, *name.split("/")), basis)
    for match in re.finditer(REQUIRED, re.sub("#.*", "", text)) if text else ():
        limits = [_limits(*clause) for clause in re.findall(CLAUSE, match[1])]
        yield Bounds(max(low for low, _ in limits), min(high for _, high in limits), name)


def _limits(operator: str, number: str, wildcard: str) -> tuple[Version, Version]:
    """The oldest and the newest version that one clause admits."""
    given = _parse(number)
    version, oldest, newest = _padded(given), (0, 0, 0), (ANY, ANY, ANY)
    if operator in (">", ">="):
        return version, newest
    if operator == "!=":
        return oldest, newest
    if operator == "<=":
        return oldest, version
    if operator == "<":
        last = max((n for n, part in enumerate(version) if part), default=0)
        return oldest, _padded((*version[:last], version[last] - 1), ANY)
    fixed = {
        "~=": given[:-1],
        "~": given[:2],
        "^": given[: 1 if given[0] else 2],
        "=": given,  # Conda's, which matches a prefix.
    }.get(operator, given if wildcard else version)
    return version, _padded(fixed or given, ANY)
