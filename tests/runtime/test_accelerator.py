"""Run with `pytest -m accelerator` where JAX has a GPU or a TPU."""

import importlib.util
import subprocess
import sys

import pytest
from test_evidence import CASES
from verdicts import program, verify_all

pytestmark = pytest.mark.accelerator


@pytest.fixture(scope="module")
def platform():
    if not any(map(importlib.util.find_spec, ("jax_plugins", "libtpu"))):
        pytest.skip("JAX has no accelerator plugin")
    # Asked of another process, so that this one takes no device memory.
    question = "import jax; print(jax.default_backend())"
    name = subprocess.check_output([sys.executable, "-c", question], text=True).strip()
    if name == "cpu":
        pytest.skip("there is no GPU or TPU")
    return name


def test_evidence_that_needs_values_comes_from_the_accelerator(platform, tmp_path):
    names = ("donated", "ran_once", "key_across_calls")
    found = verify_all(tmp_path, {name: program(CASES[name][0]) for name in names}, "--jobs", "1")
    for [item] in found.values():
        assert item["verdict"] == "confirmed"
        assert f" on {platform}" in item["evidence"]


def test_sharding_is_confirmed_however_few_the_devices(platform, tmp_path):
    found = verify_all(tmp_path, {"shards": program(CASES["same_on_shards"][0])})
    assert [item["verdict"] for item in found["shards"]] == ["confirmed"]


def test_the_platform_can_be_chosen(platform, tmp_path):
    found = verify_all(tmp_path, {"once": program(CASES["ran_once"][0])}, "--platform", "cpu")
    assert " on cpu" in found["once"][0]["evidence"]


def test_asking_for_devices_chooses_the_cpu(platform, tmp_path):
    found = verify_all(tmp_path, {"once": program(CASES["ran_once"][0])}, "--devices", "4")
    assert " on cpu, 4 devices" in found["once"][0]["evidence"]
