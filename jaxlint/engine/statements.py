"""Executing statements."""

import ast
from collections.abc import Callable
from functools import partial
from typing import Any

from jaxlint.domain.context import Guard
from jaxlint.domain.events import Discarded
from jaxlint.domain.hazards import StaleOptimizer
from jaxlint.domain.machine import Arm, Machine
from jaxlint.domain.objects import Class, Instance
from jaxlint.domain.store import MISSING
from jaxlint.domain.values import (
    NONE,
    Data,
    External,
    Identity,
    Value,
    many,
    now,
)
from jaxlint.engine import (
    annotations,
    assignments,
    classes,
    conditions,
    functions,
    item_stores,
    loops,
    managers,
    matching,
    names,
    paths,
)
from jaxlint.models import flow, timing, typetests
from jaxlint.patterns import regex
from jaxlint.syntax.optional import asks_for_a_type_checker, binds_only_functions, only_tries_jax
from jaxlint.syntax.scopes import arguments, dotted_name, walk

OPTIMIZER_STEPS = ("apply_updates", ".apply_gradients()")
ALWAYS_MEANT = ("Tracer", "Concretization", "NonConcrete", "JAXTypeError", "JAXIndexError")
CATCH_ALL = ("Exception", "BaseException", "TypeError", "IndexError", "ValueError")
CLASS_NAME = regex(r"_*[A-Z]\w*[a-z]")


def _expression(m: Machine, node: ast.Expr) -> None:
    if type(node.value) is ast.Constant:
        return  # A docstring.
    start, oldest, unfollowed = now(), m.store.oldest_written, m.unfollowed
    m.store.oldest_written, m.last_update = start, None
    value = m.evaluate(node.value)
    had_effect = m.store.oldest_written < start
    m.store.oldest_written = min(oldest, m.store.oldest_written)
    update = m.last_update
    # `env.reset()` has no argument to update, and is there for what its unseen calls do.
    if update and m.unfollowed > unfollowed and type(node.value) is ast.Call:
        had_effect |= not arguments(node.value)
    # A helper that also stores the copy somewhere has done its job.
    if update and update.copy is value and (update.node is node.value or not had_effect):
        flow.settle([value])
        place = m.at(node.value)
        if update.operation in OPTIMIZER_STEPS:
            m.emit(StaleOptimizer(place, "parameters", place))
        else:
            m.emit(Discarded(place, update.operation, update.product))


def _assign(m: Machine, node: ast.Assign) -> None:
    value = m.evaluate(node.value)
    if type(value) is Data and (annotation := getattr(node, "annotation", None)):
        value = annotations.refine_variable(m, value, annotation)
    for target in node.targets:
        assignments.assign(m, target, value)


def _annotated(m: Machine, node: ast.AnnAssign) -> None:
    if node.value is not None:
        assignments.assign(m, node.target, m.evaluate(node.value))


def _return(m: Machine, node: ast.Return) -> None:
    value = m.evaluate(node.value) if node.value else NONE
    if m.frame.cleanups:
        paths.clean_up(m, in_loop_only=False)
    functions.give_back(m, value, node.value or node)


def _block(m: Machine, block: list[ast.stmt]) -> Value:
    m.execute(block)
    return NONE


def _nothing() -> Value:
    return NONE


def _if(m: Machine, node: ast.If) -> None:
    outcome = conditions.test(m, node.test, "branch", "`if`")
    if type(node.body[0]) is ast.Raise:
        conditions.require(m, node.test, outcome, False)
        m.execute(node.orelse)
        return
    if outcome.known is not None:
        m.execute(node.body if outcome.known else node.orelse)
        if outcome.known and asks_for_a_type_checker(node.test):
            # What takes its place at run time may behave otherwise.
            m.execute([s for s in node.orelse if binds_only_functions(s)])
        return
    otherwise = partial(_block, m, node.orelse) if node.orelse else _nothing
    conditions.branch(m, node.test, outcome, partial(_block, m, node.body), otherwise)


def _assert(m: Machine, node: ast.Assert) -> None:
    outcome = conditions.test(m, node.test, "branch", "`assert`")
    if outcome.known is None:
        conditions.require(m, node.test, outcome, True)
    elif not outcome.known and m.frame.function:
        # What follows never gets a local `None` or `False`. A global may have been set unseen.
        m.dead |= ast.unparse(node.test).removesuffix(" is not None") in m.frame.scope.slots


def _for(m: Machine, node: ast.For | ast.AsyncFor) -> None:
    def one_pass(item: Value) -> None:
        m.frame.statement = node
        assignments.assign(m, node.target, item)
        m.execute(node.body)

    loops.run_loop(m, m.elements(m.evaluate(node.iter), node.iter), one_pass, node)
    _loop_else(m, node)


def _while(m: Machine, node: ast.While) -> None:
    waits = False

    def one_pass(_: Value) -> None:
        nonlocal waits
        m.frame.statement, start = node, now()
        outcome = conditions.test(m, node.test, "branch", "`while`")
        waits |= m.stopwatch is not None and m.stopwatch.waited > start
        if outcome.known is False and m.frame.loop:
            paths.leave(m, m.frame.loop[0])
        m.execute(node.body)

    endless = isinstance(node.test, ast.Constant) and bool(node.test.value)
    loops.run_loop(m, many(), one_pass, node, endless=endless)
    if waits:
        timing.wait(m)  # The test comes once more after the last pass.
    _loop_else(m, node)


def _loop_else(m: Machine, node: ast.For | ast.AsyncFor | ast.While) -> None:
    if node.orelse and not m.dead:
        paths.either(m, [lambda: _block(m, node.orelse), lambda: NONE], node)


