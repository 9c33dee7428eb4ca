"""`argparse`: the type of each option, and the namespace that holds them."""

from collections.abc import Hashable

from jaxlint.domain.context import Choices
from jaxlint.domain.join import same
from jaxlint.domain.machine import Machine, Model
from jaxlint.domain.objects import Call, Class, Instance, ListValue
from jaxlint.domain.trees import constants
from jaxlint.domain.values import (
    NONE,
    Const,
    Data,
    External,
    Foreign,
    Maybe,
    Seq,
    Value,
    as_text,
    is_const,
    is_none,
    kind_of,
    many,
)
from jaxlint.models import opaque

PARSER = "argument parser"
NAMESPACE = Class("Namespace", hashing="none")
NUMBERS = ("builtins.int", "builtins.float")
TEXT = External("builtins.str")
SWITCHES = ("store_true", "store_false", "count")


def _make_parser(m: Machine, call: Call) -> Value:
    return Data() if call.is_open or "parents" in call.kwargs else Foreign(PARSER)


def parser_method(m: Machine, parser: Foreign, name: str, call: Call) -> Value:
    if name in ("add_argument_group", "add_mutually_exclusive_group"):
        return parser
    if name == "add_argument" and (shared := as_text(call.kwargs.get("dest"))):
        m.note((parser, shared))  # It may give an earlier option other values.
    elif name == "add_argument" and (option := _name(call)):
        m.note((parser, option), _value(call))
    elif name == "set_defaults":
        for option in call.kwargs:
            m.note((parser, option))
    elif type(given := call.get(1, "namespace")) is Instance:
        opaque.forget_attributes(m, given)
    elif name in ("parse_args", "parse_known_args") and len(call.values) < 2:
        return _parsed(m, parser) if name == "parse_args" else Seq((_parsed(m, parser), Data()))
    return Data()


def _parsed(m: Machine, parser: Foreign) -> Instance:
    slots: dict[Hashable, Value] = {
        key[1]: value
        for key, value in m.ledger.slots.items()
        if type(key) is tuple and key[0] is parser
    }
    return Instance(NAMESPACE, slots)


def _name(call: Call) -> str | None:
    flags = [as_text(flag) or "" for flag in call.args]
    if "dest" in call.kwargs or call.is_open or not flags or not all(flags):
        return None
    longest = next((flag for flag in flags if flag.startswith("--")), flags[0])
    return longest.lstrip("-").replace("-", "_")


def _value(call: Call) -> Value:
    """What the option holds if the user gives it, or None if they need not."""
    given, default = call.kwargs, call.kwargs.get("default", NONE)
    action, convert = given.get("action"), given.get("type")
    if as_text(action) in SWITCHES:
        return Data("scalar")
    item = Data()
    if type(convert) is External and convert.name in NUMBERS:
        item = Data("scalar")
    elif kind_of(default) == "text" and (convert is None or same(convert, TEXT)):
        item = Data("text")
    is_converted = convert is not None and kind_of(default) == "text" and item.kind != "text"
    if not is_converted and (choices := _choices(given.get("choices"), default)):
        item.identity.step = choices
    value: Value = item
    if as_text(given.get("nargs")) in ("+", "*") and action is None:
        value = ListValue(many(item))
    elif action is not None or "nargs" in given:
        return Data()
    is_required = is_const(given.get("required"), True)
    return Maybe(value) if is_none(default) and not is_required else value


def _choices(listed: Value | None, default: Value) -> Choices | None:
    """The default need not be among them."""
    values = constants(listed)
    return Choices((*values, default.value)) if values and type(default) is Const else None


MODELS: dict[str, Model] = {"argparse.ArgumentParser": _make_parser}
