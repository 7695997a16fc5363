"""The library in a real Jupyter kernel."""

import json
import os
import tempfile
from base64 import b64decode
from pathlib import Path

import pytest
from jupyter_client.manager import KernelManager

import life
from tests.pictures.reading import drawn_svg, frames_of

_PATIENCE_SECONDS = 120


@pytest.fixture(scope="module")
def cell():
    """Runs a cell's code, and gives what the notebook would show, by its type."""
    # A socket's path must be short, which pytest's own folders are not.
    with tempfile.TemporaryDirectory() as folder:
        kernel = KernelManager(
            transport="ipc", ip=f"{folder}/kernel", connection_file=f"{folder}/kernel.json"
        )
        kernel.kernel_spec_manager.kernel_dirs = []  # So that it is this very Python's.
        kernel.start_kernel(
            cwd=Path(life.__file__).parents[1], env=os.environ | {"IPYTHONDIR": folder}
        )
        client = kernel.client()

        def run(code):
            shown = {}

            def hear(message):
                content = message["content"]
                if message["msg_type"] == "error":
                    shown["error"] = f"{content['ename']}: {content['evalue']}"
                elif message["msg_type"] == "stream":
                    shown[content["name"]] = shown.get(content["name"], "") + content["text"]
                shown.update(content.get("data", {}))

            client.execute_interactive(
                code, output_hook=hear, stop_on_error=False, timeout=_PATIENCE_SECONDS
            )
            return shown

        try:
            client.start_channels()
            client.wait_for_ready(_PATIENCE_SECONDS)
            assert run("import life, numpy as np") == {}
            yield run
        finally:
            client.stop_channels()
            kernel.shutdown_kernel(now=True)


def test_an_array_advances(cell):
    shown = cell("life.advance(np.array([[0, 0, 0], [1, 1, 1], [0, 0, 0]], np.int8))")
    assert list(shown) == ["text/plain"]
    assert "".join(shown["text/plain"].split()) == "array([[0,1,0],[0,1,0],[0,1,0]],dtype=int8)"


def test_a_runs_frames_are_an_array(cell):
    shown = cell("life.frames(life.classic('r-pentomino'), 2, step=1103).sum((1, 2)).tolist()")
    assert json.loads(shown["text/plain"]) == [5, 116]


def test_a_mistake_is_named_and_the_kernel_goes_on(cell):
    assert cell("life.advance(np.zeros(3))")["error"].startswith(
        "LifeError: The cells must be rows"
    )
    assert "fewer frames" in cell("life.frames(life.classic('glider'), 10_000)")["error"]


@pytest.mark.parametrize("code", ["life.read('bo$2bo$3o!').pattern", "life.classic('glider')"])
def test_a_pattern_draws_itself(cell, code):
    shown = cell(code)
    assert shown.keys() == {"text/plain", "image/svg+xml", "image/png"}
    svg, [png] = drawn_svg(shown["image/svg+xml"]), frames_of(b64decode(shown["image/png"]))
    assert svg.size == png.size
    assert len(svg.getcolors()) == 2
