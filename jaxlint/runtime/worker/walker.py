"""Walk a jaxpr without executing it, and tell the markers in it which keys are the same.

Each value gets a name made from its operation and the names of its inputs, so equal names mean
equal values. Typed and legacy keys are alike here, as a marker is given the bits of either.
"""

import hashlib
import itertools
from typing import Any

import numpy as np
from jax.extend.core import Literal, jaxprs_in_params

from jaxlint.runtime.worker.markers import MARKER

NAME_BYTES = hashlib.sha1().digest_size  # No real key has this length.
PASSES = 2
MAX_EQUATIONS = 200_000


def _name(*parts: object) -> bytes:
    return hashlib.sha1(repr(parts).encode(), usedforsecurity=False).digest()


class Walk:
    """One path through a program: each `cond` takes the branch numbered `arm`, or its last."""

    def __init__(self, arm: int) -> None:
        self._arm = arm
        self._counter = itertools.count()
        self._budget = MAX_EQUATIONS

    def _fresh(self, count: int) -> list[bytes]:
        return [_name(next(self._counter)) for _ in range(count)]

    def program(self, jaxpr: Any) -> None:
        self._jaxpr(jaxpr, self._fresh(len(jaxpr.jaxpr.invars)))

    def _jaxpr(self, jaxpr: Any, inputs: list[bytes]) -> list[bytes]:
        jaxpr = getattr(jaxpr, "jaxpr", jaxpr)
        names = {var: _name("constant", id(var)) for var in jaxpr.constvars}
        names.update(zip(jaxpr.invars, inputs, strict=True))

        def read(var: Any) -> bytes:
            if isinstance(var, Literal):
                return _name(np.asarray(var.val).tobytes(), var.aval)
            return names[var]

        for equation in jaxpr.eqns:
            results = self._equation(equation, [read(var) for var in equation.invars])
            names.update(zip(equation.outvars, results, strict=True))
        return [read(var) for var in jaxpr.outvars]

    def _equation(self, equation: Any, inputs: list[bytes]) -> list[bytes]:
        kind, params, count = equation.primitive.name, equation.params, len(equation.outvars)
        self._budget -= 1
        if self._budget < 0:
            return self._fresh(count)
        if equation.primitive is MARKER:
            keys = (np.frombuffer(name, np.uint32) for name in inputs[1:])
            params["listener"](params["copies"], 0, *keys)
            return []
        if kind == "cond":
            branches = params["branches"]
            return self._jaxpr(branches[min(self._arm, len(branches) - 1)], inputs[1:])
        if kind == "scan":
            self._scan(params, inputs)
        elif kind == "while":
            constants = inputs[params["cond_nconsts"] :][: params["body_nconsts"]]
            carry = inputs[params["cond_nconsts"] + params["body_nconsts"] :]
            for _ in range(PASSES):
                carry = self._jaxpr(params["body_jaxpr"], constants + carry)
        elif inner := list(jaxprs_in_params(params)):
            if kind.startswith(("jit", "closed_call", "custom_jvp", "custom_vjp", "remat")):
                return self._jaxpr(inner[0], inputs)
        elif not equation.effects and "callback" not in kind and kind != "rng_uniform":
            return [_name(kind, params, inputs, index) for index in range(count)]
        return self._fresh(count)

    def _scan(self, params: dict[str, Any], inputs: list[bytes]) -> None:
        if "num_consts" in params:
            fixed, carried = params["num_consts"], params["num_carry"]
        else:
            fixed, carried, _ = map(len, params["ft_in"].unpack())
        carry, items = inputs[fixed : fixed + carried], inputs[fixed + carried :]
        for index in range(min(params["length"], PASSES)):
            sliced = [_name(item, index, params["reverse"]) for item in items]
            carry = self._jaxpr(params["jaxpr"], inputs[:fixed] + carry + sliced)[:carried]
