"""Where the compiled engines cannot start, `auto` goes on in plain Python and says so once."""

import json
import os
import subprocess
import sys

import pytest

_PROGRAM = """
import json, warnings
import life

world = life.read("b2o$2o$bo!")
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    from life.engines import pool
    engines = [pool.take(world) for _ in range(3)]
    population = life.advance(world, 1103).pattern.population
try:
    life.advance(world, 1, engine="tiles")
except life.LifeError as error:
    refusal = error.message.key, str(error)
said = [(each.category.__name__, str(each.message)) for each in caught]
print(json.dumps([[engine.name for engine in engines], population, said, refusal]))
"""


def check_falls_back(key, cause, prelude="", **options):
    output = subprocess.check_output([sys.executable, "-c", prelude + _PROGRAM], **options)
    names, population, ((category, warning),), refusal = json.loads(output)
    assert (names, population, category) == (["python"] * 3, 116, "LifeWarning")
    assert cause in warning
    assert "“python” is used" in warning
    assert refusal[0] == key
    assert cause in refusal[1]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import ctypes; ctypes.CDLL(__file__ + '.missing')", "Error: "),
        ("raise RuntimeError('unsupported architecture')", "unsupported architecture"),
        ("", "AttributeError"),
    ],
)
def test_a_wasmtime_that_does_not_load(tmp_path, source, cause):
    (tmp_path / "wasmtime.py").write_text(source)
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    check_falls_back("error.engine.cannotLoad", cause, env=environment)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces this limit")
def test_too_little_address_space():
    limit = "import resource; resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))"
    many_cores = os.environ | {"RAYON_NUM_THREADS": "64"}
    check_falls_back("error.engine.noMemory", "cannot reserve", limit, env=many_cores)


_FORKING = """
import os, signal, life

life.advance(life.read("b2o$2o$bo!"), 1, engine="tiles")
if not os.fork():
    signal.alarm(120)
    print(life.advance(life.read("3o!", rule="B36/S23"), 1, engine="tiles").pattern.bounds.height)
else:
    os.wait()
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="There is no fork here")
def test_a_forked_process_can_compile_another_rule():
    assert subprocess.check_output([sys.executable, "-c", _FORKING], text=True) == "3\n"
