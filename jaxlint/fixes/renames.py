"""A removed or deprecated name becomes its replacement."""

import ast

import libcst as cst

from jaxlint.fixes import concrete
from jaxlint.fixes.concrete import expect
from jaxlint.fixes.document import Change, Rewrite, require
from jaxlint.fixes.site import Site


def rename(site: Site, old: str, new: str, safety: str) -> Rewrite:
    node = site.node
    if isinstance(node, ast.alias | ast.Import | ast.ImportFrom):
        changes = _in_import(site, site.document.statement(node), old, new)
    else:
        changes = _in_expression(site, expect(node, ast.expr), old, new)
    # Unlike what it replaces, `set_mesh` acts when it is called, and decorates nothing.
    users = list(site.document.around(node))[:2] if new == "jax.set_mesh" else []
    is_alike = not users or any(isinstance(user, ast.withitem) for user in users)
    return Rewrite(f"Use `{new}`", safety == "safe" and is_alike, changes)


def _in_expression(site: Site, node: ast.expr, old: str, new: str) -> list[Change]:
    while isinstance(node, ast.Attribute) and site.names.resolve(node).startswith(f"{old}."):
        node = node.value
    require(site.names.resolve(node) in (old, ""))
    require(isinstance(getattr(node, "ctx", None), ast.Load))
    return [site.document.replace(node, site.spell(new))]


def _in_import(site: Site, statement: ast.stmt, old: str, new: str) -> list[Change]:
    """The import binds the same name as before, so no use of it needs to change."""
    document = site.document
    aliases: list[ast.alias] = getattr(statement, "names", [])
    prefix = f"{statement.module}." if isinstance(statement, ast.ImportFrom) else ""
    if prefix.startswith(f"{old}.") and site.node is statement:  # The whole module has moved.
        return [_from_module(site, statement, (new + prefix.removeprefix(old))[:-1])]
    matching = [alias for alias in aliases if prefix + alias.name == old]
    require(matching)
    alias = next((alias for alias in matching if alias is site.node), matching[0])
    if not prefix and not alias.asname:  # It binds `jax`, and its uses have their own findings.
        require(new.startswith("jax."))
        return [document.replace(alias, new)]
    bound, (module, _, name) = alias.asname or alias.name, new.rpartition(".")
    require(module and not module.rpartition(".")[2][:1].isupper())
    item = name if name == bound else f"{name} as {bound}"
    if prefix == f"{module}.":
        return [document.replace(alias, item)]
    line = f"from {module} import {item}"
    if len(aliases) > 1:
        return [document.insert_before(statement, line), _without(site, aliases, alias)]
    if not prefix:
        return [document.replace(statement, line)]
    return [_from_module(site, statement, module, cst.Name(name), cst.Name(bound))]


def _from_module(
    site: Site,
    statement: ast.stmt,
    module: str,
    name: cst.Name | None = None,
    bound: cst.Name | None = None,
) -> Change:
    """The same `from` import of another module; with `name`, of another member too."""
    written = expect(concrete.statement(site.document, statement), cst.ImportFrom)
    written = written.with_changes(module=cst.parse_expression(module))
    if name and bound and not isinstance(written.names, cst.ImportStar):
        asname = None if name.value == bound.value else cst.AsName(bound)
        written = written.with_changes(
            names=[written.names[0].with_changes(name=name, asname=asname)]
        )
    return site.document.replace(statement, concrete.code(written))


def _without(site: Site, aliases: list[ast.alias], alias: ast.alias) -> Change:
    document, index = site.document, aliases.index(alias)
    start, end = document.start(alias), document.end(alias)
    line = document.source.line(alias.lineno)
    code, mark, _ = line.partition("#")
    if code.strip().rstrip(", ") == document.text[start:end]:  # It has a line to itself.
        first = start - len(document.indentation(alias.lineno))
        return (
            Change(start, first + len(code), "")
            if mark
            else Change(first, first + len(line) + 1, "")
        )
    if (
        index + 1 < len(aliases)
        and "#" not in document.text[end : document.start(aliases[index + 1])]
    ):
        return Change(start, document.start(aliases[index + 1]), "")
    require(index)
    return Change(document.end(aliases[index - 1]), end, "")
