"""What the command writes, to files and streams that do not behave."""

import os
import random
import resource
import stat
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import pytest

import life
from life.cli import console
from life.formats import saving

GLIDER = "bo$2bo$3o!"
WRITTEN = b"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
CONVERT = f"run '#rle={GLIDER}' -g 0 --engine python"
ESCAPES = "#N a\x1b]0;title\x07\n#C b\x9b2J\tc\nx = 3, y = 1\n3o!"


def soup(side):
    chance = random.Random(side)
    return life.World.from_array([chance.choices((0, 1), k=side) for _ in range(side)])


@pytest.fixture
def shell(tmp_path):
    """Runs a line of shell in an empty folder, where `life` and `python` are ours."""

    def run(line, *, room=resource.RLIM_INFINITY, **variables):
        environment = {
            "PATH": os.environ["PATH"],
            "PYTHONPATH": str(Path(life.__file__).parents[1]),
        }
        names = f'python() {{ "{sys.executable}" -B "$@"; }}; life() {{ python -m life "$@"; }}; '
        done = subprocess.run(
            ["sh", "-c", names + line],
            cwd=tmp_path,
            env=environment | variables,
            capture_output=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
            timeout=120,
        )
        return done.returncode, done.stdout, done.stderr

    return run


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("f.rle", "life run f.rle -o f.rle --engine python"),
        ("f.rle", "ln f.rle s; life run f.rle -o f.rle --engine python"),
        ("f.svg", "life render f.svg -o f.svg"),
        ("f.rle", """echo 'import golly; golly.save("f.rle", "rle")' > s; life script s f.rle"""),
        (
            "f.mc",
            """python -c 'import life; life.save(life.read(open(0).read()), "f.mc")' < f.mc""",
        ),
    ],
    ids=["run", "hard link", "render", "golly", "save"],
)
def test_a_full_disk_leaves_the_only_copy_whole(shell, tmp_path, name, line):
    only_copy = ("#Life 1.06\n" + "".join(f"{x} {y}\n" for x, y in soup(80).pattern)).encode()
    (tmp_path / name).write_bytes(only_copy)
    status, _, said = shell(line, room=2000)
    assert status == 1
    assert name.encode() in said.splitlines()[-1]
    assert b"too large" in said
    assert (tmp_path / name).read_bytes() == only_copy
    assert {path.name for path in tmp_path.iterdir()} <= {name, "s"}


def test_links_and_permissions_are_kept(tmp_path):
    real, soft, hard, new = (tmp_path / name for name in ("real", "soft", "hard", "new"))
    soft.symlink_to("real")
    saving.write_file(soft, b"first")
    new.touch()
    assert real.stat().st_mode == new.stat().st_mode
    real.chmod(0o640)
    saving.write_file(soft, b"second")
    assert (soft.is_symlink(), real.read_bytes()) == (True, b"second")
    assert stat.S_IMODE(real.stat().st_mode) == 0o640
    hard.hardlink_to(real)
    saving.write_file(real, b"3rd")
    assert hard.read_bytes() == b"3rd"


