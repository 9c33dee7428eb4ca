"""`print` under a trace becomes `jax.debug.print`."""

import ast
import re
from functools import lru_cache
from string import Formatter
from typing import NamedTuple

import libcst as cst

from jaxlint.fixes import concrete
from jaxlint.fixes.concrete import expect
from jaxlint.fixes.document import NoFixError, Rewrite, require
from jaxlint.fixes.site import Site

PERCENT_FIELD = re.compile(r"%(?:(%)|([sr])|(\+?0?\d*(?:\.\d+)?[defg]))|%")
EXPORTS = re.compile(r"\bexport\(|jax2tf")  # These refuse a program that calls the host.
STATIC_ATTRIBUTES = ("dtype", "ndim", "shape")
MAKES_TEXT = ("str", "repr", "ascii", "format", "join", "pformat", "dumps")


class Template(NamedTuple):
    """A format string, and for each of its fields the expression and its code."""

    text: str = ""
    fields: tuple[tuple[ast.expr, str], ...] = ()

    def then(self, other: "Template") -> "Template":
        return Template(self.text + other.text, self.fields + other.fields)


def debug_print(site: Site, safety: str, *arrays: str) -> Rewrite:
    document, call = site.document, _print_around(site)
    separator = _separator(site, call)
    whole, arguments = Template(), []
    for index, argument in enumerate(call.args):
        part = _template(site, argument)
        whole = whole.then(_literal(separator if index else "")).then(part)
        arguments += [(argument, _as_argument(site, *field)) for field in part.fields]
    require(not any(_is_text_already(site, field) for field, _ in whole.fields))
    require(call.args)
    # JAX formats nothing unless a field comes before the first escaped brace.
    text, lead = whole.text, re.match(r"(?:[^{}]|{{|}})*", whole.text)
    prefix = lead[0] if lead and re.search("[{}]", lead[0]) else ""
    quote = "'" if re.match(r"[A-Za-z]*'", document.code(call.args[0])) else '"'
    if prefix:
        arguments.insert(0, (call.args[0], _quoted(prefix.format(), quote)))
        text = "{}" + text.removeprefix(prefix)
    arguments.insert(0, (call.args[0], _quoted(text, quote)))
    new = concrete.call_in_place_of(document, call, site.spell("jax.debug.print"), arguments)
    # JAX turns a Python number into a 32-bit one, and refuses what it cannot hash.
    placed = {ast.dump(node): node for node in ast.walk(call)}  # An f-string's were parsed anew.
    is_safe = safety == "safe" and all(
        ast.unparse(field) in arrays
        or getattr(field, "attr", "") in STATIC_ATTRIBUTES
        or site.is_jax_array(placed.get(ast.dump(field)))
        for field, _ in whole.fields
    )
    is_safe &= not _exports(document.text)
    return Rewrite("Print with `jax.debug.print`", is_safe, [document.replace(call, new)])


def _print_around(site: Site) -> ast.Call:
    """The finding lies on the call, or on a piece of the text that it prints."""
    node: ast.AST = site.node
    while not (isinstance(node, ast.Call) and site.names.resolve(node.func) == "builtins.print"):
        require(node is site.node or isinstance(node, ast.BinOp))
        node = site.document.parents[node]
    return node


def _as_argument(site: Site, field: ast.expr, code: str) -> str:
    # JAX would show each length of a shape as an array, and takes a tracer's class for an array.
    is_class = isinstance(field, ast.Call) and ast.unparse(field.func) == "type"
    is_static = is_class or getattr(field, "attr", "") in ("shape", "__class__")
    return f"{site.spell('builtins.str')}({code})" if is_static else code


def _separator(site: Site, call: ast.Call) -> str:
    """JAX writes whole lines to standard output, so other options have no counterpart."""
    separator = " "
    for option in call.keywords:
        value = option.value.value if isinstance(option.value, ast.Constant) else ...
        if option.arg == "sep" and isinstance(value, str):
            separator = value
        elif option.arg == "file":
            require(value is None or site.names.resolve(option.value) == "sys.stdout")
        elif option.arg == "flush":
            require(site.is_pure(option.value))
        else:
            require(value is None or (option.arg, value) == ("end", "\n"))
    return separator


def _literal(text: str) -> Template:
    return Template(text.replace("{", "{{").replace("}", "}}"))


def _field(site: Site, node: ast.expr, form: str = "") -> Template:
    require(not isinstance(node, ast.Starred | ast.Yield | ast.YieldFrom))
    return Template(f"{{{form}}}", ((node, site.document.code(node)),))


