import os
import shutil
import threading
from pathlib import Path

import pytest

from life.site import builder
from life.site.server import Server
from tests.browsers.windows import PROGRAMS, open_window
from tests.e2e.harness import SUB_PATH

_NAMED = os.environ.get("LIFE_BROWSERS", "").split()


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The folder that LIFE_SITE names, or else a new build."""
    if named := os.environ.get("LIFE_SITE"):
        return Path(named)
    builder.build(folder := tmp_path_factory.mktemp("built"))
    return folder


@pytest.fixture(scope="session")
def site(built, tmp_path_factory):
    root = tmp_path_factory.mktemp("served")
    shutil.copytree(built, root / SUB_PATH)
    with Server(root, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.url + SUB_PATH
        server.shutdown()


@pytest.fixture(params=_NAMED or list(PROGRAMS))
def browser(request):
    if not _NAMED and not shutil.which(PROGRAMS[request.param]):
        pytest.skip(f"{PROGRAMS[request.param]} is not installed")
    return request.param


@pytest.fixture
def window(browser):
    with open_window(browser) as opened:
        yield opened
        assert opened.faults() == []
