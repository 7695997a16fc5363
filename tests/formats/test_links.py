"""People have shared the sample links. They must open for ever: add to them, never edit them."""

import re
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import life
from life import Pattern, Rule, Topology, World
from life.formats import link
from life.formats.draft import LinkView
from life.tasks import finish
from tests.formats.helpers import GLIDER, opened, refusal, worlds
from tests.rules.tables import FALL, SPARKS

RUNS = "#b1=RmoQnPZdHgjNGEozwsJHtv9oWAvZpPvUWQcig9"
TREE = (
    "#b1=RDT7BgjCTaEZvlEKmyEIBbTRx6KEkkj9RypV9JeXOznojO9Ljdzf82zMDPKIdFi0KpRxjo5T8TdBHdyvuGb88F"
    "hyxVnITtMvKWnj7kPfok2JUXpwpvyNSJ1dXNpPm09017e0ePWtjTAFxbctPq0UMQbfYwV2oAUxnQ7Ow3SJKlPXU39t"
    "7SmOKLeAO1bKOu8NgWCQm1Gp5YY6K7rTiPmEp5TpJjQdzTlqMeGPl6b7gB8ESWM5UVbF9nMkdBeYxisA6JNSoAdUzf"
    "CWijlvLMa9y5BtkbYkOyH9uEpQTEhf9li0dDM0tT7fzNHpuritG5WzoWDybKcz6aG9SJhqfkhH4jUxOHJ5a4Dq0"
)
STATES = "#b1=7KRJZyuOnSkRQRQKUAFTNtflrXNxuQowKI4XHs6QWZKt1"
BOUNDED = "#b1=zp1LX5AF0JnOonhpxgh3kZPOGRFs3foE0eguPtn6jfXj65"
EMPTY = "#b1=537FqEWzJ1ibWwB"
TABLE_FILE = (
    "#b2=1QwjDDxP34V7WcXazofVvuQV0o7MQDvTaD5v8HPt0UYggO8VYcbBsDeQBR4kYMRn1rrRjJKUT8BmK3JsEWJuVL"
    "mEl87vWT8Ew1wDG0XXwStLh94tBQhm2lQHQuuIwKiyNNViSGo0ViSJriwa1a0uCSNwOCNkHD1vcCiRsmyB0P96h00b"
    "zM9Ado6Mb1KdQWYpebaAaM298s1K606OkjAP7fICXmmNVKUizrZw7ytmK3BdPiuLsfli9FBwZRlb9us0"
)
TREE_FILE = (
    "#b2=rrG7Z9FH8NtgXi8vjxPLF3dpnhxKy82IwMQqSQxrahYAmURD0ZL59pv4syMLfzZILTeWr8VSn0YsBCfNKTYCJV"
    "kD6gSqyQ7Q3sTxPpCn1OrPefxmU5R66v4BpHFdULzEpeHm2J0kbX0"
)
PACKED = [RUNS, TREE, STATES, BOUNDED, EMPTY, TABLE_FILE, TREE_FILE]


def million_gliders():
    pattern = Pattern(GLIDER)
    for level in range(4, 24):
        pattern |= pattern.shift(2**level, 0)
    return pattern


SAMPLE_LINKS = {
    RUNS: (World(Pattern(GLIDER), name="Glider"), LinkView(24, 24, 1280, True)),
    TREE: (World(million_gliders(), generation=10**30), LinkView(-5, 7, -3000, False)),
    STATES: (
        World(Pattern({(0, 0): 1, (1, 0): 25, (-3, 2): 255}), Rule("12/34/256"), name="Ёж"),
        None,
    ),
    BOUNDED: (World(Pattern(GLIDER).shift(-4, -3), Rule("B36/S23"), Topology("K10*+1,8"), 7), None),
    EMPTY: (World(), None),
    TABLE_FILE: (
        World(
            Pattern({(0, 0): 1, (3, -1): 2}), Rule.from_text(SPARKS), Topology("T20,9"), 4, "Spark"
        ),
        None,
    ),
    TREE_FILE: (World(Pattern([(0, 0)]), Rule.from_text(FALL)), None),
    "#rle=bo$2bo$3o!&rule=B36/S23": (World(Pattern(GLIDER), Rule("B36/S23")), None),
    "#name=Tom%20&%20Jerry&rule=Day & Night&rle=bo%242bo%243o%21": (
        World(Pattern(GLIDER), Rule("B3678/S34678"), name="Tom & Jerry"),
        None,
    ),
    "#rle=AB!&rule=/2/3:T4+1,4": (
        World(Pattern({(-2, -2): 1, (-1, -2): 2}), Rule("/2/3"), Topology("T4+1,4")),
        None,
    ),
}


