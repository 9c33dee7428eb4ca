"""Optax's transformations, and Flax's `TrainState`, which holds one."""

from jaxlint.domain.layouts import Creation
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Class, DictValue, Field, Instance
from jaxlint.domain.trees import exact_items, leaves, nodes
from jaxlint.domain.values import (
    NONE,
    TRUE,
    Data,
    External,
    Foreign,
    Notes,
    Seq,
    Tracer,
    Value,
    is_number,
    keyed,
    term,
)
from jaxlint.models import (
    arrays,
    boundary,
    flow,
    opaque,
    optimizers,
    pytrees,
    replicas,
    requirements,
    tables,
    validity,
)
from jaxlint.models.linen import as_written
from jaxlint.models.tracers import holds_tracer, result_tracer

SCHEDULE = "schedule"
# Their state is not simply a few arrays like each parameter.
ALSO_STATEFUL = tables.names(
    "MultiSteps adafactor adamaxw adan add_noise apply_every contrib.muon contrib.prodigy "
    "contrib.schedule_free_adamw ema lars lbfgs nadamw noisy_sgd novograd rprop scale_by_rms sm3",
    "optax.",
)
TRANSFORMATION = Class(
    "GradientTransformation", fields=dict.fromkeys(("init", "update"), Field()), family="namedtuple"
)
TRAIN_STATE = Class(
    "TrainState",
    fields={
        "step": Field(),
        "apply_fn": Field(static=True),
        "params": Field(),
        "tx": Field(static=True),
        "opt_state": Field(),
    },
    family="struct",
    has_unknown_base=True,
    is_frozen=True,
)


def create_train_state(m: Machine, cls: Class, call: Call) -> Value:
    tx, params = call.kwargs.get("tx", Data()), call.kwargs.get("params", Data())
    state = m.call_method(tx, "init", call.node, params) if type(tx) is not Data else Data()
    return Instance(cls, keyed({"step": Data("scalar"), "opt_state": state, **call.kwargs}))


def apply_gradients(m: Machine, state: Instance, call: Call) -> Value:
    tracer = result_tracer(m, leaves([state, *call.values]))
    flow.settle([state, *call.values])
    replicas.applied(m, call.get(0, "grads"), call)
    if type(tx := state.slots.get("tx")) is Foreign:
        given_grads = Call(call.node, [call.kwargs.get("grads", Data())])
        _optimizer_update(m, tx, given_grads, result_tracer(m, leaves(given_grads.args)))
    step = Data("array", tracer, ()) if tracer else Data()
    fields = {"step": step, "params": Data("unknown", tracer), "opt_state": Data("unknown", tracer)}
    given = {name: value for name, value in call.kwargs.items() if name != "grads"}
    copy = pytrees.replace_fields(
        m, state, call.with_args([], fields | given), ".apply_gradients()"
    )
    optimizers.stepped(m, state.slots.get("params"), fields["params"], call.node, is_state=False)
    return copy


def make_transformation(m: Machine, call: Call) -> Value:
    return m.call(TRANSFORMATION, call)


def make_schedule(m: Machine, call: Call) -> Value:
    arrays.needs_static_parameters(m, call)
    return Foreign(SCHEDULE)


def join_schedules(m: Machine, call: Call) -> Value:
    parts = exact_items(call.get(0, "schedules")) or ()
    own = tuple(part for part in parts if boundary.signature(part))
    return Foreign(SCHEDULE, {"own parts": Seq(own)} if own else {})


def call_schedule(m: Machine, schedule: Foreign, call: Call) -> Value:
    """On a Python number, some give a Python number."""
    for part in exact_items(schedule.options.get("own parts")) or ():
        m.call(part, call.with_args(call.args))
        m.dead = False
    tracer = holds_tracer(call.values)
    return Data("array", tracer) if tracer else Data()


def inject_hyperparameters(m: Machine, call: Call) -> Value:
    """The result makes the same optimizer, with its settings in the state."""
    maker = call.get(0, "inner_factory")
    return maker if type(maker) is External else opaque.call_unknown(m, call)


