"""Calls that cannot be followed: what they may do, and the little that they are presumed to do."""

import ast
import re
import string
from functools import partial

from jaxlint.domain.join import loosen, widen
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import (
    CONTENT,
    REGISTERED,
    Bound,
    Call,
    Class,
    DictValue,
    Function,
    Instance,
    ListValue,
    Transformed,
)
from jaxlint.domain.store import MISSING
from jaxlint.domain.trees import leaves
from jaxlint.domain.values import (
    DRAWS_NOTHING,
    Const,
    Data,
    Entries,
    Identity,
    Seq,
    Value,
    is_const,
    kind_of,
    present,
)
from jaxlint.models import (
    backends,
    effects,
    flow,
    optimizers,
    questions,
    replicas,
    spending,
    tables,
    timing,
    writes,
)
from jaxlint.models.tracers import concretise, strongest
from jaxlint.patterns import regex
from jaxlint.syntax.scopes import last_name

USUAL_STREAM = regex(r"drop|nois|sampl|mask|latent|default|params")
UNDOES = regex(r"_*(pop|clear|reset|restore)(_|$)")
LOGGER = regex(r"(^|[._])log(ger|ging)?$", re.IGNORECASE)
GENERATOR_METHODS = tables.names("standard_normal randn rand random_sample integers rvs")


def call_unknown(m: Machine, call: Call, name: str | None = None) -> Data:
    """With a `name`, the callee may be the user's own, and is presumed to spend a key."""
    values = call.values
    m.unfollowed += 1
    m.unseen_changes += type(m.frame.statement) is ast.Expr  # It is there for its effect.
    if m.stopwatch:
        timing.wait(m)
    if m.steps_taken:
        optimizers.stored(m, Seq(tuple(values)))
    if (
        m.traces
        and m.traces[-1].writes
        and UNDOES.match(last_name(getattr(call.node, "func", call.node)))
    ):
        writes.forget(m, call.first, leaks=True)
    if name is not None and name.startswith(("assertRaises", "raises")):
        _call_expecting_an_error(m, call)
    if name in ("init", "apply", "apply_fn") and "rngs" in call.kwargs:
        if not _may_evaluate(call):
            spending.spend_streams(m, call, drawn_from(call.kwargs["rngs"]), "presumed")
        call = call.with_args(call.args, {k: v for k, v in call.kwargs.items() if k != "rngs"})
    if name == "opt_update" and not m.run.is_test:
        optimizers.check_count(m, call)
    if name is not None:
        spending.presume_spent(m, name, call)
    flow.escape(m, [*values, call.rest] if call.rest else values)
    for value in values:
        if type(value) is not Data and type(value) is not Const:
            forget(m, present(value))
    # Whatever array comes back is traced if an argument is; but it may be no array.
    result = Data("unknown", strongest(leaves(values)) if m.traces else None)
    if call.kwargs and is_const(call.kwargs.get("deterministic"), True):
        result.identity.step = DRAWS_NOTHING
    if m.traces or m.formulas is not None:
        backends.describe(m, call, result)
    return result


def _may_evaluate(call: Call) -> bool:
    """A `False` with no keyword mostly switches training off."""
    return spending.is_switched_off(call) or any(is_const(flag, False) for flag in call.args)


def _call_expecting_an_error(m: Machine, call: Call) -> None:
    """`assertRaises(Error, function, *args)`."""
    for position, value in enumerate(call.args[:3]):
        if type(value) is Function or type(value) is Transformed:
            outer, m.expects_errors = m.expects_errors, True
            attempt = partial(m.call, value, call.with_args(call.args[position + 1 :]))
            m.either([attempt, Data], call.node)
            m.expects_errors = outer
            return


def call_method(m: Machine, receiver: Data, name: str, call: Call) -> Value:
    if m.traces and _is_output(m, name, call):
        return effects.output(m, call, is_log=True)
    if (
        m.traces
        and name in GENERATOR_METHODS
        and not receiver.tracer
        and "random_state" not in call.kwargs
        and not any(kind_of(v) == "key" for v in call.values)
    ):
        effects.host_randomness(m, call.node, receiver.identity.born)
    if step := optimizer_step(m, name, call):
        return step
    result = call_unknown(m, call, name)
    result.tracer = strongest([result, receiver])
    result.notes = effects.host_notes([receiver])
    if (question := questions.asked_by(name, call)) is not None:
        result.identity = questions.answer(m, receiver, question) or result.identity
    elif not receiver.tracer:
        forget_parts(m, receiver.identity)
    return result


