"""A Jupyter notebook as one text, with a comment above each cell, as Jupyter itself exports it."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise

from life.errors import LifeError

_HEADING = re.compile(r"^# In\[[ \d]*\]:[ \t]*$", re.M)
_OTHER_LANGUAGE = re.compile(r"\s*%%(?!time\b|capture\b|writefile\b)")


def source_of(notebook: str) -> str:
    try:
        texts = [
            "".join(cell["source"])
            for cell in json.loads(notebook)["cells"]
            if cell["cell_type"] == "code"
        ]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise LifeError("learn.notebook") from None
    return "\n".join(
        f"# In[{number}]:\n{text.rstrip()}\n"
        for number, text in enumerate(texts, 1)
        if text.strip() and not _OTHER_LANGUAGE.match(text)
    )


def cells(source: str) -> Iterator[str]:
    """Each with the lines above it left empty. Any other code is one cell."""
    starts = {0, *(heading.start() for heading in _HEADING.finditer(source))}
    for start, end in pairwise([*sorted(starts), None]):
        yield "\n" * source.count("\n", 0, start) + source[start:end]
