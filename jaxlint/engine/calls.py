"""Call expressions: gathering the arguments, and sending the call where it belongs."""

import ast
from functools import partial

from jaxlint.domain.events import Event, StructureMismatch, WrongForm
from jaxlint.domain.hazards import InvalidGradient
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import (
    Bound,
    Call,
    Class,
    Descriptor,
    DictValue,
    Function,
    Instance,
    ListValue,
    Partial,
    Transformed,
)
from jaxlint.domain.trees import item_at
from jaxlint.domain.values import (
    DRAWS_NOTHING,
    Data,
    External,
    Foreign,
    Identity,
    Maybe,
    Method,
    OneOf,
    Value,
    now,
    present,
)
from jaxlint.engine import (
    annotations,
    attributes,
    classes,
    functions,
    names,
    operators,
    type_reading,
)
from jaxlint.engine.traits import OTHER_ARRAYS, traits_of
from jaxlint.models import (
    bags,
    captures,
    library,
    linen,
    linen_scopes,
    methods,
    opaque,
    random,
    tables,
    transforms,
)
from jaxlint.models.tracers import slope_of, strongest
from jaxlint.syntax.scopes import dotted_name


def evaluate_call(m: Machine, node: ast.Call) -> Value:
    function = node.func
    if type(function) is not ast.Attribute:
        callee = m.evaluate(function)
        return call(m, callee, _arguments(m, node))
    owner = m.evaluate(function.value)
    if type(owner) is External:
        return call(m, attributes.external_attribute(owner, function.attr), _arguments(m, node))
    receiver = present(owner)
    if m.captures:
        captures.keep_to_field(m, owner, function.attr)
    if type(receiver) is Data:
        may_be_array = receiver.tracer and receiver.kind in ("tree", "unknown")
        if may_be_array and function.attr in tables.ARRAY_METHODS:
            names.refine(m, function.value, owner, receiver.as_kind("array"))
        arguments = _arguments(m, node)
        if function.attr == "update":
            bags.update_namespace(m, function.value, arguments)
        result = methods.call_method(m, receiver, function.attr, arguments)
        is_view = function.attr in ("values", "items")
        return annotations.view_of(m, receiver, function.attr, result) if is_view else result
    if type(receiver) is ListValue or type(receiver) is DictValue:
        return methods.call_method(m, receiver, function.attr, _arguments(m, node))
    callee = attributes.load(m, receiver, function.attr, function)
    if type(callee) is Data and type(receiver) is Instance and not _holds(receiver, function.attr):
        if function.attr in ("replace", "_replace") and node.keywords and not node.args:
            # A decorator or base that is not seen has made the class a record.
            record = Data("unknown", receiver.tracer, identity=receiver.identity)
            return methods.call_method(m, record, function.attr, _arguments(m, node))
        opaque.forget(m, receiver)  # A method that is not seen may change its object.
        bags.call_unseen_method(m, receiver, function.attr)
    return call(m, callee, _arguments(m, node))


def _holds(instance: Instance, name: str) -> bool:
    return name in instance.slots or name in instance.cls.fields


def _arguments(m: Machine, node: ast.Call) -> Call:
    result = Call(node, [], {})
    result.written = result.is_complete = True  # As keywords they would double its cost.
    for argument in node.args:
        if type(argument) is ast.Starred:
            result.is_complete = False
            value = present(m.evaluate(argument.value))
            content = m.elements(value, argument)
            if content.exact and result.rest is None:
                result.args += content.items
                continue
            result.trailing = ()
            if type(value) is Data and value.kind == "tree":
                result.rest = Data("tree", value.tracer)
            else:
                result.rest = Data() if result.rest else item_at(content, Identity())
        elif result.rest is None:
            result.args.append(m.evaluate(argument))
        else:
            result.trailing += (m.evaluate(argument),)  # Its position is not known.
            result.rest = Data()
    for keyword in node.keywords:
        value = m.evaluate(keyword.value)
        if keyword.arg is not None:
            result.kwargs[keyword.arg] = value
            continue
        result.is_complete = False
        if type(table := present(value)) is DictValue:
            result.kwargs |= {str(key): item for key, item in table.content.known.items()}
            result.more_keywords |= table.content.rest is not None
        else:
            result.more_keywords = True
    return result


