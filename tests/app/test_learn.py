import pytest

from life.lesson.matrices import EXAMPLE


def test_a_link_to_a_moment_leads_back_to_it(page):
    moments = page.call("learn.walk", board=EXAMPLE)["trace"]["moments"]
    for index in (0, 4, 298, len(moments) - 1):
        fragment = page.call("learn.write_link", board=EXAMPLE, moment=moments[index])["fragment"]
        link = page.call("learn.read_link", fragment=fragment)
        assert page.call("learn.walk", board=link["board"], at=link["at"])["index"] == index
    assert page.call("learn.walk", board=EXAMPLE, at="write.9.9")["index"] is None


@pytest.mark.parametrize(
    ("text", "board", "notices"),
    [
        ("board = [[0, 1], [0, 0]]", [[0, 1], [0, 0]], []),
        ("2o!", [[0, 0, 0, 0], [0, 1, 1, 0], [0, 0, 0, 0]], []),
        ("25o!", [[0] * 25, [1] * 25, [0] * 25], []),
        ("x = 1, y = 1, rule = B36/S23\no!", [[0] * 3, [0, 1, 0], [0] * 3], ["notice.learn.rule"]),
    ],
)
def test_a_board_is_pasted_or_taken_from_the_main_one(page, text, board, notices):
    pasted = page.call("learn.read_board", data=text.encode())
    assert (pasted["board"], [notice["key"] for notice in pasted["notices"]]) == (board, notices)
    assert page.counts() == (0, 0)
    page.load(text)
    assert page.call("learn.take_board") == pasted


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("26o!", "error.learn.tooLarge"),
        (str([[0] * 26, [0] * 25 + [1]]), "error.learn.tooLarge"),
        ("x = 0, y = 0\n!", "error.learn.empty"),
        ("x = 2, y = 1, rule = /2/3\nAB!", "error.learn.states"),
        ("[[0, 1], [1]]", "error.matrix.ragged"),
    ],
)
def test_a_board_that_the_lesson_cannot_take(page, text, key):
    assert page.refusal("learn.read_board", data=text.encode()) == key


def test_the_code_comes_in_the_language_that_is_asked_for(page):
    english, russian = (page.call("learn.walk", board=EXAMPLE, language=it) for it in ("en", "ru"))
    assert english == page.call("learn.walk", board=EXAMPLE)
    assert "continue  # Клетка сама себе не сосед." in russian["source"]
    assert russian | {"source": ""} == english | {"source": ""}
    chapter = page.call("learn.chapter", name="set", board=EXAMPLE, language="ru")
    assert 'print("Поколение"' in chapter["source"]
