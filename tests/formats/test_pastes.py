"""What people paste gives the right cells, or a message that names the cause."""

import gzip
import sys

import pytest

from life.formats.draft import NO_SPACES
from tests.formats.helpers import GLIDER, notices, opened, refusal, shape

RLE = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"

GLIDERS = {
    "forum": f"Look at this!\n[code]{RLE}[/code]\nIt costs $5!",
    "forum, unclosed": f"Look:\n[CODE]\n{RLE}",
    "forum quotation": f'[quote="Bob"]Nice!\n[code]\n{RLE}\n[/code][/quote]',
    "copied from a page": f"Code: Select all\n\n{RLE}\nGreat!",
    "html": f'<p>See</p><pre><code class="rle">{RLE}</code></pre>',
    "markdown": f"# Title\n\nSome text.\n\n```rle\n{RLE}\n```\n\nMore text.",
    "markdown under an image": f"![glider](a.png)\n```\n{RLE}\n```",
    "markdown with snippets": f"Use `o` for alive, `b` for dead, as in `2o$2o!`:\n```\n{RLE}\n```",
    "fenced picture with snippets": "`O` is alive:\n```\n!Name: `g`\n.O.\n..O\nOOO\n```",
    "fenced digits": "Board:\n```010\n001\n111\n```",
    "inline": "Try `bo$2bo$3o!` some time",
    "in a sentence": "Try bo$2bo$3o! some time",
    "after a name": "Thanks bob\nbo$2bo$3o!",
    "after a number": "glider no 2\nbo$2b\no$3o!",
    "folded before its first row ends": "Here it is:\nb\no$2bo$3o!",
    "spaces in a sentence": "Try bo$2bo $3o! some time",
    "quoted mail": "On Monday Bob wrote:\n> > x = 3, y = 3\n> > bo$2b\n> > o$3o!\nThanks",
    "quoted picture": "> .O.\n> ..O\n> OOO",
    "coordinates in the prose": f"The cell at x = 5, y = 7 is fine!\n{RLE}",
    "one line": "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
    "one line in prose": "Try x = 3, y = 3, rule = B3/S23 bo$2bo$3o! today",
    "comment like a header": f"#C x = 9, y = 9, rule = B2/S\n{RLE}",
    "comment like a header in prose": f"Hi\n#C x = 9, y = 9, rule = B2/S\n{RLE}",
    "comment with marks": f"#C Wow! $5 [code]2o$2o![/code]\n{RLE}",
    "comment with a snippet in prose": f"Hi\n#C not `2o$2o!`\n{RLE}",
    "comment with tags in prose": f"Hi\n#C not [code]2o$2o![/code]\n{RLE}",
    "comment amid the data": "x = 3, y = 3\nbo$\n#C stop!\n2bo$3o!",
    "comment amid bare data": "bo$2bo$\n#C stop!\n3o!",
    "rule comment after the end": "x = 3, y = 3\nbo$2bo$3o!\n#r 23/36",
    "capitalised by a phone": "Bo$2bo$3o!",
    "upper case": "X = 3, Y = 3, RULE = B3/S23\nBO$2BO$3O!",
    "invisible marks": "x\xa0=\xa03, y = 3\xa0\nbo$2\u200bbo$3\xado!",
    "hashes": ".#.\n..#\n###",
    "hashes under a comment": "!Name: #1\n.#.\n..#\n###",
    "spaced picture": ". O .\n. . O\nO O O",
    "picture with a lost indent": ".O.\n    ..O\n    OOO",
    "picture under a greeting": "Hi\n!Name: Glider\n.O.\n..O\nOOO",
    "coordinates under a greeting": "Hi\n#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2",
    "macrocell under a greeting": "Hi\n[M2]\n.*$..*$***$",
    "link in a sentence": "See https://example.org/#rle=bo$2bo$3o! for more",
}

