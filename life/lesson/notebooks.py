"""A Jupyter notebook as one text, with a comment above each cell, as Jupyter itself exports it."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from textwrap import dedent

from life.errors import LifeError
from life.lesson.scanning import parsed

_HEADING = re.compile(r"^# In\[[ \d]*\]:[ \t]*$", re.M)
_OTHER_LANGUAGE = re.compile(r"\s*%%(?!time\b|capture\b|writefile\b)")


def source_of(notebook: str) -> str:
    """As in Jupyter, the indent of a whole cell does not count."""
    try:
        texts = [
            "".join(cell["source"])
            for cell in json.loads(notebook)["cells"]
            if cell["cell_type"] == "code"
        ]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise LifeError("learn.notebook") from None
    return "\n".join(
        f"# In[{number}]:\n{dedent(text).rstrip()}\n"
        for number, text in enumerate(texts, 1)
        if text.strip() and not _OTHER_LANGUAGE.match(text)
    )


def cells(source: str) -> Iterator[str]:
    """Each with the lines above it left empty. What precedes any heading is the first."""
    starts = [heading.start() for heading in _HEADING.finditer(source)]
    if starts and (tree := parsed(source)):  # Within a string or a block, it is no heading.
        inner = {line for it in tree.body for line in range(it.lineno, it.end_lineno or 0)}
        starts = [start for start in starts if source.count("\n", 0, start) + 1 not in inner]
    for start, end in pairwise([0, *starts, None]):
        yield "\n" * source.count("\n", 0, start) + source[start:end]
