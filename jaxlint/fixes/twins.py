"""A NumPy, SciPy or `math` call on a traced value becomes the same call in JAX."""

import ast

from jaxlint.fixes.concrete import expect
from jaxlint.fixes.document import Change, Rewrite, require
from jaxlint.fixes.site import Site
from jaxlint.fixes.twin_table import TWINS

NEEDS_NUMBER = ("builtins.int", "builtins.range", "math.ceil", "math.floor")
SEQUENCES = (ast.List, ast.Tuple, ast.ListComp)


def twin(site: Site, safety: str, host: str, traced: str) -> Rewrite:
    """`traced` is the position of the argument that is."""
    call = expect(site.node, ast.Call)
    # Through `map` or a variable, the call that is written is another.
    written = site.names.resolve(call.func)
    require(host in TWINS and written in (host, f"builtins.{host.rpartition('.')[2]}"))
    name, arrays, options, keywords, takes_lists = TWINS[host]
    arrays = len(call.args) if host == "numpy.einsum" else arrays
    require(int(traced) < arrays <= len(call.args) <= arrays + len(options))
    require(not any(isinstance(argument, ast.Starred) for argument in call.args))
    require(all(keyword.arg in (*options, *keywords) for keyword in call.keywords))
    # There the result must be a Python number, which only a static argument can give.
    users = [outer.func for outer in site.document.around(call) if isinstance(outer, ast.Call)]
    require(not any(site.names.resolve(user) in NEEDS_NUMBER for user in users))
    require(host != "numpy.einsum" or isinstance(call.args[0], ast.Constant))
    changes = [site.document.replace(call.func, site.spell(name))]
    for argument in call.args[:arrays]:
        require(not isinstance(argument, ast.GeneratorExp))
        if _is_sequence(site, argument) and not takes_lists:  # JAX converts no list by itself.
            require(not host.startswith("builtins."))
            changes += _converted(site, argument)
        elif takes_lists and not host.endswith("array"):  # Nor one among the arrays to join.
            changes += _items_converted(site, argument)
    given = dict(zip(options, call.args[arrays:], strict=False))
    given |= {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
    if "weights" in given and _is_sequence(site, given["weights"]):
        changes += _converted(site, given["weights"])
    return Rewrite(f"Use `{name}`", safety == "safe", changes)


def convert(site: Site, safety: str) -> Rewrite:
    """A NumPy array cannot take a traced index, and a JAX array can."""
    item = expect(site.node, ast.Subscript)
    require(isinstance(item.ctx, ast.Load))
    return Rewrite("Index a JAX array", safety == "safe", _converted(site, item.value))


def _is_sequence(site: Site, node: ast.expr) -> bool:
    values = site.names.values(node) if isinstance(node, ast.Name) else [node]
    return any(isinstance(value, SEQUENCES) for value in values)


def _items_converted(site: Site, node: ast.expr) -> list[Change]:
    values = site.names.values(node) if isinstance(node, ast.Name) else [node]
    items = [
        item
        for value in values
        for item in ([value.elt] if isinstance(value, ast.ListComp) else getattr(value, "elts", ()))
        if _is_sequence(site, item)
    ]
    require(not items or not isinstance(node, ast.Name))
    return [change for item in items for change in _converted(site, item)]


def _converted(site: Site, node: ast.expr) -> list[Change]:
    code = f"{site.spell('jax.numpy.asarray')}({site.document.code(node)})"
    return [site.document.replace(node, code)]
