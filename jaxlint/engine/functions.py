"""Defining and running the program's own functions."""

import ast
from collections.abc import Callable
from functools import partial

from jaxlint.domain.context import Frame
from jaxlint.domain.join import join_all, loosen
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import (
    Call,
    Class,
    DictValue,
    Function,
    FunctionNode,
    Instance,
    Scope,
)
from jaxlint.domain.trees import variant
from jaxlint.domain.values import (
    NONE,
    Const,
    Data,
    Entries,
    External,
    Identity,
    Maybe,
    Seq,
    Stream,
    Value,
    is_none,
    keyed,
    kind_of,
    many,
    now,
)
from jaxlint.engine import (
    annotations,
    budgets,
    names,
    paths,
    pauses,
    relevance,
    statistics,
    summaries,
)
from jaxlint.engine.traits import ARRAYS, Traits, traits_of
from jaxlint.models import (
    containers,
    kept_keys,
    opaque,
    optimizers,
    pytrees,
    spending,
    stored_keys,
    textbook,
)
from jaxlint.source import Node
from jaxlint.syntax import scopes


def make_function(m: Machine, node: FunctionNode) -> Function:
    scope, args = m.frame.scope, node.args
    defaults: dict[str, Value] = {}
    if args.defaults or args.kw_defaults:
        positional = [*args.posonlyargs, *args.args][-len(args.defaults) :] if args.defaults else []
        pairs = [
            *zip(positional, args.defaults, strict=True),
            *zip(args.kwonlyargs, args.kw_defaults, strict=True),
        ]
        defaults = {parameter.arg: m.evaluate(default) for parameter, default in pairs if default}
    class_scope = scope if scope.is_class else None
    closure = scope
    while (closure.is_class or closure.is_global) and closure.parent:
        closure = closure.parent
    closure.captured = True
    function = Function(node, closure, defaults, class_scope)
    if class_scope is None and scope.source is m.run.source:
        m.unentered.append(function)
    return function


