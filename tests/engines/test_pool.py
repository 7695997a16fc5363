"""Engines are lent to one borrower at a time, and few are kept."""

from math import inf

import pytest

import life
from life.engines import choice, pool
from life.tasks import Job, finish, stage

GLIDER = life.read("bo$2bo$3o!")
ACORN = life.read("bo$3bo$2o2b3o!")


@pytest.fixture(autouse=True)
def _empty_pool():
    pool.clear()


def test_an_idle_engine_is_lent_again_with_the_new_world():
    with pool.borrow(GLIDER) as first:
        first.advance(8)
    with pool.borrow(ACORN) as second:
        assert second is first
        assert second.snapshot() == ACORN


def test_two_borrowers_never_share():
    with pool.borrow(GLIDER) as first, pool.borrow(ACORN) as second:
        assert (first.snapshot(), second.snapshot()) == (GLIDER, ACORN)


def test_the_engine_is_the_one_asked_for():
    for name in ("reference", "python", "reference"):
        with pool.borrow(GLIDER, name) as engine:
            assert engine.name == name


def test_only_a_few_stay_idle():
    engines = [pool.take(GLIDER, "python") for _ in range(10)]
    for engine in engines:
        pool.give_back(engine)
    again = [pool.take(GLIDER, "python") for _ in range(10)]
    assert [engine for engine in again if engine in engines] == engines[:-4:-1]


def test_a_large_engine_stays_only_while_it_is_the_latest(monkeypatch):
    monkeypatch.setattr("life.engines.python._FEW_RESULTS", 10)
    with pool.borrow(ACORN, "python") as large:
        large.advance(16)
        large.load(GLIDER)
        large.advance(2**20)
    with pool.borrow(GLIDER, "python") as engine:
        assert engine is large
    finish(pool.evolve(GLIDER, 1, "reference"))
    assert pool.take(GLIDER, "python") is not large


def test_plain_python_stands_in_only_while_memory_is_short(monkeypatch):
    def refuse(*_):
        raise MemoryError("none left")

    with monkeypatch.context() as patch:
        patch.setattr(choice, "SwitchingEngine", refuse)
        patch.setattr(choice, "_reported", set())
        with pytest.warns(life.LifeWarning, match="none left"), pool.borrow(ACORN) as engine:
            assert engine.name == "python"
    assert pool.take(ACORN).name == "hashlife"


def test_analysis_takes_less_memory_than_a_run(monkeypatch):
    caps, start = [], choice.start
    monkeypatch.setattr(choice, "start", lambda *given: caps.append(given[2]) or start(*given))
    for _ in range(2):
        life.advance(ACORN, 1000)
        life.census(ACORN, generations=1000)
    assert caps == [2**30, 2**28]


def test_a_job_that_is_closed_early_gives_its_engine_back():
    with pool.borrow(ACORN, "reference") as engine:
        pass
    job = Job(stage(pool.evolve(ACORN, 10**6, "reference"), 0, 0.5))
    assert not job.work(-inf)
    assert pool.take(GLIDER, "reference") is not engine
    job.close()
    assert pool.take(GLIDER, "reference") is engine


@pytest.mark.parametrize("generations", [0, 4, 4000])
@pytest.mark.parametrize("name", [choice.DEFAULT, "python"])
def test_evolve(generations, name):
    later = finish(pool.evolve(GLIDER, generations, name))
    assert later.generation == generations
    assert later.pattern.bounds == (generations // 4, generations // 4, 3, 3)


def test_a_job_takes_a_step_even_when_late_and_keeps_its_result():
    def task():
        yield 0.25
        yield 0.5
        return "done"

    job = Job(task())
    assert (job.work(-inf), job.progress) == (False, 0.25)
    assert (job.work(inf), job.progress, job.result) == (True, 1, "done")
    assert (job.work(inf), job.result) == (True, "done")