MATRICES = {
    "python": "board2 = [\n  [0, 1, 0],  # row 1\n  [0, 0, 1],\n  [1, 1, 1],\n]",
    "tuples": "((0,1,0),(0,0,1),(1,1,1))",
    "json": '{"board": [[0,1,0],[0,0,1],[1,1,1]], "size": 3}',
    "booleans": "[[False,True,False],[false,false,true],[TRUE,TRUE,TRUE]]",
    "strings": '[["0","1","0"],["0","0","1"],["1","1","1"]]',
    "row strings": 'rows = ["010", "001", "111"]',
    "c": "int b[3][3] = { {0,1,0}, /* [[1]] */ {0,0,1}, // 2\n {1,1,1} };",
    "flat c": "int b[9] = {\n  0,1,0,\n  0,0,1,\n  1,1,1\n};",
    "java": "int[][] b = new int[][]{{0,1,0},{0,0,1},{1,1,1}};",
    "c#": "new int[][] { new int[] {0,1,0}, new int[] {0,0,1}, new[] {1,1,1} }",
    "rust": "vec![vec![0,1,0], vec![0,0,1], vec![1,1,1]]",
    "kotlin": "arrayOf(intArrayOf(0,1,0), intArrayOf(0,0,1), intArrayOf(1,1,1))",
    "numpy print": "[[0 1 0]\n [0 0 1]\n [1 1 1]]",
    "numpy repr": "array([[0., 1., 0.],\n  [0., 0., 1.],\n  [1., 1., 1.]], dtype=float32)",
    "numpy scalars": "[[np.int64(0), np.int64(1), 0], [0, 0, 1], [1, 1, 1]]",
    "numpy savetxt": "0.00e+00 1.00e+00 0.00e+00\n0.00e+00 0.00e+00 1.00e+00\n1 1 1",
    "printed rows": "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]",
    "matlab": "A = [0 1 0; 0 0 1; 1 1 1];",
    "matlab display": "A =\n\n     0     1     0\n     0     0     1\n     1     1     1\n",
    "r": "     [,1] [,2] [,3]\n[1,]    0    1    0\n[2,]    0    0    1\n[3,]    1    1    1",
    "pandas print": "   a  b  c\n0  0  1  0\n1  0  0  1\n2  1  1  1",
    "pandas csv": ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
    "digits": "010\n001\n111",
    "double spaced": "010\n\n001\n\n111",
    "titles": "Board 1\nA1;B1;C1\n0;1;0\n0;0;1\n1;1;1",
    "decimal commas": "0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0",
    "quoted": '"a","b","c"\n"0","1","0"\n"0","0","1"\n"1","1","1"',
    "offset in the sheet": "\t\t\t\n\t0\t1\t0\t\n\t0\t0\t1\t\n\t1\t1\t1\t",
    "markdown table": "| a | b | c |\n|---|---|---|\n| 0 | 1 | 0 |\n| 0 | 0 | 1 |\n| 1 | 1 | 1 |",
    "fenced": "My board:\n```python\nb = [[0,1,0],[0,0,1],[1,1,1]]\n```\nWhy 1, 0?",
}


@pytest.mark.parametrize("text", GLIDERS.values(), ids=GLIDERS)
def test_a_glider_is_found(text):
    result = opened(text)
    assert shape(result.world.pattern) == GLIDER
    assert result.world.rule.name == "B3/S23"
    assert notices(result) == []


@pytest.mark.parametrize("text", MATRICES.values(), ids=MATRICES)
def test_a_matrix_is_a_board_of_its_size(text):
    result = opened(text)
    assert set(result.world.pattern.shift(1, 1)) == GLIDER
    assert (result.world.notation, notices(result)) == ("B3/S23:P3,3", [])


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("Input: board = [[0,1,0],[0,0,1],[1,1,1]]\nOutput: [[0,0,0],[1,0,1],[0,1,1]]", "several"),
        (f"{RLE}\n\nx = 2, y = 2\n2o$2o!", "several"),
        ("bo$2bo$3o!\n2o$2o!", "several"),
        (f"[code]{RLE}[/code] and [code]2o$2o!\n[/code]", "several"),
        ("```\n.O.\n..O\nOOO\n```\nx = 2, y = 2\n2o$2o!", "several"),
        ("x = 3, y = 9\nbo$2bo$3o", "rleShort"),
        ("#rle=bo$2bo$3o", "linkShort"),
        ("This works in B36/S23:\nbo$2bo$3o!", "ruleInProse"),
        ("0,1,2\n0,1,0\n0,0,1\n1,1,1", "title"),
        ("   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1", "title"),
        ("a,b,1\n0,1,0\n0,0,1\n1,1,1", "title"),
        ("id,a,b,c\n1,0,1,0\n2,0,0,1\n3,1,1,1", "rowNumbers"),
        ("010\n001\n\n111", "gap"),
        ("#CXRLE Pos=-1,-1\nx = 9, y = 3, rule = B3/S23:P3,3\nbo$2bo$3o5bo!", "outside"),
    ],
)
def test_a_doubt_is_voiced(text, notice):
    result = opened(text)
    assert (shape(result.world.pattern), notices(result)) == (GLIDER, [notice])


def test_two_numbered_rows_are_not_taken_for_cells():
    world = opened("   0  1  2\n0  0  1  0\n1  0  0  1").world
    assert (world.notation, shape(world.pattern)) == ("B3/S23:P3,2", {(0, 0), (1, 1)})


@pytest.mark.parametrize(
    "text",
    [
        "Hello, world!",
        "OK!",
        "bob",
        "100$",
        "It costs 5$!",
        "!!! Read this first",
        "1. Draw a glider\n2. Press play",
        "1 apple and 0 pears",
        "The cell at x = 5, y = 7 is fine!",
        "Use `o` and `1` for live cells",
        "#C only a comment",
        "a,b,c",
    ],
)
def test_prose_holds_no_pattern(text):
    assert refusal(opened, text)[0] == "file.unrecognised"