def _template(site: Site, node: ast.expr) -> Template:
    match node:
        case ast.Constant() | ast.JoinedStr() if re.match(
            r"(?i)[rfu]*['\"]", site.document.code(node)
        ):
            return _string(concrete.expression(site.document, node))
        case ast.Constant(value=int() | float() | None):
            return _literal(str(node.value))
        case ast.BinOp(op=ast.Add()) if _is_text_already(site, node):
            return _template(site, node.left).then(_template(site, node.right))
        case ast.BinOp(op=ast.Mod(), left=ast.Constant(value=str(text))):
            values = node.right.elts if isinstance(node.right, ast.Tuple) else [node.right]
            return _percent(site, text, list(values))
        case ast.Call(func=ast.Attribute(value=ast.Constant(value=str(text)), attr="format")):
            return _format(site, text, node)
        case ast.Call(args=[value], keywords=[]) if site.names.resolve(node.func) == "builtins.str":
            return _field(site, value)
    return _field(site, node)


def _string(node: cst.BaseExpression) -> Template:
    if isinstance(node, cst.ConcatenatedString):
        return _string(node.left).then(_string(node.right))
    if isinstance(node, cst.SimpleString):
        return _literal(expect(node.evaluated_value, str))
    string, whole = expect(node, cst.FormattedString), Template()
    for part in string.parts:
        whole = whole.then(_part(string, part))
    return whole


def _part(string: cst.FormattedString, part: cst.BaseFormattedStringContent) -> Template:
    if isinstance(part, cst.FormattedStringText):
        # The blank keeps a last quote or backslash away from the closing quote.
        plain = f"{string.start.lower().replace('f', '')}{part.value} {string.end}"
        text = expect(cst.SimpleString(plain).evaluated_value, str)[:-1]
        require("\\N{" not in part.value)
        return Template(text)
    field = expect(part, cst.FormattedStringExpression)
    code = concrete.code(field.expression)
    code = (
        f"({code})"
        if isinstance(field.expression, cst.Tuple) and not field.expression.lpar
        else code
    )
    label = Template()
    if field.equal:
        before = concrete.code(field.whitespace_before_expression)
        label = _literal(before + concrete.code(field.expression) + concrete.code(field.equal))
    # JAX's `repr` would add the dtype to every `{x=}`.
    conversion = f"!{field.conversion}" if field.conversion else ""
    spec = Template(":" if field.format_spec else "")
    for inner in field.format_spec or ():
        spec = spec.then(_part(string, inner))
    try:
        value = ast.parse(f"({code})", mode="eval").body
    except SyntaxError as error:
        raise NoFixError from error
    require(not isinstance(value, ast.Yield | ast.YieldFrom))
    return label.then(Template(f"{{{conversion}{spec.text}}}", ((value, code), *spec.fields)))


def _percent(site: Site, text: str, values: list[ast.expr]) -> Template:
    whole, copied = Template(), 0
    for found in PERCENT_FIELD.finditer(text):
        whole, copied = whole.then(_literal(text[copied : found.start()])), found.end()
        if found[1]:
            whole = whole.then(_literal("%"))
            continue
        # `%d` also takes a float, and `{:d}` does not.
        require(values and (found[2] or (found[3] and found[3][-1] != "d") or found[3] == "d"))
        form = {"s": "", "r": "!r", "d": ""}.get(found[2] or found[3], f":{found[3]}")
        whole = whole.then(_field(site, values.pop(0), form))
    require(not values)
    return whole.then(_literal(text[copied:]))


def _format(site: Site, text: str, call: ast.Call) -> Template:
    given = {str(n): value for n, value in enumerate(call.args)}
    given |= {keyword.arg or "**": keyword.value for keyword in call.keywords}
    require(all(site.is_pure(value) for value in given.values()) or not call.keywords)
    whole, used = Template(), list[str]()
    try:
        for literal, name, spec, conversion in Formatter().parse(text):
            whole = whole.then(_literal(literal))
            if name is not None:
                used.append(name or str(len(used)))
                require(used[-1] in given and "{" not in (spec or ""))
                form = (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "")
                whole = whole.then(_field(site, given[used[-1]], form))
    except ValueError as error:
        raise NoFixError from error
    require(used == list(given) or all(map(site.is_pure, given.values())))
    return whole


def _is_text_already(site: Site, node: ast.expr) -> bool:
    """Whether a value may have been formatted before JAX would get it, and so shows a tracer."""
    for part in ast.walk(node):
        match part:
            case ast.JoinedStr() | ast.BinOp(left=ast.Constant(value=str())):
                return True
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name in MAKES_TEXT:
                return True
    return False


def _quoted(text: str, quote: str) -> str:
    escaped = (
        f"\\{c}" if c == quote else c if c.isprintable() and c != "\\" else repr(c)[1:-1]
        for c in text
    )
    return quote + "".join(escaped) + quote


@lru_cache(maxsize=1)
def _exports(file: str) -> bool:
    return bool(EXPORTS.search(file))
