"""Everything that a program loads, any of which may change JAX's global settings."""

import ast
from collections.abc import Callable, Iterator
from itertools import tee
from pathlib import Path

from jaxlint.domain.objects import Module
from jaxlint.domain.values import External
from jaxlint.engine.modules import Project
from jaxlint.source import Source, UnreadableError
from jaxlint.syntax import scopes

MAX_MODULES = 200


def loaded_by(project: Project, script: Path) -> Iterator[Source | External | None]:
    """The script, its packages and all that they import. None stands for what was not read."""
    packages = [p / "__init__.py" for p in script.parents if project.exists(p / "__init__.py")]
    pending = [script, *packages]
    seen = set(pending)
    for path in pending:
        try:
            parsed = project.namespace(path).parsed if len(pending) <= MAX_MODULES else None
        except UnreadableError:
            parsed = None
        yield parsed.source if parsed else None
        for statement in scopes.statements(parsed.tree.body, nested=True) if parsed else ():
            if not isinstance(statement, (ast.Import, ast.ImportFrom)):
                continue
            for module in project.modules_run_by(path, statement):
                if type(module) is Module and module.path.suffix == ".py":
                    pending += [] if module.path in seen else [module.path]
                    seen.add(module.path)
                elif type(module) is External:
                    yield module


def other_sources(project: Project, script: Path) -> Callable[[], Iterator[Source]]:
    """Gives the first-party files that are loaded beside the script, each read when it is due."""
    loaded = loaded_by(project, script)
    (others,) = tee((m for m in loaded if type(m) is Source and m.path != script), 1)
    return lambda: tee(others)[1]  # Each reader starts at the first.
