"""`jax.tree`, and the functions that copy a record with some fields changed."""

import ast
import itertools
from collections.abc import Hashable

from jaxlint.domain.context import Repeat
from jaxlint.domain.join import join_all, widen
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import (
    REGISTERED,
    UNKNOWN_RECORD,
    Call,
    Class,
    Function,
    Instance,
    ListValue,
)
from jaxlint.domain.trees import (
    MAX_DEPTH,
    children,
    constants,
    leaves,
    map_children,
    map_leaves,
    nodes,
    renewed,
    steps_of,
)
from jaxlint.domain.values import (
    ARRAY_KINDS,
    DRAWS_NOTHING,
    NO_NOTES,
    NONE,
    TREE_STRUCTURE,
    Data,
    External,
    Foreign,
    Identity,
    Seq,
    Tracer,
    Value,
    is_array,
    is_const,
    is_given,
    is_none,
    is_number,
    keyed,
    kind_of,
    many,
    present,
)
from jaxlint.models import (
    arrays,
    fields,
    flow,
    nnx_state,
    opaque,
    optimizers,
    replicas,
    singularities,
    tables,
    weights,
)
from jaxlint.models.tracers import (
    needs_concrete,
    result_tracer,
    strongest,
    use_buffers,
    without_slope,
)
from jaxlint.syntax.scopes import dotted_name, sole_result, walk

MAX_MAPPED_LEAVES = 8


def tree_map(m: Machine, call: Call) -> Value:
    function, trees = call.get(0, "f"), call.args[1:] or [call.kwargs.get("tree", Data())]
    if function is None:
        return Data()
    if m.has_donated and _computes_with_its_leaves(function):
        use_buffers(m, trees, call.node)
    nnx_state.taken_apart(m, trees[0])
    has_custom_leaves, calls = "is_leaf" in call.kwargs, itertools.count()

    def apply(parts: list[Value]) -> Value:
        path = [Data()] if call.name.endswith("with_path") else []
        result = m.call(function, Call(call.node, [*path, *parts], rest=call.rest))
        result, m.dead = Data() if m.dead else result, False
        return result

    def visit(parts: list[Value], depth: int) -> Value:
        first = present(parts[0])
        if not has_custom_leaves and depth < MAX_DEPTH:
            steps = iter(steps_of(first))
            copy = map_children(
                first, lambda child: visit([child, *_at(parts[1:], next(steps))], depth + 1)
            )
            if type(copy) is Instance:
                copy.identity = Identity()
            if copy or is_none(first):
                return copy or first
        if next(calls) >= MAX_MAPPED_LEAVES:
            flow.settle(parts)
            return Data("unknown", strongest(leaves(parts)))
        if kind_of(first) in (*ARRAY_KINDS, "numpy", "scalar") and depth < MAX_DEPTH:
            return apply(parts)
        spends = len(m.spends)
        result = apply(_some_leaves(parts, has_custom_leaves))
        if len(m.spends) > spends:  # A second leaf shows whether a key is shared.
            apply(_some_leaves(parts, has_custom_leaves))
        tracer = strongest(leaves([result]))
        is_traced = tracer and is_array(result) and not has_custom_leaves
        notes = result.notes if type(result) is Data else NO_NOTES
        return Data("tree" if is_traced else "unknown", tracer, None, notes)

    repeats = m.repeats
    m.repeats += (Repeat("leaves", call.name, m.at(call.node)),)
    unfollowed, result = m.unfollowed + m.cut_calls, visit(trees, 0)
    m.repeats = repeats
    if unfollowed == m.unfollowed + m.cut_calls:
        replicas.mapped(m, trees, result)
    is_lost = _only_computes(function) and arrays.is_left_behind(m, call)
    return m.updated(result, call.name, call.node) if is_lost and not m.catches_since else result


def _only_computes(function: Value) -> bool:
    """A lambda that calls nothing, and so neither checks, prints nor waits."""
    body = function.node.body if type(function) is Function else None
    return type(body) is ast.BinOp and ast.Call not in map(type, walk(body))


def _computes_with_its_leaves(function: Value) -> bool:
    """It does arithmetic on each of them. Another function may ask only for shapes."""
    if type(function) is External:
        return function.name in tables.ELEMENTWISE
    if type(function) is not Function or type(function.node) is not ast.Lambda:
        return False
    parts = walk(function.node.body)
    sums = (part for part in parts if type(part) is ast.BinOp)
    operands = {dotted_name(side) for part in sums for side in (part.left, part.right)}
    is_plain = ast.IfExp not in map(type, parts)
    return is_plain and operands.issuperset(p.arg for p in function.node.args.args)


def _at(trees: list[Value], step: Hashable) -> list[Value]:
    """The part of each tree under this key, field or position."""
    found = []
    for tree in map(present, trees):
        parts = dict(zip(steps_of(tree), children(tree), strict=True))
        found.append(parts[step] if step is not None and step in parts else _some_leaf(tree, False))
    return found


