import ast
import json
import re

from life.errors import LANGUAGES, LOCALES, catalogue

ENGLISH, RUSSIAN = catalogue("en"), catalogue("ru")
# What each way of making a message puts before its key. `refuse` is Topology's.
PREFIXES = {"LifeError": "error.", "Message": "", "refuse": "error.board."}


def blanks(text):
    return set(re.findall(r"\{(\w+)\}", text))


def messages_in_source():
    """Each literal key, with the names of the details that go with it."""
    for path in LOCALES.parent.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and (name := getattr(call.func, "id", "")) in PREFIXES:
                key = call.args[0]
                details = {keyword.arg for keyword in call.keywords}
                for choice in (key.body, key.orelse) if isinstance(key, ast.IfExp) else (key,):
                    if isinstance(choice, ast.Constant):
                        yield (
                            PREFIXES[name] + choice.value,
                            details | {"board"} if name == "refuse" else details,
                        )


def test_both_languages_have_the_same_keys_and_blanks():
    english, russian = (
        {key: blanks(text) for key, text in texts.items()} for texts in (ENGLISH, RUSSIAN)
    )
    assert english == russian


def test_no_key_stands_in_two_files():
    for language in LANGUAGES:
        parts = [json.loads(path.read_text("utf-8")) for path in (LOCALES / language).iterdir()]
        assert sum(map(len, parts)) == len(catalogue(language))


def test_errors_and_notices_are_translated():
    keys = [key for key in RUSSIAN if key.startswith(("error.", "notice."))]
    assert [key for key in keys if not re.search("[а-я]", RUSSIAN[key])] == []


def test_every_message_that_python_makes_is_in_the_catalogue():
    messages = list(messages_in_source())
    assert len(messages) > 60
    assert [key for key, _ in messages if key not in ENGLISH] == []
    assert [key for key, details in messages if not blanks(ENGLISH[key]) <= details] == []
