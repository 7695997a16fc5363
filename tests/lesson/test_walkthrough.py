from pathlib import Path
from random import Random

import pytest

from life import LifeError, count_live_neighbours, next_board, step
from life.errors import catalogue
from life.lesson import links, walkthrough
from life.lesson.matrices import EXAMPLE, places

LINES = Path(step.__file__).read_text("utf-8").split("\n")


def random_board(seed, longest=7):
    chance = Random(seed)
    rows, columns, density = chance.randint(1, longest), chance.randint(1, longest), chance.random()
    return [[int(chance.random() < density) for _ in range(columns)] for _ in range(rows)]


def replay(recording):
    """Each moment, with the matrices as they then stand."""
    matrices, changes = {}, list(recording.rows)
    for index, moment in enumerate(recording.moments):
        while changes and changes[0][0] <= index:
            _, name, row, cells = changes.pop(0)
            matrices.setdefault(name, [])[row : row + 1] = [] if cells is None else [cells]
        yield moment, matrices


def story(cell, count):
    if cell:
        return "lonely" if count < 2 else "crowded" if count > 3 else "survives"
    return "born" if count == 3 else "dead"


@pytest.mark.parametrize("seed", range(40))
def test_the_narration_agrees_with_the_step(seed):
    board = random_board(seed)
    expected, inside = next_board(board), set(places(board))
    written, looked_at = [], []
    for moment, matrices in replay(walkthrough.record(board)):
        assert f"learn.say.{moment.say}" in catalogue("ru")
        statement, _, outcome = moment.say.partition(".")
        row, column = moment.cell or (None, None)
        if moment.part != walkthrough.COPY:
            assert matrices["board"] == board
        if statement == "near":
            looked_at.append(moment.spot)
        elif statement == "self":
            assert (outcome == "yes") == (moment.spot == moment.cell)
        elif statement == "beyond":
            assert (outcome == "yes") == (moment.spot not in inside)
        elif statement == "look":
            assert (outcome == "yes") == board[moment.spot[0]][moment.spot[1]]
        elif statement == "add":
            so_far = inside & set(looked_at) - {moment.cell}
            assert moment.live == moment.counted.bit_count() == sum(board[r][c] for r, c in so_far)
        elif statement in ("cell", "rule", "survival", "birth"):
            assert moment.value == board[row][column]
        elif statement == "write":
            assert looked_at == [(row + r, column + c) for r in (-1, 0, 1) for c in (-1, 0, 1)]
            assert moment.live == count_live_neighbours(board, row, column)
            assert outcome == story(board[row][column], moment.live)
            assert moment.value == matrices["second"][row][column] == expected[row][column]
            written, looked_at = [*written, moment.cell], []
    assert written == list(places(board))
    assert matrices == {"board": expected, "second": expected}


def test_the_example_is_told_rightly():
    told = {
        m.cell: (m.say, m.live) for m in walkthrough.record(EXAMPLE).moments if "write" in m.say
    }
    assert told[0, 1] == ("write.lonely", 1)
    assert told[1, 2] == ("write.survives", 3)


def test_the_lit_lines_are_those_of_the_real_file():
    lit = {m.say: LINES[m.line - 1].strip() for m in walkthrough.record(EXAMPLE).moments}
    assert lit["add"] == "count += 1"
    assert lit["copy"] == "board[row][column] = second[row][column]"
    listing = walkthrough.listing()
    assert "\n".join(LINES[listing["firstLine"] - 1 :]).startswith(listing["source"])


def test_the_five_parts_come_in_order():
    parts = [moment.part for moment in walkthrough.record([[1, 0]]).moments]
    changes = [part for part, before in zip(parts, [None, *parts], strict=False) if part != before]
    assert changes == [0, 1, 2, 3, 1, 2, 3, 4]


def test_every_moment_has_a_name_of_its_own():
    moments = walkthrough.record(random_board(3)).moments
    assert len(set(map(links.name_of, moments))) == len(moments)


# Links that people hold. These must work for ever.
@pytest.mark.parametrize(
    ("fragment", "say", "count"),
    [
        ("learn=1&board=010-001-111-000&at=write.0.1", "write.lonely", 1),
        ("learn=1&board=010-001-111-000&at=look.1.2.2.1", "look.yes", 1),
        ("learn=1&board=11-10&at=skip-beyond.0.0.-1.-1", "skip-beyond", 0),
        ("learn=1&board=1&at=zeros.0", "zeros", None),
        ("learn=1&board=1&at=near-row.0.0.-1", "near-row", 0),
        ("learn=1&board=111&at=copy.0.2", "copy", None),
        ("learn=1&board=111&at=done", "done", None),
    ],
)
def test_published_links_open_their_moment(fragment, say, count):
    page, board, at = links.read(fragment)
    [moment] = [m for m in walkthrough.record(board).moments if links.name_of(m) == at]
    assert (page, moment.say, moment.live) == ("walkthrough", say, count)
    assert links.write(board, at) == fragment


def test_published_names_of_moments_and_pages_remain():
    names = {moment.say.partition(".")[0] for moment in walkthrough.record(EXAMPLE).moments}
    assert " ".join(sorted(names)) == (
        "add beyond birth born cell check copy copy-cell copy-row count counted dead done empty "
        "full look near near-row new-row ready row rule self skip-beyond skip-self start survival "
        "survives total write zero zeros"
    )
    assert links.read("learn") == ("rule", EXAMPLE, "")
    assert links.read("learn=1&page=two-bits&board=10") == ("two-bits", [[1, 0]], "")


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        ("learn=2&board=1", "version 2"),
        ("learn-more", "damaged"),
        ("learn=1&page=nowhere", "nowhere"),
        ("learn=1&board=01-0", "01-0"),
        ("learn=1&board=012", "012"),
        ("learn=1&board=", "board"),
        ("learn=1&board=" + "0" * 26, "26 cells wide and 1 high"),
    ],
)
def test_a_bad_link_names_its_fault(fragment, cause):
    with pytest.raises(LifeError, match=cause):
        links.read(fragment)
