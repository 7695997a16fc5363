"""Users' words in a table for a spreadsheet."""

import re

# Where a spreadsheet parts its columns by semicolons, a cell begins after each of those too.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[-+=@])')


def as_text(words: str) -> str:
    """With an apostrophe before whatever would be taken for a formula."""
    return _FORMULA.sub(r"\1'", words)