@pytest.mark.parametrize(
    ("source", "key", "named"),
    [
        (" \n", "file.empty", "empty"),
        ("<!DOCTYPE html><p>404", "file.html", "HTML"),
        ("https://example.org/glider.rle", "file.address", "download"),
        (b"PK\x03\x04", "file.zip", "zip"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "file.binary", "binary"),
        (gzip.compress(RLE.encode(), mtime=0)[:20], "gzip.truncated", "gzip"),
        (b"\x1f\x8b" + b"?" * 20, "gzip.damaged", "gzip"),
        ("Hi\n\n[code]\nx = 3, y = 3\nbo$\n2bk$3o![/code]", "rle.symbol", "Line 6 has “k”"),
        ("bo$2bk$3o!", "rle.symbol", "“k”"),
        ("x = 3, y = 3\nbo$2bo$3", "rle.truncated", "cut off"),
        ("x = 3, y = 3\n0o!", "rle.zeroCount", "0"),
        ("#CXRLE Pos=1\n3o!", "rle.extended", "Pos=1"),
        ("x = 1, y = 1, rule = Nowhere\nA!", "rule.missing", "Nowhere.rule"),
        ("x = 1, y = 1, rule = R5,C0,M1,S34..58,B34..45,NY\no!", "rule.shape", "NY"),
        ("! rule: No/where\n.O", "rule.unknown", "No/where"),
        ("x = 1, y = 1, rule = /2/3\nE!", "state.range", "state 5"),
        ("2B$2B!", "state.range", "state 2"),
        ("!c\n.O.\n..0", "picture.symbol", "Line 3 has “0”"),
        (".O.\nO O\nOOO", "picture.symbol", "Line 2 has “ ”"),
        (" O\n  O\nOOO", "picture.noDots", "dead"),
        ("OXO\nOOX\nXXX", "picture.noDots", "dead"),
        ("#Life 1.06\n0 0\n1", "file.line", "Line 3"),
        ("#MCell\n#BOARD big", "file.line", "Line 2"),
        ("xs4_3", "apgcode.invalid", "xs4_3"),
        ("xq4_15y", "apgcode.invalid", "xq4_15y"),
        ("[M2]\n*$\n4 1 0", "macrocell.shortLine", "line 3"),
        ("[M2]\n*$\n4 1 0 0 0\n**$", "macrocell.truncated", "root"),
        ("[M2]\n*$\n4 2 0 0 0", "macrocell.childIndex", "node 2"),
        ("[M2]\n*$\n5 1 0 0 0", "macrocell.childLevel", "node 1"),
        ("[[0,1,0],[0,1]]", "matrix.ragged", "row 2"),
        ("[[O,1,0],[0,0,1]]", "matrix.value", "“O” in row 1, column 1"),
        ("[[null,1],\n[0,0]]", "matrix.value", "“null”"),
        ("O,1,0\n0,0,1", "matrix.value", "“O” in row 1, column 1"),
        ("O1O\n001", "matrix.value", "“O1O”"),
        ("0x10\n0010", "matrix.value", "“0x10”"),
        ("o,o\n0,1", "matrix.value", "“o”"),
        ("0,2,0\n0,0,1", "matrix.value", "“2” in row 1, column 2"),
        ("0,01,0\n0,0,1", "matrix.value", "“01”"),
        ("0,1,0\n#DIV/0!,0,1\n1,1,1", "matrix.value", "#DIV/0!"),
        ("#N/A,1,0\n0,0,1", "matrix.value", "#N/A"),
        (",0,1\n0,0,1\n1,1,1", "matrix.blank", "row 1, column 1"),
        ("[[0 1 ... 0]\n ...\n [0 1 ... 0]]", "matrix.shortened", "tolist"),
        ("[[0,1],[1,0]", "matrix.truncated", "closing"),
        ("[[0,1]],[1,0]]", "matrix.syntax", "Line 1"),
        ("[[[0,1]]]", "matrix.deep", "nested"),
    ],
)
def test_the_cause_is_named(source, key, named):
    found, text = refusal(opened, source)
    assert found == key
    assert named in text


def test_a_message_quotes_little_and_no_terminal_controls():
    _, text = refusal(opened, "x = 1, y = 1, rule = \x1b[2J" + "z" * 900 + "\no!")
    assert "\\x1b[2J" in text
    assert text.isprintable()
    assert len(text) < 300


def test_every_kind_of_space_is_dropped():
    assert {code for code in range(sys.maxunicode) if chr(code).isspace()} <= NO_SPACES.keys()
