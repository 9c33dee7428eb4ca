"""Two uses of one key that repeat its bits to no effect, or that have to repeat them."""

import ast
from itertools import permutations

from jaxlint.domain.context import Place
from jaxlint.domain.keys import Spend
from jaxlint.patterns import regex
from jaxlint.per_node import per_node
from jaxlint.syntax import scopes
from jaxlint.syntax.outlines import reads_outline

Parents = dict[ast.AST, ast.AST]
_kept_parents = per_node(scopes.parents_in)
IMAGE = regex(r"(?i)\b(image|img)s?\b")
ANNOTATION = regex(r"(?i)\b(mask|label|seg|segmentation|depth)s?\b")
DERIVATIVE_RULE = regex(r"(^|_)jvp(_rule)?$")  # It must draw the noise that its function drew.


def is_idiom(first: Place, second: Place) -> bool:
    """The uses stand in one function. None of these excuses the passes of a loop."""
    return first.node is not second.node and (
        bool(DERIVATIVE_RULE.search(second.frame.name))
        or _are_alternatives(first, second)
        or _keeps_a_pair_aligned(first, second)
        or _only_gives_a_shape(first, second)
        or _redraws_weights(first, second)
    )


def pairs_rows(old: Spend, new: Spend) -> bool:
    """Inputs and labels are shuffled with one key on purpose, to keep their rows together."""
    a, b = old.rows, new.rows
    if old.by != new.by or a is None or b is None or a.identity is b.identity:
        return False
    if a.is_range and b.is_range:
        return False  # Indices are a count written out, and one set of them would serve for both.
    return old.by != "choice" or old.place.node is new.place.node or (a.is_named and b.is_named)


def picks_rows(spent: Spend) -> bool:
    """Every leaf of a batch is shuffled or sampled alike, to keep its rows together."""
    is_of_indices = spent.by in ("randint", "choice")
    item = _parents(spent.place).get(spent.call) if is_of_indices and spent.call else None
    return spent.by == "permutation" or (type(item) is ast.Subscript and item.slice is spent.call)


def _scope(use: Place) -> ast.AST:
    return use.frame.function.node if use.frame.function else use.frame.statement or use.node


def _parents(use: Place) -> Parents:
    return _kept_parents(_scope(use))


def _outwards(node: ast.AST, parents: Parents) -> list[ast.AST]:
    """The node and what stands around it, up to its statement."""
    found = [node]
    while not isinstance(found[-1], ast.stmt) and found[-1] in parents:
        found.append(parents[found[-1]])
    return found


def _call_of(use: Place) -> ast.AST:
    """A use stands for its key, or for the call that leads to it."""
    around = _outwards(use.node, _parents(use))[:3]
    return next((node for node in around if type(node) is ast.Call), use.node)


def _results(use: Place, other: Place) -> list[ast.AST]:
    """Where its result is read: in its own expression, or through the variables that it binds."""
    call = _call_of(use)
    statement = _outwards(call, _parents(use))[-1]
    if type(statement) is not ast.Assign or scopes.encloses(statement, other.node):
        return [call]
    if reads_outline(call, statement):
        return [call]
    if any(type(target) is not ast.Name for target in scopes.targets(statement)):
        return []
    names = (name for name in scopes.bound_names(statement) if name != "_")
    return [read for name in names for read in scopes.reads(_scope(use), name)]


def _are_alternatives(first: Place, second: Place) -> bool:
    """`jnp.where(test, f(key), g(key))` keeps only one of the draws."""
    earlier, later = _results(first, second), _results(second, first)
    if len(earlier) != 1 or len(later) != 1:
        return False
    one, other = (_outwards(results[0], _parents(second)) for results in (earlier, later))
    for part in one:
        choices = _choices(part)
        if any(a in one and b in other for a, b in permutations(choices, 2)):
            return True
    return False


def _choices(node: ast.AST) -> list[ast.expr]:
    if type(node) is not ast.Call or scopes.last_name(node.func) not in ("where", "select"):
        return []
    choices = scopes.arguments(node)[1:]
    is_listed = scopes.last_name(node.func) == "select" and choices and type(choices[0]) is ast.List
    return getattr(choices[0], "elts", []) if is_listed else choices


def _keeps_a_pair_aligned(first: Place, second: Place) -> bool:
    """`flip(key, image)` and `flip(key, mask)`."""
    a, b = _call_of(first), _call_of(second)
    if type(a) is not ast.Call or type(b) is not ast.Call or ast.dump(a.func) != ast.dump(b.func):
        return False
    given = [" ".join(map(scopes.dotted_name, scopes.arguments(call))) for call in (a, b)]
    is_a_pair = IMAGE.search(given[0]) and ANNOTATION.search(given[1]) and given[0] != given[1]
    return bool(is_a_pair) and ".shape" not in given[0]


def _only_gives_a_shape(first: Place, second: Place) -> bool:
    """What was drawn first is only measured, or is the example that `init` is given."""
    results, call, parents = _results(first, second), _call_of(second), _parents(second)
    is_init = type(call) is ast.Call and getattr(call.func, "attr", "") == "init"
    examples = scopes.arguments(call)[1:] if is_init and type(call) is ast.Call else []
    return bool(results) and all(
        result in examples or reads_outline(result, _outwards(result, parents)[-1])
        for result in results
    )


def _redraws_weights(first: Place, second: Place) -> bool:
    """A layer is made, and `tree_at` then gives it weights that are drawn another way."""
    statement, later = _parents(first).get(_call_of(first)), _call_of(second)
    if type(statement) is not ast.Assign or type(later) is not ast.Call:
        return False
    if scopes.dotted_name(later.func).rpartition(".")[2][:1].isupper():
        return False  # A second layer.
    layer = scopes.dotted_name(statement.targets[0])
    for part in _parents(first):
        if type(part) is ast.Call and scopes.last_name(part.func) == "tree_at":
            where, tree = scopes.argument(part, 0, "where"), scopes.argument(part, 1, "pytree")
            is_of_weights = where is not None and "weight" in ast.unparse(where)
            if is_of_weights and tree and layer == scopes.dotted_name(tree) != "":
                return True
    return False