def define(m: Machine, node: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
    function, scope = make_function(m, node), m.frame.scope
    owner = scope.slots.get("__class__") if scope.is_class else None
    if type(owner) is Class:
        owner.definitions.setdefault(node.name, []).append(function)
    if scope.source is m.run.source:
        statistics.check(m, function)
    value: Value = function
    if m.run.settings.traced_functions:
        qualified = f"{owner.name}.{node.name}" if type(owner) is Class else node.name
        if m.run.settings.names_traced_function(scope.source.path, qualified):
            options: dict[str, Value] = {"static_argnums": Const(0)} if owner else {}
            value = m.call(JIT, Call(node, [value], options))
    for decorator in reversed(node.decorator_list):
        value = _decorate(m, decorator, value)
    names.bind(m, node.name, value, node)


JIT = External("jax.jit")


def _decorate(m: Machine, decorator: ast.expr, value: Value) -> Value:
    if (
        m.run.settings.tracing_decorators
        and (options := _tracing_options(m, decorator)) is not None
    ):
        return m.call(JIT, Call(decorator, [value], options))
    result = m.call(m.evaluate(decorator), Call(decorator, [value]))
    if m.dead:
        m.dead = False
        return Data()
    return result


def _tracing_options(m: Machine, decorator: ast.expr) -> dict[str, Value] | None:
    """The keywords of a decorator that the settings say traces like `jax.jit`; else None."""
    head = decorator.func if isinstance(decorator, ast.Call) else decorator
    resolved = m.evaluate(head) if scopes.dotted_name(head) else None
    spellings = [scopes.dotted_name(head), resolved.name if type(resolved) is External else ""]
    if type(resolved) is Function:
        spellings.append(m.run.settings.qualify(resolved.closure.source.path, resolved.name))
    if not any(map(m.run.settings.names_tracing_decorator, filter(None, spellings))):
        return None
    keywords = decorator.keywords if isinstance(decorator, ast.Call) else []
    return {keyword.arg: m.evaluate(keyword.value) for keyword in keywords if keyword.arg}


def invoke(m: Machine, function: Function, call: Call) -> Value:
    return annotations.refine_result(m, _invoke(m, function, call), function)


def invoke_placeholder(m: Machine, method: Function, receiver: Value, call: Call) -> Value:
    if method.name == "replace" and method.node.args.kwarg and call.kwargs and not call.args:
        # A library of records puts `dataclasses.replace` in the stub's place.
        return pytrees.replace_fields(m, receiver, call, ".replace()")
    # With the receiver last, each argument still has the name that it was written with.
    written = call.with_args([*call.args, receiver])
    written.written = call.written
    return annotations.refine_result(m, opaque.call_unknown(m, written, method.name), method)


def _invoke(m: Machine, function: Function, call: Call) -> Value:
    node = function.node
    traits = traits_of(function)
    if m.staging and m.traces[0].kind != "assumed":
        m.run.staged.add(node)
    if traits.is_placeholder:
        return opaque.call_unknown(m, call, function.name)
    if not relevance.is_thorough(m, function) and not relevance.is_worth_following(
        m, function, traits, call
    ):
        return relevance.pass_over(m, function, traits, call)
    is_over_budget = _is_over_budget(m, function, call)
    if is_over_budget or len(m.running.get(node, ())) >= budgets.RECURSION:
        m.cut_calls += 1
        m.truncated |= is_over_budget
        # Where a condition guards the recursion, its base case supplies the result.
        m.dead = not is_over_budget and any(guard.born > m.running[node][0] for guard in m.guards)
        if is_over_budget and traits.spends_an_argument:
            spending.presume_spent(m, function.name, call, draws=True)
        return opaque.call_unknown(m, call)
    if summaries.is_barren(m, function, call) or (call.is_complete and not _fits(function, call)):
        return opaque.call_unknown(m, call)
    m.run.called.add(node)
    if m.closed:
        m.run.called_by_script.add(node)
    run = partial(_run, m, function, call, traits.is_generator)
    if traits.is_generator:
        with m.running_early():
            if pauses.is_a_manager(node):
                return pauses.run(m, run)
            return run()
    if m.running.get(node) and traits.spends_an_argument:
        return _recurse(m, function, call, run)
    return summaries.through_memo(m, function, call, run)


def _recurse(m: Machine, function: Function, call: Call, run: Callable[[], Value]) -> Value:
    """Only the base case of a recursion is followed, and the other cases spend their key."""
    start = now()
    result = summaries.through_memo(m, function, call, run)
    uses = (m.ledger.slots.get(value.identity) for value in call.values if type(value) is Data)
    if not any(use and use.born > start for use in uses):
        spending.presume_spent(m, function.name, call, draws=True)
    return result


def _fits(function: Function, call: Call) -> bool:
    """A call that is out of date raises, and would give its parameters the wrong values."""
    args, given = function.node.args, len(call.args)
    positional = [*args.posonlyargs, *args.args] if args.posonlyargs else args.args
    if given == len(positional) and not call.kwargs and not args.kwonlyargs:
        return True  # The usual case.
    if given > len(positional) and not args.vararg:
        return False
    unbound = {parameter.arg for parameter in (*positional[given:], *args.kwonlyargs)}
    is_accepted = bool(args.kwarg) or unbound.issuperset(call.kwargs)
    if not is_accepted or not unbound.difference(call.kwargs, function.defaults):
        return is_accepted
    # A class's decorator, such as Gin's, may supply what its constructor lacks.
    owner = function.class_scope and function.class_scope.slots.get("__class__")
    is_decorated = type(owner) is Class and owner.node and owner.node.decorator_list
    return bool(is_decorated) and function.name == "__init__"


def _is_over_budget(m: Machine, function: Function, call: Call) -> bool:
    """The checked file's own functions are always followed once under a trace."""
    run = m.run
    if m.frame.depth > budgets.CALL_DEPTH:
        return True
    if m.traces and function.closure.source is run.source and function.node not in run.traced:
        run.traced.add(function.node)
        return False
    if run.steps > m.step_limit and m.frame.depth <= m.entry_depth + 1:
        is_entry = m.frame.depth == m.entry_depth
        if m.closed and not (run.is_program or run.is_test) and function.node in run.called:
            return True
        if not is_entry and run.is_test:
            return function.closure.source is not run.source or function.node in run.called
        m.step_limit = run.steps + budgets.GRACE_STEPS
    left = m.step_limit - run.steps
    if m.frame.depth != m.entry_depth and not (m.closed and function.closure.source is run.source):
        # Once begun, a call runs to its end, so a long one is not begun on the last of the budget.
        left -= budgets.CALL_STEPS_PER_STATEMENT * len(scopes.all_statements(function.node))
    if -budgets.KEY_STEPS <= left < 0 and run.checks_keys:
        return not _may_spend_a_key(m, traits_of(function), call)
    return left < 0


def _may_spend_a_key(m: Machine, callee: Traits, call: Call) -> bool:
    is_given = any(spending.may_be_key(m, call, value) for value in call.values)
    return callee.holds_a_key or (is_given and callee.may_spend)


def _run(m: Machine, function: Function, call: Call, is_generator: bool) -> Value:
    node, caller, guards = function.node, m.frame, m.guards
    scope = Scope(function.closure.source, function.closure)
    _bind_parameters(m, function, call, scope)
    frame = Frame(scope, function, m.at(call.node), tuple(scope.slots.values()), caller.depth + 1)
    frame.yields = [] if is_generator else None
    m.frame = frame
    m.running.setdefault(node, []).append(frame.born)
    if isinstance(node, ast.Lambda):
        give_back(m, m.evaluate(node.body), node.body)
    else:
        m.execute(node.body)
        if not m.dead:
            give_back(m, NONE, node)
    if frame.returns.paths:
        if len(frame.returns.paths[0].guards) > len(guards):
            paths.assure(m, frame.returns, guards)
        result = paths.gather(m, frame.returns)
    else:
        result = Data()
        if frame.returns.mark:
            m.store.release(frame.returns.mark)
    m.running[node].pop()
    m.frame, m.guards = caller, guards
    if frame.yields is not None:
        m.dead = False  # A generator that never ends is still a generator.
        return Stream(loosen(Seq(tuple(frame.yields))))
    return Data() if isinstance(node, ast.AsyncFunctionDef) else result


def give_back(m: Machine, value: Value, node: Node) -> None:
    if m.spends and not m.dead:
        kept_keys.returned(m, value, node)
        stored_keys.left_method(m)
        stored_keys.check_passed_over(m)
    if m.formulas and not m.dead and m.frame.depth == m.entry_depth + 1 and not m.closed:
        textbook.check_result(m, m.formulas, value)
    if m.steps_taken and not m.dead:
        optimizers.returned(m, value)
    scope = m.frame.scope
    paths.leave(m, m.frame.returns, value, None if scope.captured else scope)


def _bind_parameters(m: Machine, function: Function, call: Call, scope: Scope) -> None:
    args, slots, keywords = function.node.args, scope.slots, dict(call.kwargs)
    positional = [*args.posonlyargs, *args.args] if args.posonlyargs else args.args
    places, given = len(positional), len(call.args)
    for position, parameter in enumerate(positional + args.kwonlyargs):
        name, is_positional = parameter.arg, position < places
        value: Value
        if is_positional and position < given:
            value = call.args[position]
        elif name in keywords:
            value = keywords.pop(name)
        elif name not in function.defaults:
            value = variant(call.rest, Identity()) if call.rest and is_positional else Data()
        elif call.is_open and _is_likely_kept(m, function.defaults[name]):
            value = function.defaults[name]
        elif call.more_keywords or (call.rest and is_positional):
            value = _in_place_of(function.defaults[name], parameter)
        else:
            value = function.defaults[name]
        # A shape is often annotated as an array, and is a tuple all the same.
        if parameter.annotation is not None and not name.endswith("shape"):
            value = _as_annotated(m, function, parameter.annotation, name, value)
        slots[name] = value
    if args.vararg:
        extra = tuple(call.args[places:])
        slots[args.vararg.arg] = _open_tuple(extra, call, call.rest) if call.rest else Seq(extra)
    if args.kwarg:
        slots[args.kwarg.arg] = DictValue(
            Entries(keyed(keywords), Data() if call.more_keywords else None)
        )


def _open_tuple(extra: tuple[Value, ...], call: Call, rest: Value) -> Seq:
    """What follows the `*` may go to a named parameter, unless those are all filled."""
    last = call.trailing if extra else ()
    return containers.partly_known(many(join_all([*extra, rest])), extra, last, extra + last)


def _in_place_of(default: Value, parameter: ast.arg) -> Value:
    """What an unknown caller passes, or leaves as it is."""
    if type(default) is Instance and default.cls.family != "plain" and not parameter.annotation:
        return annotations.as_shown_by(Data(), default.cls)
    return Maybe(Data()) if is_none(default) else Data()


def _is_likely_kept(m: Machine, default: Value) -> bool:
    """An unknown caller may well keep a function that computes something, and is no stand-in."""
    is_entry = m.frame.depth == m.entry_depth and not m.closed
    return is_entry and type(default) is Function and traits_of(default).has((*ARRAYS, "np."))


def _as_annotated(
    m: Machine, function: Function, annotation: ast.expr, name: str, value: Value
) -> Value:
    if type(value) is DictValue or kind_of(value) == "numpy":
        m.run.given_no_array.add(annotation)
    if type(value) is not Data and type(value) is not Maybe:
        return value
    # A constant of a trace, or a static argument, is often a number or of NumPy.
    is_constant = bool(m.staging) or name in m.run.statics.get(function.node, ())
    is_constant |= annotation in m.run.given_no_array
    return annotations.refine(m, value, annotation, function.closure, is_constant=is_constant)
