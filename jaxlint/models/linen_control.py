"""Linen's `cond`, `switch` and `while_loop`: JAX's own, with a module before the operands."""

from jaxlint.domain.machine import Machine, Model
from jaxlint.domain.objects import Call, Partial
from jaxlint.domain.values import Data, Seq, Value
from jaxlint.models import control


def _given(module: Value, function: Value | None) -> Value:
    return Partial(function, (module,), {}) if function else Data()


def _plain(call: Call, args: list[Value]) -> Call:
    return Call(call.node, args, rest=call.rest, name=call.name)


def _cond(m: Machine, call: Call) -> Value:
    module = call.get(3, "mdl") or Data()
    branches = [_given(module, call.get(1, "true_fun")), _given(module, call.get(2, "false_fun"))]
    return control.cond(m, _plain(call, [call.get(0, "pred") or Data(), *branches, *call.args[4:]]))


def _switch(m: Machine, call: Call) -> Value:
    module, index = call.get(2, "mdl") or Data(), call.get(0, "index") or Data()
    listed = m.elements(call.get(1, "branches") or Data(), call.node)
    branches = Seq(tuple(_given(module, branch) for branch in listed.items), listed.exact)
    return control.switch(m, _plain(call, [index, branches, *call.args[3:]]))


def _while_loop(m: Machine, call: Call) -> Value:
    module, init = call.get(2, "mdl") or Data(), call.get(3, "init") or Data()
    test, body = _given(module, call.get(0, "cond_fn")), _given(module, call.get(1, "body_fn"))
    return control.while_loop(m, _plain(call, [test, body, init]))


MODELS: dict[str, Model] = {
    "flax.linen.cond": _cond,
    "flax.linen.switch": _switch,
    "flax.linen.while_loop": _while_loop,
}
