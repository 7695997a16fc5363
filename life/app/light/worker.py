"""What static/light/worker.js calls. Bytes travel through a file, which is quicker than a proxy."""

import json
from collections.abc import Callable

from life.app.light import regex

_BYTES = "/bytes"


def start(find_matches: Callable[[str], str]) -> Callable[[str, bool], str]:
    regex.host.append(find_matches)
    from life.app.light.session import Session  # Importing it reads Conway's rule.

    session = Session()

    def answer(text: str, has_bytes: bool) -> str:
        nonlocal session
        request = json.loads(text)
        if request["op"] == "show":
            session = Session()
        if has_bytes:
            with open(_BYTES, "rb") as given:  # noqa: PTH123 - MicroPython's is slow to import
                request["parameters"]["data"] = given.read()
        reply = session.answer(request["op"], request["parameters"])
        if session.pixels is not None:
            with open(_BYTES, "wb") as taken:  # noqa: PTH123
                taken.write(session.pixels)
        return json.dumps(reply | {"id": request["id"], "hasBytes": session.pixels is not None})

    return answer
