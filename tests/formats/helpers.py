"""Short ways to read a text, and to say what should come out."""

import pytest
from hypothesis import strategies as st

from life import LifeError, Pattern, Rule, Topology, World
from life.formats import reading
from life.tasks import finish

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def opened(source, rule=None):
    return finish(reading.read(source, rule))


def shape(pattern):
    """The cells, counted from the top-left of their bounds."""
    left, top = pattern.bounds[:2] if pattern else (0, 0)
    return set(pattern.shift(-left, -top))


def notices(result):
    return [notice.key.removeprefix("notice.") for notice in result.notices]


def refusal(action, *arguments):
    """The key of the error that the call raises, and its English text."""
    with pytest.raises(LifeError) as caught:
        action(*arguments)
    return caught.value.message.key.removeprefix("error."), str(caught.value)


@st.composite
def worlds(draw, reach=2**280):
    rule = Rule(draw(st.sampled_from(["Life", "B2n3/S23-q", "/2/3", "12/34/256", "LifeHistory"])))
    topology = Topology(draw(st.sampled_from(["", "", "P31,20", "T40+3,9", "K8*,30", "T0,12"])))
    x, y = (draw(st.integers(-reach, reach)) if topology.is_infinite_plane else 0 for _ in "xy")
    near = st.integers(-20, 20)
    cells = draw(st.dictionaries(st.tuples(near, near), st.integers(1, rule.states - 1)))
    awkward = ["Name: x", "Rule: B2/S", "x = 1, y = 1", "3o!", "Author: me", "[/code]", "#r 1/1"]
    text = st.text(max_size=12) | st.sampled_from(awkward)
    return World(
        Pattern(cells).shift(x, y).crop(topology.rect),
        rule,
        topology,
        draw(st.integers(0, reach)),
        draw(text),
        tuple(draw(st.lists(text, max_size=3))),
    )
