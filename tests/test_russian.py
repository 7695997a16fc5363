"""The Russian text has one word for each thing, and its nouns agree with their numbers."""

import re

import pytest

from life.errors import catalogue
from life.library import entries
from life.listings import translations

ENGLISH, RUSSIAN = catalogue("en"), catalogue("ru")
# `words.*` are not shown: they are what people may type instead.
PAIRS = [(ENGLISH[key], text) for key, text in RUSSIAN.items() if not key.startswith("words.")]
PAIRS += translations("ru").items()

TERMS = [
    # In English, our word, and the others that translate it.
    ("glider", "планер", "глайдер|планёр"),
    ("gun", "ружьё", "пушк|пушек|ружье\\b"),
    ("lane", "дорожка", "полос|лини|ряд"),
    ("board", "поле", "доск|досок"),
    ("cell", "клетка", "ячей|ячеек"),
    ("pattern", "узор", "паттерн|шаблон|конфигурац|фигур"),
    ("still life", "натюрморт", "устойчив|статичн"),
    ("spaceship", "корабль", "космическ|звездол|космол|баркас"),
    ("methuselah", "долгожитель", "мафусаил"),
    ("eater", "пожиратель", "поглотител|едок"),
    ("population", "население", "популяци|численност"),
    ("generation", "поколение", "генераци|итераци|ход(?:а|ов)?\\b"),
    ("settle", "стабилизироваться", "успок|поко[йя]|застыв"),
    ("born", "рождаться", "ожива|оживёт"),
    ("character", "символ", "знак"),
    ("reload", "перезагрузить", "обновите"),
    ("highway", "магистраль", "шоссе"),
]
NOUNS = [
    ("клетка клетку", "клетки", "клеток"),
    ("поколение", "поколения", "поколений"),
    ("планер", "планера", "планеров"),
]


@pytest.mark.parametrize(("english", "ours", "others"), TERMS, ids=[term[0] for term in TERMS])
def test_one_word_for_each_thing(english, ours, others):
    texts = [text.lower() for source, text in PAIRS if re.search(rf"(?i)\b{english}", source)]
    assert any(ours[:4] in text for text in texts)
    assert [text for text in texts if re.search(rf"\b(?:{others})", text)] == []


def test_a_glider_is_never_called_anything_else():
    assert [text for _, text in PAIRS if "глайдер" in text.lower()] == []


def test_no_still_life_is_named_as_a_spaceship():
    still = [entry.id for entry in entries() if entry.kind == "still"] + ["shipSynthesis"]
    assert [it for it in still if "корабл" in RUSSIAN[f"library.{it}.name"].lower()] == []


def form_after(number):
    """0, 1 or 2, as after "one", "two" and "five"."""
    if 11 <= number % 100 <= 14:
        return 2
    return {1: 0, 2: 1, 3: 1, 4: 1}.get(number % 10, 2)


def test_the_nouns_of_a_description_agree_with_its_facts():
    checked = 0
    for entry in entries():
        facts = {name: abs(value) for name, value in entry.facts.items()}
        about = RUSSIAN[f"library.{entry.id}.about"].format(**facts, speed=entry.speed)
        for before, number, noun in re.findall(r"(\w*) ?\b(\d+) (?=(\w+))", about):
            form = form_after(int(number))
            if before in ("из", "до", "с", "протяжении"):  # The genitive.
                form = min(form + 1, 2)
            for forms in NOUNS:
                if noun.startswith(forms[0][:4]):
                    assert noun in forms[form].split(), about
                    checked += 1
    assert checked > 200