def _some_leaf(tree: Value, custom_leaves: bool) -> Value:
    tree = present(tree)
    if type(tree) is not Data:
        return Data("unknown", strongest([tree, *leaves([tree])]))
    is_array = (tree.kind == "tree" and not custom_leaves) or tree.kind == "array"
    return Data(
        "array" if is_array else "key" if tree.kind == "key" else "unknown",
        tree.tracer,
        None,
        tree.notes,
    )


def _some_leaves(trees: list[Value], custom_leaves: bool) -> list[Value]:
    """A later tree may have a whole subtree where the first has a leaf."""
    later = [
        tree.renamed()
        if type(tree) is Data and tree.kind == "tree" and not custom_leaves
        else _some_leaf(tree, custom_leaves)
        for tree in trees[1:]
    ]
    return [_some_leaf(trees[0], custom_leaves), *later]


def tree_leaves(m: Machine, call: Call) -> Value:
    tree = call.get(0, "tree") or Data()
    nnx_state.taken_apart(m, tree)
    parts = nodes([tree])
    found = [_some_leaf(part, False) for part in parts if type(part) is Data]
    if is_given(call.get(1, "is_leaf")) or any(map(is_number, parts)):
        found = [Data("unknown", strongest(found))]  # An item may be a subtree, or a number.
    flow.settle([tree])
    listed = ListValue(many(join_all(found)))
    structure = Data(identity=Identity(step=TREE_STRUCTURE))
    return Seq((listed, structure)) if call.name.endswith("flatten") else listed


def ravel(m: Machine, call: Call) -> Value:
    """One array of all the leaves, and the function that restores the tree."""
    flow.settle(call.values)
    return Seq((Data("array", result_tracer(m, nodes(call.values))), Data()))


def tree_all(m: Machine, call: Call) -> Value:
    needs_concrete(m, call, call.get(0, "tree"), "boolean", "`jax.tree.all`")
    return Data("scalar")


def tree_reduce(m: Machine, call: Call) -> Value:
    function, tree = call.get(0, "function"), call.get(1, "tree") or Data()
    leaf = _some_leaf(tree, "is_leaf" in call.kwargs)
    return m.call(function or Data(), Call(call.node, [call.get(2, "initializer") or leaf, leaf]))


def stop_gradient(m: Machine, call: Call) -> Value:
    def leaf(value: Value) -> Value:
        if type(value) is not Data:
            return weights.held_constant(value)
        tracer = without_slope(value.tracer)
        tracer = tracer if value.kind == "unknown" else result_tracer(m, [Data(tracer=tracer)])
        notes = value.notes._replace(cut=None) if value.notes.cut else value.notes
        return Data(value.kind, tracer, value.shape, notes, value.identity)

    stopped = call.get(0, "x") or Data()
    singularities.doubt(m, stopped)
    copy = map_leaves(stopped, leaf)
    is_lost = arrays.is_meant_in_place(m, call, "stop_gradient")
    return m.updated(copy, "lax.stop_gradient", call.node) if is_lost else copy


def replace_fields(m: Machine, record: Value, call: Call, operation: str) -> Value:
    """`record.replace(**fields)`, in any of its spellings."""
    copy: Value = Data("unknown", strongest([record]))
    if type(record) is Instance and call.is_open:
        copy = Instance(record.cls, {}, None, record.tracer)
    elif type(record) is Instance:
        copy = Instance(
            record.cls, record.slots | keyed(call.kwargs), record.identity, record.tracer
        )
    elif type(record) is Data and not call.is_open:
        current = opaque.current_identity(m, record.identity)
        copy = Instance(UNKNOWN_RECORD, keyed(call.kwargs), current, record.tracer)
    if type(record) is Instance:
        for name, value in call.kwargs.items():
            fields.check_static(m, record, name, value, call.node_of(value))
        if not call.is_open and _is_checked_when_made(record.cls):
            m.call_method(copy, "__post_init__", call.node)
    if m.steps_taken:
        optimizers.stored(m, Seq(tuple(call.values)))
    return m.updated(copy, operation, call.node)


def _is_checked_when_made(cls: Class) -> bool:
    """`replace` calls the generated constructor, and that calls `__post_init__`."""
    is_generated = cls.family in ("dataclass", "struct") and not cls.find("__init__")
    has_no_extras = not any(field.is_init_only for field in cls.fields.values())
    return is_generated and has_no_extras and bool(cls.find("__post_init__"))


def dataclass_replace(m: Machine, call: Call) -> Value:
    return replace_fields(m, present(call.get(0) or Data()), call, call.name)


def _with_new_leaves(tree: Value | None, tracer: Tracer | None) -> Value:
    def leaf(value: Value) -> Value:
        value = widen(value)
        if type(value) is not Data:
            return value
        kind = "unknown" if value.kind in ("scalar", "numpy") else value.kind
        return Data(kind, value.live_tracer or tracer)

    copy = map_leaves(renewed(present(tree or Data())), leaf)
    return Foreign(copy.maker) if type(copy) is Foreign else copy