def sealed(record):
    """A link made from docs/internals.md alone, without the code under test."""
    data = zlib.compress(record, wbits=-15)
    data += zlib.crc32(data).to_bytes(4, "big")[:3]
    alphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
    return "#b1=" + "".join(
        alphabet[int.from_bytes(group, "little") // 62**place % 62]
        for group in (data[at : at + 32] for at in range(0, len(data), 32))
        for place in range((43 * len(group) + 31) // 32)
    )


@pytest.mark.parametrize("fragment", SAMPLE_LINKS)
def test_sample_links_open(fragment):
    result = opened("https://example.org/life/" + fragment)
    assert (result.world, result.view) == SAMPLE_LINKS[fragment]
    assert (result.format, result.notices) == ("link", ())


def test_the_documented_layout():
    result = opened(sealed(bytes([12, 0xD8, 4, 1, 6, 48, 3, 0x80, 4]) + b"B36/S23\nRow\n3o"))
    row = Pattern([(-1, 3), (0, 3), (1, 3)])
    assert result.world == World(row, Rule("B36/S23"), generation=300, name="Row")
    assert result.view == LinkView(24, -2, 256, True)


def test_a_gliders_fragment_is_short():
    assert len("#" + finish(link.write(*SAMPLE_LINKS[RUNS]))) < 60


def test_a_pattern_that_repeats_itself_has_a_short_link():
    assert len(life.share_link(World(million_gliders()))) < 400


@given(
    worlds(), st.none() | st.builds(LinkView, *[st.integers(-(2**290), 2**290)] * 3, st.booleans())
)
def test_a_link_holds_the_whole_world(world, view):
    fragment = finish(link.write(world, view))
    result = opened("#" + fragment)
    assert re.fullmatch(f"b{3 if world.comments else 1}=[0-9A-Za-z]+", fragment)
    assert (result.world, result.view) == (world, view)


@pytest.mark.parametrize("fragment", PACKED)
def test_every_truncation_and_slip_is_refused(fragment):
    for at in range(len("#b1="), len(fragment)):
        slip = fragment[:at] + "01"[fragment[at] == "0"] + fragment[at + 1 :]
        assert refusal(opened, fragment[:at])[0] == "link.damaged"
        assert refusal(opened, slip)[0] == "link.damaged"
    for at in range(len("#b1=")):
        assert refusal(opened, "https://example.org/" + fragment[:at])[0] == "file.address"


@pytest.mark.parametrize(
    "form", ["{}{}.", "<{}{}>", "{}\n{}", "Look at {}{} now", "{}{}\nBye", "[this]({}{})", "`{}{}`"]
)
def test_a_link_as_messages_carry_it(form):
    text = form.format("https://example.org/" + RUNS[:20], RUNS[20:])
    assert opened(text).world == SAMPLE_LINKS[RUNS][0]


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("#b4=abc", "link.version"),
        ("#rle=", "link.damaged"),
        ("#rle=3o!&rlue=B36/S23", "link.field"),
        ("#rle=3o!&rule=Nowhere", "rule.missing"),
        (sealed(b"\0\1\0\0\n\no"), "generation.negative"),
    ],
)
def test_refused_links(text, key):
    assert refusal(opened, text)[0] == key


@pytest.mark.parametrize(
    "text",
    [
        "#rle=3o!&amp;rule=Seeds",
        "#rle=3o!?rule=Seeds",
        "See a.org/#rule=Seeds&rle=3o! now",
        "See a.org/#rle=3o!&rule=Seeds.",
    ],
)
def test_a_handwritten_rule_is_not_lost(text):
    assert life.read(text).notation == "B2/S"


def test_a_given_rule_keeps_the_links_board():
    assert life.read("#rle=3o!&rule=Life:T9,9", rule="Seeds").notation == "B2/S:T9,9"


def test_the_base_address_loses_its_own_fragment():
    assert life.share_link(World(), "https://example.org/a/#old").startswith(
        "https://example.org/a/#b1="
    )
