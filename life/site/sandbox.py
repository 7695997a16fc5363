"""The page's policy for the sandbox, whose frame inherits it and then narrows it."""

import base64
import hashlib

from life.site.runtime import CHECKOUT

_DIRECTIVE = "script-src 'self'"


def admit(page: str) -> str:
    """Allow the frame's one inline script, and the blobs from which its worker loads Pyodide."""
    script = (CHECKOUT / "static/sandbox/frame.js").read_text("utf-8")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return page.replace(_DIRECTIVE, f"{_DIRECTIVE} blob: 'sha256-{digest}'", 1)
