"""What the page imports to start runs wherever Python does, with nothing installed."""

import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import life
from life.site import libraries

PACKAGE = Path(life.__file__).parent


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_the_core_imports_only_the_standard_library():
    foreign = {
        (path.relative_to(PACKAGE).parts[0], name)
        for path in PACKAGE.rglob("*.py")
        if path.parent.name != "browser" and path.name != "wheel_hook.py"
        for name in imported_by(path)
        if name not in {"life", *sys.stdlib_module_names}
    }
    assert foreign <= {
        ("wasm", "wasmtime"),
        ("pictures", "PIL"),
        ("pictures", "pymupdf_fonts"),
        ("formats", "chardet"),
        ("cli", "distributed"),
        ("api.py", "numpy"),
    }


def test_the_command_runs_without_installed_packages():
    command = [sys.executable, "-S", "-m", "life", "run", "-", "--to", "csv"]
    done = subprocess.run(command, input="3o!", cwd=PACKAGE.parent, capture_output=True, text=True)
    assert (done.stdout, done.returncode) == ("1\n1\n1\n", 0)


def test_importing_the_package_leaves_the_heavy_parts_for_later():
    script = "import life, sys; life.read(b'3o!').to_list(); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=PACKAGE.parent, capture_output=True, text=True
    )
    imported = set(done.stdout.split())
    assert "life.api" in imported
    assert not imported & {"numpy", "PIL", "chardet", "life.analysis", "life.pictures"}


def test_a_clone_with_nothing_installed_fetches_the_decoder_or_says_why_not(tmp_path):
    clone, wheels = tmp_path / "clone", tmp_path / "wheels"
    shutil.copytree(PACKAGE, clone / "life")
    shutil.copy(PACKAGE.parent / "pyproject.toml", clone)
    wheels.mkdir()

    def run():
        return subprocess.run(
            [sys.executable, "-S", "-m", "life", "run", "-"],
            input="#N Gödel\n3o!".encode(),
            cwd=clone,
            env=os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(wheels)},
            capture_output=True,
        )

    refused = run()
    assert refused.returncode == 1
    assert re.match(rb"life: .* need chardet==", refused.stderr.splitlines()[-1])

    name, content = f"chardet-{libraries.version()}", tmp_path / "content"
    libraries.copy_to(content)
    shutil.copytree(
        libraries.distribution().locate_file(f"{name}.dist-info"), content / f"{name}.dist-info"
    )
    archive = shutil.make_archive(tmp_path / name, "zip", content)
    wheel = Path(archive).rename(wheels / f"{name}-py3-none-any.whl")
    assert "#N Gödel".encode() in run().stdout
    wheel.unlink()
    assert run().stderr == b""
