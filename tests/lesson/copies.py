"""Solutions as they come: copied from pages and chats, in notebooks, and handed in as a class."""

import json
from textwrap import dedent, indent

from tests.lesson.solutions import (
    ALWAYS_TRUE,
    COPY,
    MARKERS,
    RECURSIVE,
    SECOND,
    SET,
    UNFAMILIAR,
    WRONG,
    variant,
)


def notebook(*cells):
    """A cell that begins with "Words" is Markdown."""
    return json.dumps(
        {
            "nbformat": 4,
            "cells": [
                {
                    "cell_type": "markdown" if text.startswith("Words") else "code",
                    "source": text.splitlines(keepends=True),
                }
                for text in cells
            ],
        }
    )


_HEAD, _BODY = COPY.split("\n", 1)
_METHODS = SECOND.removeprefix("class Solution:\n")

AS_PRINTED = f"\xa0{_HEAD}\n{indent(_BODY, '    ')}"
FROM_A_CHAT = f"Here's my solution:\n\n```python\n{COPY}```\n\nIt doesn't need more.\n"

DAMAGED = {
    "a no-break space first": (AS_PRINTED, {"spaces": [1], "indent": [1]}),
    "no-break indents": (SET.replace("    ", "\xa0 \xa0 "), {"spaces": list(range(2, 9))}),
    "thin spaces": (variant(COPY, "live = 0", "live\u2009=\u202f0"), {"spaces": [6]}),
    "invisible characters": (
        variant(COPY, "gameOf", "game\u200dOf", "old =", "o\xadld\u200b =") + "\ufeff",
        {"invisible": [1, 3, 14]},
    ),
    "an overall indent": (indent(COPY + "x = 1\n", "    "), {"indent": [1, 14]}),
    "an overall tab": (indent(COPY, "\t"), {"indent": [1], "tabs": list(range(1, 14))}),
    "all but the first line indented": ("import os\n" + indent(COPY, "    "), {"indent": [2]}),
    "one space too many": (variant(COPY, "    old =", "     old ="), {"indent": [3]}),
    "one space too few": (variant(COPY, "    board[i][j] =", "   board[i][j] ="), {"indent": [13]}),
    "a space before a second function": (
        "def helper():\n    pass\n\n " + COPY,
        {"indent": [4]},
    ),
    "a tab among spaces": (variant(COPY, "    old =", "\told ="), {"tabs": [3]}),
    "a fence": (f"```\n{COPY}```", {"fence": [1, 15]}),
    "a chat": (FROM_A_CHAT, {"fence": [3, 17]}),
    "a fence on the code's own lines": (f"```{COPY.rstrip()}```", {"fence": [1, 13]}),
    "only the opening fence": (f"~~~py\n{COPY}", {"fence": [1]}),
    "only the closing fence": (f"{COPY}```\nThat's all", {"fence": [14]}),
    "a fence of output too": (f"```py\n{COPY}```\n```text\n0 1\n```", {"fence": [1, 15, 16, 18]}),
    "output without a label": (f"```py\n{COPY}```\n```\n0 1\n```", {"fence": [1, 15, 16, 18]}),
    "a session at the prompt": (
        ">>> " + COPY.replace("\n", "\n... ") + "\n>>> print(0, 1)\n0 1",
        {"prompt": list(range(1, 16))},
    ),
    "an indented fence": (indent(f"```\n{COPY}```", "   "), {"fence": [1, 15], "indent": [2]}),
    "methods without their class": (dedent(_METHODS), {"method": [1]}),
    "methods at their old indent": (_METHODS, {"indent": [1, 11], "method": [1]}),
    "methods copied from the first letter": (_METHODS.lstrip(), {"method": [1], "indent": [11]}),
    "a static method and a constant": (
        variant(
            _METHODS,
            *("def around(self, ", "ZERO = 0\n    @staticmethod\n    def around("),
            *("total = 0", "total = Solution.ZERO"),
        ),
        {"indent": [1, 11, 12, 13], "method": [1]},
    ),
    "a notebook's commands": (f"%%time\n!pip list\n{COPY}", {"magic": [1, 2]}),
}
"""Each is a right solution, with the repairs that it needs."""

CLASS = {
    "Ann/life.py": (COPY, "", ""),
    "Bob/life.py": (SECOND, "", ""),
    "Ёлкина.py": (("# Моё решение задачи\r\n" + MARKERS).encode("cp1251"), "", ""),
    "=1+1.py": (AS_PRINTED, "", ""),
    "chat.md": (FROM_A_CHAT, "", ""),
    "method.py": (_METHODS, "", ""),
    "notepad.py.txt": (SET.encode("utf-16"), "", ""),
    "recursive.py": (RECURSIVE, "", ""),
    "work.ipynb": (notebook("Words, first", "import nowhere", COPY, "print(board)"), "", ""),
    # It would spoil every solution that came after it in the same Python.
    "0 meddles.py": ("import builtins\nbuiltins.enumerate = None\n1 / 0", "exception", ""),
    "endless.py": ("def gameOfLife(board):\n    while True: pass", "endless-loop", ""),
    "bottomless.py": ("def gameOfLife(b): return sum(gameOfLife(b) for _ in b)", "recursion", ""),
    "bounds.py": (UNFAMILIAR["checks no bounds"], "exception", ""),
    "empty.py": ("", "no-function", ""),
    "python 2.py": (COPY + "print gameOfLife", "syntax-error", ""),
    "snake.py": (variant(COPY, "gameOfLife", "game_of_life"), "no-function", ""),
    "broken.ipynb": (notebook(COPY)[:-9], "unreadable", ""),
    "two or three.py": (ALWAYS_TRUE[0], "wrong-answer", "wrong-rule"),
    "state.py": (WRONG["keeps-state"][0], "wrong-shape", "keeps-state"),
    "swapped.py": (WRONG["swapped-dimensions"][0], "exception", "swapped-dimensions"),
} | {
    f"{mistake}.py": (WRONG[mistake][0], "wrong-answer", mistake)
    for mistake in WRONG
    if mistake not in ("keeps-state", "swapped-dimensions", "board-unchanged", "wrong-at-edge")
}
"""Each file, with its problem and its mistake."""


def hand_in(folder):
    """The class's files, among others that are not to be marked."""
    others = {"task.pdf": "%PDF", "notes.txt": "Due on Friday", ".git/hooks/x.py": "1 / 0"}
    for name, content in ({name: file[0] for name, file in CLASS.items()} | others).items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def expected_marks(prefix):
    return {
        f"{prefix}{name}": ("false" if problem else "true", problem, mistake)
        for name, (_, problem, mistake) in CLASS.items()
    }


def marks_in(rows):
    return {row["file"]: (row["passed"], row["problem"], row["mistake"]) for row in rows}