def make_optimizer(m: Machine, call: Call) -> Value:
    """An Optax transformation, with the user's own functions that it will call."""
    parts = [value for value in call.args if type(value) is Foreign]
    makers = [call.name, *(part.maker for part in parts)]
    callbacks = {name: value for part in parts for name, value in part.options.items()}
    own = [v for v in call.args if type(v) is Instance and v.cls is TRANSFORMATION]
    schedule = call.get(0, "learning_rate", "step_size_fn")
    if own:
        callbacks |= {name: own[0].slots.get(name, Data()) for name in ("init", "update")}
    elif schedule and (boundary.signature(schedule) or _has_own_parts(schedule)):
        callbacks["schedule"] = schedule
    momentum = call.get(1, "momentum") if call.name == "optax.sgd" else None
    is_scheduled = type(schedule) is Foreign and schedule.maker == SCHEDULE
    has_memory = is_scheduled or call.name in (*tables.STATEFUL_OPTIMIZERS, *ALSO_STATEFUL)
    if (
        has_memory
        or "schedule" in callbacks
        or (is_number(momentum) and term(momentum or NONE))
        or (
            type(schedule) is Data
            and call.written
            and "schedule" in m.at(call.node_of(schedule)).text
        )
    ):
        callbacks["has state"] = TRUE
    callbacks |= requirements.of_optimizer(call.name, parts)
    return Foreign(
        next((n for n in makers if n in tables.STATEFUL_OPTIMIZERS), call.name), callbacks
    )


def _has_own_parts(schedule: Value) -> bool:
    return type(schedule) is Foreign and "own parts" in schedule.options


def combine_optimizers(m: Machine, call: Call) -> Value:
    """`masked` and its kin, whose parts each see only some of the parameters."""
    parts = [part for part in nodes(call.args[:1]) if type(part) is not DictValue]
    if not parts or not all(type(part) is Foreign for part in parts):
        return opaque.call_unknown(m, call)
    known = [part for part in parts if type(part) is Foreign]
    needs = requirements.of_optimizer(call.name, known)
    has_state = any("has state" in part.options for part in known)
    return Foreign(call.name, needs | ({"has state": TRUE} if has_state else {}))


def optimizer_method(m: Machine, optimizer: Foreign, name: str, call: Call) -> Value:
    tracer = result_tracer(m, leaves(call.values))
    if name == "update":
        requirements.check_update(m, optimizer, call)
        replicas.applied(m, call.get(0, "updates"), call)
        return _optimizer_update(m, optimizer, call, tracer)
    state = Data("unknown", tracer)
    if name == "init" and optimizer.maker in tables.STATEFUL_OPTIMIZERS:
        validity.check_optimised(m, optimizer.maker, call)
    if name == "init" and "has state" in optimizer.options:
        optimizers.initial_state(m, state, call.node)
    if name == "init" and "init" in optimizer.options:
        return Seq((m.call(optimizer.options["init"], call.with_args(call.args)), state))
    for weight in (
        leaves(call.values)
        if name == "init" and optimizer.maker in tables.STATEFUL_OPTIMIZERS
        else ()
    ):
        creation = Creation(as_written(m, call), "optimizer")
        moment = flow.created_like(m, Data("array", None, weight.shape), weight, creation)
        if moment.notes.fresh:
            state.notes = Notes(fresh=(*state.notes.fresh, *moment.notes.fresh))
    return state


def _optimizer_update(m: Machine, optimizer: Foreign, call: Call, tracer: Tracer | None) -> Value:
    flow.settle(call.values)
    old, new = call.get(1, "state"), Data("tree" if m.staging and tracer else "unknown", tracer)
    state: Value = new
    if schedule := optimizer.options.get("schedule"):
        count = Data("array", Tracer(m.staging, "the step count") if m.staging else None, ())
        m.call(schedule, Call(call.node, [count]))
    if update := optimizer.options.get("update"):
        # The state of a chain is kept as the user's own part, and the rest.
        parts, updates = exact_items(old), Data("tree" if m.staging else "unknown", tracer)
        old = parts[-1] if parts else old
        arguments = [updates, parts[0] if parts else updates.renamed()]
        pair = exact_items(m.call(update, Call(call.node, arguments, more_keywords=True)))
        state = Seq((pair[-1] if pair else Data(), state))
    m.dead = False
    if "has state" in optimizer.options:
        optimizers.stepped(m, old, new, call.node, is_state=True)
    return Seq((Data("unknown", tracer), state))
