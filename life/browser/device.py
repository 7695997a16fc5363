"""Suits the engines to the device: to its WebAssembly, and on a phone to its memory."""

import re

import js

from life import limits
from life.browser.host import BrowserHost, has_simd
from life.engines.compiled.switching import SwitchingEngine
from life.wasm import hosts

_HANDHELD = re.compile("Mobi|Android|iPad")
_FEW_GIGABYTES = 2


class _SmallHost(BrowserHost):
    """WebKit grants memory that the device lacks, and is killed later. So the refusal is ours."""

    def __init__(self, pages: int) -> None:
        if pages * hosts.PAGE > limits.PHONE_ENGINE_BYTES:
            raise MemoryError
        super().__init__(pages)


def _is_small() -> bool:
    gigabytes = getattr(js.navigator, "deviceMemory", None)  # Only Chromium tells.
    has_little = gigabytes is not None and gigabytes <= _FEW_GIGABYTES
    return has_little or bool(_HANDHELD.search(js.navigator.userAgent))


def prepare() -> None:
    SwitchingEngine.most_python_nodes = limits.BROWSER_PYTHON_ENGINE_NODES
    is_small = _is_small()
    if is_small:
        limits.HISTORY_NODES = limits.PHONE_HISTORY_NODES
    if has_simd():
        hosts.prefer(_SmallHost if is_small else BrowserHost)
