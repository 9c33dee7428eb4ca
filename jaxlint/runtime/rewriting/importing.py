"""An import hook that rewrites chosen files, and tells when JAX has been imported."""

import ast
import os
import sys
from collections.abc import Callable, Sequence
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType

from jaxlint.runtime.rewriting.nodes import Tree

Rewrite = Callable[[Tree], None]


def parse(file: str) -> Tree:
    with open(file, "rb") as stream:
        data = stream.read()
    module = _cells(data) if file.lower().endswith(".ipynb") else ast.parse(data, file)
    return Tree(os.path.realpath(file), module)


def _cells(data: bytes) -> ast.Module:
    """A notebook's cells in order. A magic or a shell line gives None, and timed code runs once."""
    from jaxlint.syntax import magics, notebooks

    module = notebooks.read(data.decode("utf-8-sig")).parse()
    for node in ast.walk(module):
        is_plain = isinstance(node, ast.Expr | ast.Assign | ast.AnnAssign)
        value = getattr(node, "value", None)
        if is_plain and value and ast.unparse(value) in (magics.UNKNOWN, "__"):
            vars(node)["value"] = ast.copy_location(ast.Constant(None), value)
    return module


def compiled(tree: Tree, filename: str) -> CodeType:
    return compile(ast.fix_missing_locations(tree.module), filename, "exec", dont_inherit=True)


class RewritingLoader(SourceFileLoader):
    """Neither reads nor writes bytecode, so that no probe outlives the run."""

    rewrite: Rewrite

    def get_code(self, fullname: str) -> CodeType:
        tree = parse(self.path)
        self.rewrite(tree)
        return compiled(tree, self.path)


class AnnouncingLoader(SourceFileLoader):
    announce: Callable[[], None]

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        self.announce()


class Hook(MetaPathFinder):
    def __init__(
        self, wants: Callable[[str], bool], rewrite: Rewrite, on_jax: Callable[[], None]
    ) -> None:
        self._wants = wants
        self._rewrite = rewrite
        self._on_jax = on_jax

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(fullname, path)
        if spec is None:  # An editable install may bring a finder of its own.
            others = (other for other in sys.meta_path if not isinstance(other, Hook))
            spec = next(filter(None, (other.find_spec(fullname, path) for other in others)), None)
        if spec is None or not spec.origin or type(spec.loader) is not SourceFileLoader:
            return None
        if fullname == "jax":
            spec.loader = announcing = AnnouncingLoader(fullname, spec.origin)
            announcing.announce = self._on_jax
        elif self._wants(os.path.realpath(spec.origin)):
            spec.loader = rewriting = RewritingLoader(fullname, spec.origin)
            rewriting.rewrite = self._rewrite
        else:
            return None
        return spec