def tree_at(m: Machine, call: Call) -> Value:
    flow.settle(call.values)
    copy, where = _with_new_leaves(call.get(1, "pytree"), None), call.get(0, "where")
    if type(where) is Function and (body := sole_result(where.node)):
        for selected in body.elts if isinstance(body, (ast.Tuple, ast.List)) else [body]:
            _forget_field(m, copy, selected)
        _keep_keys(m, call.get(1, "pytree"), copy, body)
    return m.updated(copy, "eqx.tree_at", call.node)


def _keep_keys(m: Machine, record: Value | None, copy: Value, selector: ast.expr) -> None:
    """A key in a field that the selector does not name is still the same key."""
    parts = walk(selector)
    if type(record) is Instance and type(copy) is Instance and ast.Call not in map(type, parts):
        named = {part.attr for part in parts if type(part) is ast.Attribute}
        for name, value in record.slots.items() if named else ():
            if name not in named and kind_of(value) == "key":
                m.store.write(copy, name, value)


def _forget_field(m: Machine, copy: Value, selected: ast.expr) -> None:
    """What replaces a function or a layer may be of any other kind."""
    while type(selected) is ast.Subscript:
        selected = selected.value
    *path, field = dotted_name(selected).split(".")
    for name in path[1:]:
        copy = copy.slots.get(name, NONE) if type(copy) is Instance else NONE
    if path and type(copy) is Instance and type(copy.slots.get(field, Data())) is not Data:
        m.store.write(copy, field, Data())  # An object that is no record was not copied.


def apply_updates(m: Machine, call: Call) -> Value:
    flow.settle(call.values)
    use_buffers(m, call.values, call.node)
    copy = _with_new_leaves(call.get(0, "params", "model"), strongest(leaves(call.values)))
    optimizers.stepped(m, call.get(0, "params", "model"), copy, call.node, is_state=False)
    return m.updated(copy, "apply_updates", call.node)


def average(m: Machine, call: Call) -> Value:
    """`optax.incremental_update`, which reads every leaf of both trees."""
    use_buffers(m, call.values, call.node)
    return _changed_copy(m, call)


def inference_mode(m: Machine, call: Call) -> Value:
    copy = _changed_copy(m, call)
    if type(copy) is Data and not is_const(call.get(1, "value"), False):
        copy.identity.step = DRAWS_NOTHING
    return copy


def _changed_copy(m: Machine, call: Call) -> Value:
    """A function whose twin in PyTorch works in place."""
    copy = opaque.call_unknown(m, call)
    return m.updated(copy, call.name, call.node) if arrays.is_left_unused(m, call) else copy


def _is_being_defined(m: Machine, cls: Class) -> bool:
    """An imported class is shared with other files' checks, so only its own module changes it."""
    return cls.source is m.frame.scope.source and m.frame.function is None


def register_dataclass(m: Machine, call: Call) -> Value:
    cls, static = call.get(0, "nodetype"), constants(call.get(2, "meta_fields"))
    register_static(m, call)
    if type(cls) is Class and _is_being_defined(m, cls):
        cls.family = "struct" if cls.family in ("plain", "dataclass") else cls.family
        dropped = constants(call.get(3, "drop_fields"))
        for name, field in cls.fields.items():
            is_no_leaf = static is None or dropped is None or name in (*static, *dropped)
            cls.fields[name] = field._replace(
                static=field.static or is_no_leaf,
                is_declared_static=field.is_declared_static or name in (static or ()),
            )
    return cls or Data()


def register_static(m: Machine, call: Call) -> Value:
    if type(cls := call.first) is Class:
        m.store.write(cls.state, REGISTERED, cls)
    return cls


def register_node(m: Machine, call: Call) -> Value:
    cls, flatten = call.get(0, "nodetype"), call.get(1, "flatten_func")
    register_static(m, call)
    if type(cls) is Class and flatten and _is_being_defined(m, cls):
        cls.members.setdefault("tree_flatten", flatten)
        if cls.family == "namedtuple":
            cls.family = "dataclass"  # JAX no longer takes it apart field by field.
    return NONE


def copy(m: Machine, call: Call) -> Value:
    """`copy.copy` and `copy.deepcopy`."""
    deep = call.name.endswith("deepcopy")

    def visit(value: Value, depth: int) -> Value:
        if type(value) is Data:
            return value.renamed(value.identity if value.kind == "key" else None)
        if deep and type(value) is Foreign:
            return Foreign(value.maker, value.options)
        if depth > 3:
            return Data() if children(value) or type(value) is Instance else value

        def child(item: Value) -> Value:
            return visit(item, depth + 1) if deep and isinstance(item, Value) else item

        if type(value) is Instance:
            return Instance(
                value.cls, {k: child(v) for k, v in value.slots.items()}, None, value.tracer
            )
        return map_children(value, child) or value

    return visit(present(call.get(0) or Data()), 0)
