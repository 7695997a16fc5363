"""What the Patterns tab finds, and in what order. Its own JavaScript runs under Node."""

import json
import subprocess
from pathlib import Path

import pytest

from life.errors import LANGUAGES, catalogue
from life.library import entries
from life.library.synonyms import synonyms
from tests.app.page import Page

FIRST = {
    "gosperGun": "планерное ружьё Госпера, пушка Госпера, ружье госпера, глайдерная пушка Госпера,"
    " Госпера пушка, ружья Госпера, пушка Госп, пушку госпера, gosper gun, пушка р30",
    "simkinGun": "глайдерное ружьё Симкина, симкин",
    "glider": "планер, планёр, ГЛАЙДЕР, глайд, планеры, глайдеров, планерами, gliders, с/4",
    "lwss": "лёгкий космический корабль, легкие корабли, малый корабль, LWSS",
    "hwssSynthesis": "синтез тяжёлого космического корабля",
    "eater": "пожиратель, пожирателей, поглотитель, пожиратель глайдеров, fishhook",
    "beehive": "улей, ульи, ульев, xs6_696",
    "blinker": "мигалки, мигалок, семафор, blinkers, осциллятор с периодом 2",
    "boat": "лодок, лодкой",
    "block": "блоки, блоков, block",
    "snake": "змеи, змеёй, змейка",
    "acorn": "желудь, жёлуди",
    "loaf": "буханка, караваи",
    "ship": "баркас, ship",
    "longShip": "длинный корабль",
    "rPentomino": "R-пентамино, р-пентамино, пентомино",
    "achimP144": "осциллятор Ахим",
    "pentadecathlon": "period 15, период 15, осциллятор с периодом 15",
    "bigGlider": "big",
    "twinBees": "bees",
    "galaxy": "koks, галактики",
    "copperhead": "c/10",
    "sirRobin": "(2,1)c/6",
    "replicator": "highlife",
}
WHOLE_KIND = {
    "spaceship": "космический корабль, космические корабли, корабль, кораблей, космол, spaceship",
    "methuselah": "долгожитель, долгожители, долгожителей, мафусаил, methuselah",
    "still": "натюрморт, натюрморты, устойчивая фигура, устойчивые фигуры, устойчив, still life",
    "oscillator": "осциллятор, осцилляторов, периодические фигуры, oscillator",
    "gun": "ружьё, ружье, ружья, ружей, пушка, пушек, планерное ружьё, глайдерные пушки, guns",
    "puffer": "паровоз, паровозы, puffer",
    "reflector": "отражатель, рефлекторы",
    "conduit": "канал, conduit",
}
NOTHING = ["квазар", "пушка квазар", "[[a", "\\", "x{2", "bo$2bo$3o" * 20_000]
NAMES = {entry.name(language): entry.id for entry in entries() for language in LANGUAGES}
OTHER_WORDS = {other: own for own, others in synonyms().items() for other in others}


def each_of(table):
    return {query: wanted for wanted, queries in table.items() for query in queries.split(", ")}


@pytest.fixture(scope="module")
def results():
    tables = (each_of(FIRST), each_of(WHOLE_KIND), NOTHING, NAMES, OTHER_WORDS, synonyms())
    request = {
        "classics": Page().call("library.classics"),
        "catalogues": {language: catalogue(language) for language in LANGUAGES},
        "queries": [query for table in tables for query in table],
    }
    command = ["node", Path(__file__).with_name("search.mjs")]
    return json.loads(subprocess.check_output(command, input=json.dumps(request).encode()))


@pytest.fixture(params=LANGUAGES)
def found(request, results):
    """The ids by the query, on a page in either language."""
    return results[request.param]


def test_the_pattern_that_is_meant_comes_first(found):
    wanted = each_of(FIRST) | NAMES
    assert {
        query: found[query][:1] for query in wanted if found[query][:1] != [wanted[query]]
    } == {}


def test_a_kind_comes_whole_before_anything_else(found):
    for query, kind in each_of(WHOLE_KIND).items():
        wanted = [entry.id for entry in entries() if entry.kind == kind]
        assert found[query][: len(wanted)] == wanted, query


def test_each_synonym_leads_where_the_librarys_own_word_does(found):
    assert [other for other, own in OTHER_WORDS.items() if found[other][0] != found[own][0]] == []


def test_a_short_stem_is_not_found_inside_other_words(found):
    assert found["ульев"] == ["beehive", "beehiveSynthesis"]


def test_what_is_not_there_finds_nothing(found):
    assert [found[query] for query in NOTHING] == [[]] * len(NOTHING)
