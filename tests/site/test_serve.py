"""`life serve`, from the checkout and from an installed wheel."""

import os
import re
import runpy
import socket
import subprocess
import sys
import venv
from contextlib import contextmanager
from http.client import HTTPConnection

import pytest

from life.cli.main import main
from life.site import libraries
from life.site.runtime import CHECKOUT


@contextmanager
def serving(*command, flags=(), **options):
    """Run the command, and give a function that fetches a path from it."""
    arguments = [*command, "serve", "--port", "0", "--no-browser", *flags]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            port = re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())[1]

            def fetch(path):
                connection = HTTPConnection("127.0.0.1", int(port), timeout=30)
                connection.request("GET", path)
                response = connection.getresponse()
                answer = response.status, response.headers.get_content_type(), response.read()
                connection.close()
                return answer

            yield fetch
        finally:
            server.terminate()
    assert server.returncode == 0


def test_serve_gives_the_built_site_and_tidies_up(tmp_path):
    built, scratch = tmp_path / "built", tmp_path / "scratch"
    scratch.mkdir()
    main(["build", str(built)])
    environment = os.environ | {"TMPDIR": str(scratch)}
    with serving(sys.executable, "-m", "life", cwd=CHECKOUT, env=environment) as fetch:
        assert fetch("/") == (200, "text/html", (built / "index.html").read_bytes())
        assert fetch("/runtime/pyodide/pyodide.mjs")[1] == "text/javascript"
        assert fetch("/runtime/pyodide/pyodide.asm.wasm")[1] == "application/wasm"
        assert fetch("/pyproject.toml")[0] == 404
    assert not list(scratch.glob("life-lab-*"))


def test_a_port_in_use_is_one_line_of_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        command = [sys.executable, "-m", "life", "serve", "--no-browser", "--port", port]
        done = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True, timeout=120)
    assert done.returncode == 1
    assert re.fullmatch(rf"life: .*{port}.*\n", done.stderr)


def test_an_installed_wheel_serves_without_node_or_the_checkout(tmp_path):
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    offline = ["--no-deps", "--no-index"]
    subprocess.run(
        [*pip, "wheel", *offline, "--no-build-isolation", "-w", tmp_path, CHECKOUT], check=True
    )
    (wheel,) = tmp_path.glob("life_lab-*.whl")
    venv.create(tmp_path / "venv", symlinks=True)
    programs = tmp_path / "venv" / "bin"
    subprocess.run([*pip, "--python", programs / "python", "install", *offline, wheel], check=True)
    libraries.copy_to(next(tmp_path.glob("venv/lib/*/site-packages")))

    (tmp_path / "finds").mkdir()
    (tmp_path / "finds" / "walker.rle").write_text("#N Little walker\nbo$2bo$3o!")

    options = {"flags": ["--patterns", "finds"], "cwd": tmp_path, "env": {"PATH": str(programs)}}
    with serving(programs / "life", **options) as fetch:
        assert b"Little walker" in fetch("/patterns.json")[2]
        assert fetch("/patterns.zip")[0] == 200
        assert b'<symbol id="icon-play"' in fetch("/")[2]
        for path in ("life.zip", "runtime/pyodide/pyodide.asm.wasm", "THIRD-PARTY-NOTICES.txt"):
            assert fetch(f"/{path}")[0] == 200


@pytest.mark.parametrize(("platform", "reuses"), [("win32", False), ("linux", True)])
def test_the_address_is_not_reused_where_that_would_share_it(
    tmp_path, monkeypatch, platform, reuses
):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        server_class = runpy.run_path(str(CHECKOUT / "life/site/server.py"))["Server"]
    with server_class(tmp_path, 0) as server:
        assert bool(server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)) == reuses