def optimizer_step(m: Machine, callee: str, call: Call) -> Value | None:
    """`updates, state = tx.update(grads, opt_state)`. A caller's `tx` may well have a state."""
    if "update" not in callee or len(call.args) < 2 or not optimizers.is_a_step(m, callee, call):
        return None
    tracer = strongest(leaves(call.values))
    spending.presume_spent(m, callee, call)
    flow.escape(m, call.values)
    replicas.applied(m, call.first, call)
    state = Data("unknown", tracer)
    optimizers.stepped(m, call.args[1], state, call.node, is_state=True)
    return Seq((Data("unknown", tracer), state))


def drawn_from(streams: Value) -> Value:
    """Any other stream may be handed over only in case some layer wants it."""
    if type(streams) is not DictValue:
        return streams
    named = streams.content.known.items()
    return Seq(tuple(key for name, key in named if USUAL_STREAM.search(str(name))))


def _is_output(m: Machine, method: str, call: Call) -> bool:
    if method in tables.LOG_METHODS:
        is_logger = call.receiver_node and LOGGER.search(m.at(call.receiver_node).text)
        return bool(is_logger) and type(m.frame.statement) is not ast.Assign
    # `.write` is output if it is given text, and may be anything otherwise.
    is_output = method in tables.WRITE_METHODS and (
        method != "write" or (len(call.values) == 1 and kind_of(call.get(0)) == "text")
    )
    return is_output and spending.is_dropped(call.node, m.frame)


def current_identity(m: Machine, identity: Identity) -> Identity:
    """What an object's attributes and items hang from, since it last may have changed."""
    current: Identity = m.ledger.slots.get((identity, "changed"), identity)
    return current


def forget_parts(m: Machine, identity: Identity) -> None:
    """The object may have changed, so its attributes and items are no longer the same objects."""
    m.unseen_changes += 1
    if current_identity(m, identity).children:
        m.note((identity, "changed"), Identity(identity.born, identity, "<changed>"))


def forget(m: Machine, value: Value) -> None:
    """Something that cannot be followed has been given this, and may have changed it."""
    if type(value) is Bound and type(value.receiver) is Instance:
        forget(m, value.receiver)
    elif type(value) is Class:
        m.store.write(value.state, REGISTERED, value)
    elif type(value) is ListValue and (value.content.exact or value.content.known):
        m.store.write(value, CONTENT, loosen(value.content))
    elif type(value) is DictValue and value.content.rest is None:
        known = {key: widen(item) for key, item in value.content.known.items()}
        m.store.write(value, CONTENT, Entries(known, Data()))
    elif type(value) is Instance and value.cls.family in ("plain", "dataclass", "nnx"):
        for name, item in list(value.slots.items()):
            if type(item) is Data and (item.identity in m.ledger.slots or item in m.ledger.slots):
                m.store.write(value, name, item.renamed())


def forget_attributes(m: Machine, owner: Instance) -> None:
    writes.forget(m, owner)
    for name in [name for name in owner.slots if type(name) is str]:
        m.store.write(owner, name, MISSING)


def owner_of_namespace(m: Machine, table: ast.expr) -> Instance | None:
    """The `self` of `self.__dict__` or `vars(self)`."""
    match table:
        case ast.Attribute(ast.Name() as name, "__dict__") | ast.Call(
            ast.Name("vars"), [ast.Name() as name]
        ):
            return owner if type(owner := m.evaluate(name)) is Instance else None
    return None


def format_fields(m: Machine, template: str, call: Call) -> None:
    """`"{:.2f}".format(x)` needs the content of `x`; a bare `{}` prints a tracer."""
    try:
        fields = [
            (f, spec)
            for _, f, spec, how in string.Formatter().parse(template)
            if f is not None and not how
        ]
    except ValueError:
        return
    for position, (field, spec) in enumerate(fields):
        value = call.get(int(field) if field.isdecimal() else -1 if field else position, field)
        if spec and value:
            concretise(
                m, value, "python", "a format spec", call.node, call.node_of(value), gradients=True
            )
