"""The code that the page shows is the same program in every language, with all its words."""

import ast
import io
import re
import tokenize
from pathlib import Path

import pytest

from life.lesson import walkthrough
from life.listings import translated, translations

ROOT = Path(__file__).parents[1]
FILES = [*ROOT.glob("static/script/examples/*.py"), *ROOT.glob("life/lesson/chapters/[!_]*.py")]
SOURCES = {path.name: path.read_text("utf-8") for path in sorted(FILES)}
SOURCES["step.py"] = walkthrough.listing()["source"]
each_source = pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)

# RLE, an engine, a module, the font, and the line that the learner brings back.
NOT_PROSE = re.compile(r"[\dbo$\s]+!\s*|python|__main__|\sA25755 .*|#old = .*", re.DOTALL)


class WithoutWords(ast.NodeTransformer):
    """Takes each string's words out of the program, and leaves what fills its blanks."""

    def __init__(self):
        self.words = []

    def visit_Constant(self, node):
        if isinstance(node.value, str) and not NOT_PROSE.fullmatch(node.value):
            self.words.append(node.value)
            node.value = re.sub(r"(?s).*[^\W\d].*", "words", node.value)
        return node

    def visit_JoinedStr(self, node):
        self.words.append("".join(it.value for it in node.values if isinstance(it, ast.Constant)))
        node.values = [it.value for it in node.values if isinstance(it, ast.FormattedValue)]
        return node


def program_and_words(source):
    stripper = WithoutWords()
    tree = stripper.visit(ast.parse(source))
    lines = [node.lineno for node in ast.walk(tree) if isinstance(node, ast.stmt)]
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    comments = [token.string for token in tokens if token.type == tokenize.COMMENT]
    return (ast.dump(tree), lines), stripper.words + comments


@each_source
def test_only_the_words_change_and_every_line_keeps_its_number(source):
    assert translated(source, "en") == source
    assert program_and_words(translated(source, "ru"))[0] == program_and_words(source)[0]


@each_source
def test_every_comment_and_string_is_translated(source):
    _, words = program_and_words(translated(source, "ru"))
    latin = [it for it in words if re.search("[A-Za-z]", it) and not NOT_PROSE.fullmatch(it)]
    assert [text for text in latin if not re.search("[а-я]", text)] == []


def test_no_translation_is_left_over():
    everything = "\n".join(SOURCES.values())
    unused = [
        text
        for text in translations("ru")
        if f'"{text}"' not in everything and f"# {text}\n" not in everything
    ]
    assert unused == []


def test_a_hash_in_a_string_and_a_quote_in_a_comment_are_only_text():
    source = 'x = "# Period", "\\"", "Period"  # "Period"\n# Period'
    assert translated(source, "ru") == 'x = "# Period", "\\"", "Период"  # "Period"\n# Период'
