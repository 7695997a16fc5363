"""What could come next after a dotted name. This calls nothing, though it does read properties."""

import builtins
import inspect
import keyword
import re
from collections import ChainMap
from contextlib import suppress
from typing import Any

from life.scripting.wire import Json

_MOST = 500


def options(text: str, names: dict[str, Any]) -> list[Json]:
    """All that can follow the last dot of a text such as `board.pattern.po`, or start one."""
    *path, begun = text.split(".")
    known = ChainMap(names, {"golly": names["g"]}, vars(builtins))
    found: dict[str, object] = {}
    if not path:
        found = dict.fromkeys(keyword.kwlist) | dict(known)
    else:
        with suppress(Exception):
            owner = known[path[0]]
            for name in path[1:]:
                owner = getattr(owner, name)
            listed = getattr(owner, "__all__", None) or dir(owner)
            found = {name: inspect.getattr_static(owner, name, None) for name in listed}
    shown = [name for name in sorted(found) if begun.startswith("_") or not name.startswith("_")]
    return [{"label": name, "detail": _parameters(found[name])} for name in shown[:_MOST]]


def _parameters(value: object) -> str:
    if not inspect.isfunction(value):
        return ""
    with suppress(Exception):
        parameters = inspect.signature(value).parameters.values()
        bare = [str(each.replace(annotation=each.empty)) for each in parameters]
        return re.sub(r"\(self(, )?", "(", f"({', '.join(bare)})")
    return ""
