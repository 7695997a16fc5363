"""Whatever comes in, a world or a LifeError comes out."""

import gzip

from hypothesis import given, settings
from hypothesis import strategies as st

from life import LifeError
from life.world import check_cells
from tests.formats.helpers import opened
from tests.formats.test_formats import SAMPLES
from tests.formats.test_links import SAMPLE_LINKS, sealed
from tests.formats.test_pastes import GLIDERS, MATRICES
from tests.formats.test_rule_files import POSTS

VALID = [*SAMPLES.values(), *GLIDERS.values(), *MATRICES.values(), *SAMPLE_LINKS, "xq4_153/b3s23"]
VALID += [POSTS[name] for name in ("after", "before", "tags", "copied")]
VALID += ["x = 1, y = 1, rule = R5,C0,M1,S34..58,B34..45,NM:T9,20\no!", "#r R2,C3,S1,4-6,B3,NC\nA!"]
PIECES = st.sampled_from(
    [
        *"01239bo$!.*AOXpy#[]{}(),;|=:/-+\"'`> \t\n\r\0\x0c\x1c\x85\xa0²٣\u2028\ud800",
        *["[M2]\n", "#Life 1.05\n", "#MCell\n", "#L ", "#BOARD ", "#P ", "#R ", "#G ", "#r "],
        *["x = 1, y = 1", ", rule = ", "#CXRLE Pos=", " Gen=", "#rle=", "&rule=", "#b1=", "%"],
        *[
            "[code]",
            "```",
            "MAP",
            "History",
            ":T",
            ":K3*",
            "xs4_",
            "@RULE ",
            "#| ",
            "1 0 0 0 1\n",
            "9" * 101,
        ],
    ]
)
SCRAPS = st.lists(PIECES, max_size=12).map("".join)


@st.composite
def mutations(draw):
    text = draw(st.sampled_from(VALID))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(st.just("") | PIECES) + text[at + draw(st.integers(0, 4)) :]
    return text


def assert_sound(source):
    try:
        result = opened(source)
    except LifeError as error:
        said = [str(error)]
    else:
        check_cells(result.world)
        said = [str(notice) for notice in result.notices]
    assert all(text.isprintable() for text in said)


@settings(max_examples=1500)
@given(mutations())
def test_damaged_files(text):
    assert_sound(text)


@settings(max_examples=700)
@given(SCRAPS | st.text())
def test_scraps(text):
    assert_sound(text)


@settings(max_examples=300)
@given(
    st.sampled_from([b"", b"\xff\xfe", b"\x1f\x8b", gzip.compress(b"3o!", mtime=0)[:12]]),
    st.binary(),
)
def test_bytes(start, rest):
    assert_sound(start + rest)


@settings(max_examples=500)
@given(st.binary(max_size=9) | st.sampled_from([b"\0\0\0\0\n\n", b"\2\0\0\0\n\n"]), SCRAPS)
def test_links_with_a_right_checksum(numbers, text):
    assert_sound(sealed(numbers + text.encode(errors="replace")))


def test_every_beginning_of_a_file():
    for text in SAMPLES.values():
        for end in range(len(text)):
            assert_sound(text[:end])