def call(m: Machine, callee: Value, arguments: Call) -> Value:
    if type(callee) is Maybe:
        callee = callee.value
    if m.dead:
        return Data()
    if type(callee) is External:
        if callee.name in operators.FUNCTIONS and len(arguments.args) == 2:
            return operators.call_operator(m, callee.name, arguments)
        if callee.name == "typing.TypeVar":
            return type_reading.type_variable(m, arguments)
        return library.call_external(m, callee.name, arguments)
    if type(callee) is Function:
        return functions.invoke(m, callee, arguments)
    if type(callee) is Bound:
        if type(callee.function) is Function and traits_of(callee.function).is_placeholder:
            return functions.invoke_placeholder(m, callee.function, callee.receiver, arguments)
        with_receiver = arguments.with_args([callee.receiver, *arguments.args])
        with_receiver.is_complete = arguments.is_complete
        return call(m, callee.function, with_receiver)
    if type(callee) is Class:
        return classes.construct(m, callee, arguments)
    if type(callee) is Transformed:
        return transforms.call_transformed(m, callee, arguments)
    if type(callee) is Method:
        return methods.call_method(m, callee.receiver, callee.name, arguments)
    if type(callee) is Partial:
        merged = arguments.with_args(
            [*callee.args, *arguments.args], callee.kwargs | arguments.kwargs
        )
        merged.more_keywords |= callee.is_open
        return call(m, callee.function, merged)
    if type(callee) is Foreign:
        return methods.call_foreign(m, callee, arguments)
    if type(callee) is Descriptor:
        return call(m, callee.function, arguments)
    if type(callee) is OneOf:
        return _call_one_of(m, callee, arguments)
    if type(callee) is Instance and callee.cls.find("__call__"):
        if callee.cls.family == "linen" and not linen_scopes.is_unbound(m, callee, arguments.node):
            linen.set_up(m, callee, arguments.node)
        return call(m, attributes.load(m, callee, "__call__", arguments.node), arguments)
    name = None if _is_a_constant_by_default(m, arguments) else _name(callee, arguments)
    if name and (step := opaque.optimizer_step(m, name, arguments)):
        return step
    result = opaque.call_unknown(m, arguments, name)
    if m.differentiating and slope_of(callee):  # A model that is differentiated as a whole.
        result.tracer = strongest([result, callee])
    return result


def _call_one_of(m: Machine, callee: OneOf, arguments: Call) -> Value:
    libraries = {
        option.name.partition(".")[0] for option in callee.options if type(option) is External
    }
    if len(libraries) > 1 or (libraries & {"numpy", "math", "builtins"}):
        return opaque.call_unknown(m, arguments)  # The choice was made to suit the arguments.
    if chosen := _written_for_jax(m, callee):
        return call(m, chosen, arguments)
    # Only a script shows that each of them meets these arguments, and a test here may choose too.
    is_tested = any(guard.place.frame is m.frame for guard in m.guards)
    trace = m.traces[-1] if m.traces else None
    is_body = trace and trace.kind in ("loop", "branch") and trace.call.node is arguments.node
    is_local = all(type(option) is Function for option in callee.options)
    is_certain = (m.closed and not is_tested) or (is_body and is_local and not m.guards)
    since = m.catches_since
    m.catches_since = since if is_certain or len(_wrapped(callee)) == 1 else now()
    events, start = m.run.events, len(m.run.events)
    misfits: list[bool] = []  # For each option.

    def is_a_misfit(event: Event) -> bool:
        if type(event) is WrongForm:
            return event.place.node is arguments.node or not m.closed
        return (type(event) is InvalidGradient and not is_certain) or (
            type(event) is StructureMismatch and is_tested
        )

    def attempt(option: Value) -> Value:
        before = len(events)
        result = call(m, option, arguments)
        misfits.append(any(map(is_a_misfit, events[before:])))
        return result

    result = m.either([partial(attempt, option) for option in callee.options], arguments.node)
    m.catches_since = since
    # The condition that chose the callee may have chosen the arguments to suit it.
    if any(misfits) and not all(misfits):
        events[start:] = [event for event in events[start:] if not is_a_misfit(event)]
    return result


def _wrapped(callee: Value) -> set[Value]:
    """What runs in the end. `checkpoint(f) if remat else f` is `f` either way."""
    if type(callee) is OneOf:
        return {inner for option in callee.options for inner in _wrapped(option)}
    if type(callee) is Bound:
        return _wrapped(callee.function)
    return _wrapped(callee.function) if type(callee) is Transformed else {callee}


def _written_for_jax(m: Machine, callee: OneOf) -> Function | None:
    """A module may define a function once for each backend, and then JAX's is the one in use."""
    twins = [option for option in callee.options if type(option) is Function]
    if len(twins) < len(callee.options) or len({(f.name, f.closure.source) for f in twins}) > 1:
        return None
    is_local = any(f.closure.parent and not f.closure.is_global for f in twins)
    if is_local and not (m.traces and any(OTHER_ARRAYS.search(traits_of(f).code) for f in twins)):
        return None
    for_jax = [f for f in twins if traits_of(f).has(("jnp.", "jax.", "lax.", ".at["))]
    return for_jax[0] if len(for_jax) == 1 else None


def _is_a_constant_by_default(m: Machine, call: Call) -> bool:
    """The callee is a parameter such as `bias_init=zeros`, which draws nothing."""
    name = getattr(getattr(call.node, "func", None), "id", "")
    default = m.frame.function.defaults.get(name) if m.frame.function else None
    return default is not None and random.is_constant_initializer(default)


def _name(callee: Value, arguments: Call) -> str | None:
    """What the program calls a callee that is not known, if that may spend a key."""
    step = callee.identity.step if type(callee) is Data else None
    if step is DRAWS_NOTHING:  # Such as `make_policy(params, deterministic=True)`.
        return None
    if arguments.written and isinstance(arguments.node, ast.Call):
        is_made_here = type(arguments.node.func) is ast.Call  # As in `normal(mean, scale)(key)`.
        written = dotted_name(arguments.node.func).rpartition(".")[2]
        return "callable" if is_made_here else written or None
    return step if type(step) is str else "callable" if type(callee) is Data else None
