"""The families of rules that are not run here, told by their notations and well-known names."""

import re

from life.errors import LifeError

_COUNTS = "[0-9xyz]*"
_STATES = r"(?:/[cg]?[0-9]+)?"
_TWO_HALVES = rf"(?:b{_COUNTS}[/_]?s|s{_COUNTS}[/_]?b|[bs]?{_COUNTS}/|b[0-9]){_COUNTS}"

_FAMILIES = {
    "triangular": (
        rf"(?:g[0-9]+/?)?{_TWO_HALVES}{_STATES}l[beiorv]?{_STATES}",
        r"r[0-9]+,.*,n(?:[@w][0-9a-f,]+)?l",
        "life(?:2333|2345|2346|3445|3446|4546|4644)|rule(?:1246|3544)",
    ),
    "margolus": (
        r"m(?:s,d)?[0-9]+(?:[,;][0-9]+)+",
        "bbm|bouncegas(?:ii)?|critters|hpp_gas|margsingrot|rotations(?:ii|iii|iv)?",
        "sand|stringthing(?:ii)?|swapondiag|tron",
    ),
    "partitioned": (r"2pca4,[0-9,]+", "pca_(?:[1-9]|1[0-2])|model_[12]"),
    "alternating": (
        r"[^|]+\|[^|]+",
        "alternlife|comb395|comb625|dotlesslife|fizzler|jelly|phoenix|sparklesslife|unidim[123]",
    ),
    "threeDimensional": (r"3d[0-9.,]*/[0-9.,]*[cefhm]?", "busyboxes[mw]?"),
    "vonNeumann": ("jvn29|jvn-29|jvn-32|modjvn-32|nobili32|hutton32",),
    "none": ("none",),
}
"""Expressions for the whole of a rule's text, in small letters and without spaces."""


def check(text: str, notation: str) -> None:
    for family, forms in _FAMILIES.items():
        if re.fullmatch("|".join(forms), text.lower()):
            raise LifeError(f"family.{family}", rule=notation)
