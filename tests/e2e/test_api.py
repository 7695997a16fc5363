"""`window.life`, which outside programs rely on."""

import gzip

import pytest
from playwright.sync_api import expect

import life
from tests.app.samples import EXERCISE, EXERCISE_NEXT, GLIDER, GUN, soup


def test_everything_is_a_promise(tab):
    calls = (
        "life.ready, life.load('o!'), life.advance(1), life.status(), life.export(), life.link()"
    )
    assert tab.page.evaluate(f"[{calls}].every((result) => result instanceof Promise)")


def test_status_has_the_fields_of_the_command_as_strings(tab):
    tab.load(EXERCISE)
    tab.choose_in_menu("#engine", "reference")
    tab.life("advance", 1)
    assert tab.life("status") == {
        "generation": "1",
        "population": "5",
        "width": "3",
        "height": "3",
        "rule": "B3/S23:P3,4",
        "engine": "reference",
    }


def test_load_takes_bytes_without_taking_them_away_and_pauses(tab):
    tab.press("play")
    data = list(gzip.compress(GUN.encode()))
    script = """async (data) => {
      const bytes = Uint8Array.from([0, ...data]).subarray(1);
      return [(await life.load(bytes)).population, bytes.length];
    }"""
    assert tab.page.evaluate(script, data) == ["36", len(data)]
    tab.expect_paused()
    assert tab.generation() == 0


@pytest.mark.parametrize(
    ("argument", "count"),
    [("", 1), ("0", 0), ("2 ** 70", 2**70), ("2n ** 70n + 1n", 2**70 + 1), ("'1e30'", 10**30)],
)
def test_advance_is_exact(tab, argument, count):
    tab.load(GLIDER)
    assert tab.page.evaluate(f"life.advance({argument})")["generation"] == str(count)
    expect(tab["#generation"]).to_have_text(f"{count:,}")


@pytest.mark.parametrize("name", ["rle", "cells", "mc", "matrix"])
def test_export_writes_what_the_library_writes(tab, name):
    tab.load(GUN)
    tab.life("advance", 45)
    assert tab.life("export", name) == life.write(life.advance(life.read(GUN), 45), name)


def test_link_is_given_whatever_its_length(tab):
    tab.load(soup(300))
    link = tab.life("link")
    assert len(link) > 10_000
    assert life.read(link).pattern == life.read(soup(300)).pattern


def test_calls_are_undone_like_the_users_own_actions(tab):
    tab.load(EXERCISE)
    tab.life("advance", 1)
    tab.load(GUN)
    for matrix in (EXERCISE_NEXT, EXERCISE):
        tab.press("undo")
        tab.until(tab.matrix, matrix)


def test_calls_that_are_not_awaited_keep_their_order(tab):
    script = """([first, second]) => Promise.all(
      [life.load(first), life.advance(1), life.export("matrix"), life.load(second)])"""
    text = tab.page.evaluate(script, [str(EXERCISE), GUN])[2]
    assert life.read(text).pattern == life.read(str(EXERCISE_NEXT)).pattern


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("load('x = 1, y = 1, rule = Nonsense\\no!')", "error.rule.missing"),
        ("load(42)", "TypeError"),
        ("advance(-1)", "error.generation.syntax"),
        ("advance(1.5)", "error.generation.syntax"),
        ("export('gif')", "error.export.format"),
    ],
)
def test_a_bad_call_rejects_and_leaves_the_board(tab, call, cause):
    before = tab.load(GLIDER)
    assert tab.page.evaluate(f"life.{call}.catch((error) => error.key ?? error.name)") == cause
    assert tab.life("status") == before
    expect(tab[".toast"]).to_have_count(0)
