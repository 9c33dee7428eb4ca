"""A callee that splits its key and then, with its noise switched off, draws from no part of it."""

import ast

from jaxlint.domain.context import Frame
from jaxlint.domain.events import KeyReused, KeyShared
from jaxlint.domain.keys import Spend
from jaxlint.domain.machine import Machine
from jaxlint.models import tables
from jaxlint.syntax import scopes, spellings

MAX_SPLITS = 4


def take_back(m: Machine, frame: Frame, events_before: int) -> None:
    """The call has returned. If it only split, it has spent nothing and has repeated nothing."""
    own = [spent for spent in m.spends[-MAX_SPLITS - 1 :] if spent.born > frame.born]
    if len(own) > MAX_SPLITS or frame.scope.captured:
        return
    if not all(spent.place.frame is frame and _only_feeds_samplers(spent) for spent in own):
        return
    for spent in reversed(own):
        for identity, fact in spent.earlier:
            m.note(identity, fact)
    del m.spends[-len(own) :]
    since = m.run.events[events_before:]
    m.run.events[events_before:] = [e for e in since if not isinstance(e, (KeyReused, KeyShared))]


def _only_feeds_samplers(spent: Spend) -> bool:
    """Whether it is a split whose parts go nowhere but straight into `jax.random`."""
    function, statement = spent.place.frame.function, spent.statement
    if spent.how != "split" or function is None or type(statement) is not ast.Assign:
        return False
    names = scopes.bound_names(statement)
    if statement.value is not spent.call or len(names) != len(scopes.targets(statement)):
        return False
    calls = (node for node in scopes.walk(function.node) if type(node) is ast.Call)
    drawn_from = {
        scopes.argument(call, 0, "key")
        for call in calls
        for owner, _, name in [spellings.usual_name(call.func, spent.place.source).rpartition(".")]
        if owner.endswith("random") and name in tables.SAMPLERS
    }
    reads = (read for name in names for read in scopes.reads(function.node, name))
    return all(read in drawn_from or read is spent.place.node for read in reads)