@pytest.fixture
def own_folder():
    """A folder in which permissions count, as they do not for root."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder)
    finally:
        os.seteuid(user)


def test_the_files_permission_decides_and_not_the_folders(own_folder):
    file, locked = own_folder / "file", own_folder / "locked"
    for path in (file, locked):
        path.write_bytes(b"the old content")
    locked.chmod(0o444)
    with pytest.raises(PermissionError, match="locked"):
        saving.write_file(locked, b"new")
    own_folder.chmod(0o555)
    saving.check_writable(file)
    saving.write_file(file, b"new")
    assert (file.read_bytes(), locked.read_bytes()) == (b"new", b"the old content")
    with pytest.raises(PermissionError, match="other"):
        saving.check_writable(own_folder / "other")


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        (f"{CONVERT} --to rle -o /dev/stdout", WRITTEN),
        (f"{CONVERT} --to rle -o /dev/null", b""),
        (f"{CONVERT} --to rle -o /dev/stdout >> log; cat log", WRITTEN),
        (f"{CONVERT} -o pipe.rle & cat pipe.rle; wait; test -p pipe.rle", WRITTEN),
        (f"{CONVERT} -o f.rle <&- >&- 2>&- && cat f.rle", WRITTEN),
        (f"{CONVERT} --to csv --rule HighLife 2>&-", b"0,1,0\n0,0,1\n1,1,1\n"),
    ],
)
def test_devices_pipes_and_streams_that_are_not_needed(shell, line, printed):
    assert shell(f"mkfifo pipe.rle; life {line}") == (0, printed, b"")


@pytest.mark.parametrize(
    "line", [f"{CONVERT} >&-", "--version >&-", "run - <&-", "link '#rle=o!' >&-"]
)
def test_a_closed_stream_that_is_needed_is_one_line_of_error(shell, line):
    status, _, said = shell(f"life {line}")
    assert (status, said[:6], said.count(b"\n")) == (1, b"life: ", 1)


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("line", ["run f.rle -g 0 --engine python", "link f.rle 2>/dev/null"])
def test_output_that_is_cut_off_is_a_failure(shell, tmp_path, line, unbuffered):
    life.save(soup(80), tmp_path / "f.rle")
    status, _, said = shell(f"life {line} > out", room=500, PYTHONUNBUFFERED=unbuffered)
    assert status == 1
    assert said.count(b"\n") <= 1


@pytest.mark.parametrize(
    "line", ["run - -o no/a.rle", "render - -o no/a.png", "script s.py - -o no/a.rle"]
)
def test_an_unwritable_output_is_found_before_anything_is_read(shell, line):
    status, _, said = shell(f": > s.py; echo nonsense | life {line}")
    assert (status, said.count(b"\n")) == (1, 1)
    assert said.endswith(f"{line[-8:]}: No such file or directory\n".encode())


def test_a_console_that_lacks_a_sign_gets_a_plain_one(shell):
    status, printed, said = shell("life identify '#rle=b2o$2o$bo!'", PYTHONIOENCODING="cp1251")
    assert (status, said) == (0, b"")
    assert b"6 x Glider" in printed


def test_control_characters_reach_a_file_and_no_terminal(shell, tmp_path):
    (tmp_path / "f.rle").write_text(ESCAPES, "utf-8")
    (tmp_path / "s.py").write_text("import golly; golly.show(golly.getinfo())")
    comments = b"#N a\\x1b]0;title\\x07\n#C b\\x9b2J\tc\n"
    assert shell("life run f.rle -g 0")[1].startswith(comments)
    assert shell("life script s.py f.rle")[1].startswith(comments)
    assert shell("life run f.rle -g 0 -o g.rle")[0] == 0
    assert life.read(tmp_path / "g.rle") == life.read(ESCAPES)


@pytest.mark.parametrize("call", ["note", "warn", "error", "exit"])
def test_a_scripts_messages_steer_no_terminal(shell, tmp_path, call):
    (tmp_path / "f.rle").write_text(ESCAPES, "utf-8")
    (tmp_path / "s.py").write_text(f"import golly; golly.{call}(golly.getname())")
    _, printed, said = shell("life script s.py f.rle")
    assert printed + said == b"a\\x1b]0;title\\x07\n"


@pytest.mark.parametrize(
    "line", ['run "$N"', 'render "#rle=o!" -o "$N.svg"', 'link - "$N"', 'check "$N.py"']
)
def test_control_characters_in_a_files_name_are_spelt_out(shell, line):
    _, printed, said = shell(f': > "$N.py"; life {line}', N="a\x1b[2J\n\udcff")
    assert b"a\\x1b[2J\\n\\udcff" in printed + said
    assert b"\x1b" not in printed + said


def test_a_warning_is_one_note_however_often_it_comes(capsys):
    with console.warnings_as_notes():
        for text in ("slow", "slow", "other"):
            warnings.warn(text, life.LifeWarning, stacklevel=1)
    assert capsys.readouterr().err == "life: note: slow\nlife: note: other\n"
