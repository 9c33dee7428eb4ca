"""The record of spent keys, when callbacks arrive out of order as they do on a GPU."""

import jax
import numpy as np

from jaxlint.runtime.worker import ledger, markers


def spent_in_reverse(monkeypatch, program, keys=(0, 0)):
    book, listeners = ledger.Ledger(lambda: False), []
    monkeypatch.setattr(markers, "mark", lambda listener, bits: listeners.append(listener))
    recording = dict(book.replacements())
    program(recording[jax.random.normal], recording[jax.random.uniform], jax.random.key(0))
    for listener, key in zip(reversed(listeners), keys, strict=True):
        listener(1, 0, np.full(2, key, np.uint32))
    return [use.site.function for key in book.in_order() for use in book.uses[key]]


def test_the_uses_in_one_program_keep_the_order_of_the_source(monkeypatch):
    def program(normal, uniform, key):
        jax.jit(lambda key: normal(key) + jax.jit(lambda key: uniform(key))(key))(key)

    assert spent_in_reverse(monkeypatch, program) == ["normal", "uniform"]
    assert spent_in_reverse(monkeypatch, program, keys=(0, 1)) == ["normal", "uniform"]


def test_the_uses_in_two_programs_keep_the_order_of_arrival(monkeypatch):
    def program(normal, uniform, key):
        jax.jit(lambda key: normal(key))(key)
        jax.jit(lambda key: uniform(key))(key)

    assert spent_in_reverse(monkeypatch, program) == ["uniform", "normal"]
    assert spent_in_reverse(monkeypatch, program, keys=(0, 1)) == ["uniform", "normal"]