def _jump(m: Machine, node: ast.Break | ast.Continue) -> None:
    if m.frame.loop:
        paths.clean_up(m, in_loop_only=True)
        paths.leave(m, m.frame.loop[isinstance(node, ast.Continue)])


def _raise(m: Machine, node: ast.Raise) -> None:
    m.dead = True


def _caught(m: Machine, handler: ast.ExceptHandler) -> list[str]:
    if handler.type is None:
        return ["BaseException"]
    types = handler.type.elts if isinstance(handler.type, ast.Tuple) else [handler.type]
    return [name for node in types for name in _error_names(m, node)]


def _error_names(m: Machine, node: ast.expr) -> list[str]:
    """A variable may stand for a class or a tuple of them, and an unknown one for any."""
    written = dotted_name(node).rpartition(".")[2]
    if CLASS_NAME.match(written):
        return [written]
    return [
        option.name.rpartition(".")[2] if isinstance(option, (External, Class)) else "Exception"
        for option in typetests.options(m.evaluate(node))
    ]


def _shows_its_error(m: Machine, node: ast.Try) -> bool:
    """As a tutorial does, at the top level: the handler prints the error, and no more."""
    match node.handlers:
        case [ast.ExceptHandler(name=str(name), body=[ast.Expr(ast.Call(ast.Name("print")) as c)])]:
            return m.frame.function is None and name in map(dotted_name, walk(c))
    return False


def _try(m: Machine, node: ast.Try) -> None:
    paths.with_cleanup(m, partial(_attempt, m, node), partial(m.execute, node.finalbody))


def _attempt(m: Machine, node: ast.Try) -> None:
    caught = {handler: _caught(m, handler) for handler in node.handlers}
    swallowed = [name for h in caught if type(h.body[-1]) is not ast.Raise for name in caught[h]]
    named = [name for group in caught.values() for name in group]

    def attempt() -> Value:
        expects, since = m.expects_errors, m.catches_since
        # A narrow `try` around one statement is there to show that statement's error.
        is_narrow = len(node.body) <= 2 and not any(
            isinstance(s, (ast.For, ast.While)) for s in node.body
        )
        is_demonstration = is_narrow and (
            "TypeError" in swallowed or ("Exception" in swallowed and _shows_its_error(m, node))
        )
        m.expects_errors |= is_demonstration or any(name.startswith(ALWAYS_MEANT) for name in named)
        m.catches_since = now() if any(name in CATCH_ALL for name in swallowed) else since
        m.execute(node.body)
        m.expects_errors, m.catches_since = expects, since
        return _block(m, node.orelse)

    def handle(handler: ast.ExceptHandler) -> Value:
        if handler.name:
            names.bind(m, handler.name, Data(), node)
        return _block(m, handler.body)

    # An optional import is taken to succeed.
    handlers = [h for h in caught if not set(caught[h]) & {"ImportError", "ModuleNotFoundError"}]
    if handlers and all(_ends_the_run(node, handler, caught[handler]) for handler in handlers):
        # Nothing goes on from them, so the body is as certain as one with no `try`.
        guards = m.guards
        arms = [partial(_then_stop, m, partial(handle, handler)) for handler in handlers]
        paths.fork(m, [(Guard(Identity(), False, m.at(node), now()), arm) for arm in arms])
        m.dead, m.guards = False, guards
        attempt()
    elif handlers and not only_tries_jax(node):
        attempts: list[Arm] = [attempt, *(partial(handle, handler) for handler in handlers)]
        # The guard of the body holds, and that of each handler fails.
        paths.fork(m, [(Guard(Identity(), a is attempt, m.at(node), now()), a) for a in attempts])
    else:
        attempt()


def _ends_the_run(node: ast.Try, handler: ast.ExceptHandler, caught: list[str]) -> bool:
    """Whether it passes the error on, or is for an interrupt that is not the only way out."""
    last = handler.body[-1]
    if caught == ["KeyboardInterrupt"]:
        return not any(type(s) is ast.While and type(s.test) is ast.Constant for s in node.body)
    return type(last) is ast.Raise and last.exc is None


def _then_stop(m: Machine, arm: Arm) -> Value:
    arm()
    m.dead = True
    return NONE


def _delete(m: Machine, node: ast.Delete) -> None:
    for target in node.targets:
        if isinstance(target, ast.Subscript):
            item_stores.delete(m, m.evaluate(target.value), m.evaluate(target.slice), target)
        elif (
            isinstance(target, ast.Attribute)
            and type(owner := m.evaluate(target.value)) is Instance
        ):
            m.store.write(owner, target.attr, MISSING)


def _import(m: Machine, node: ast.Import | ast.ImportFrom) -> None:
    for name, value in m.imported(node):
        names.bind(m, name, value, node)


STATEMENTS: dict[type, Callable[[Machine, Any], object]] = {
    **dict.fromkeys(ast.stmt.__subclasses__(), lambda m, node: None),  # Unless listed below.
    ast.AnnAssign: _annotated,
    ast.Assert: _assert,
    ast.Assign: _assign,
    ast.AsyncFor: _for,
    ast.AsyncFunctionDef: functions.define,
    ast.AsyncWith: managers.run_with,
    ast.AugAssign: assignments.augmented,
    ast.Break: _jump,
    ast.ClassDef: classes.define,
    ast.Continue: _jump,
    ast.Delete: _delete,
    ast.Expr: _expression,
    ast.For: _for,
    ast.FunctionDef: functions.define,
    ast.Global: names.declare,
    ast.If: _if,
    ast.Import: _import,
    ast.ImportFrom: _import,
    ast.Match: matching.run_match,
    ast.Nonlocal: names.declare,
    ast.Raise: _raise,
    ast.Return: _return,
    ast.Try: _try,
    ast.TryStar: _try,
    ast.While: _while,
    ast.With: managers.run_with,
}
