"""Archives as people really have them."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from life.site import golly

GLIDER = "#N Little walker\n#O Richard K. Guy\n#C Goes diagonally.\nx = 3, y = 3\nbo$2bo$3o!\n"
COUNTING_RULE = """@RULE Counting
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
1,0,0,0,0,2
"""


def zipped(files, method=ZIP_DEFLATED):
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def with_field(archive, offset, value):
    """With bytes changed in the listing's record of the first file."""
    at = archive.index(b"PK\x01\x02") + offset
    return archive[:at] + value + archive[at + len(value) :]


def rows(count):
    """Many small files: number n is a row of n + 1 cells."""
    text = "#N Row {0}\n#C Catalogued as item{0}x.\nx = {1}, y = 1\n{1}o!"
    return {f"all/{n // 500}/row_{n:04}.rle": text.format(n, n + 1) for n in range(count)}


needs_golly = pytest.mark.skipif(
    not (golly.SHARE / "golly/Patterns").is_dir(), reason="Debian's golly package is not installed"
)
