import subprocess
import sys
from pathlib import Path

import pytest

import life
from life.cli.main import main
from tests.pictures.reading import dark_cells, drawn_svg, frames_of, shape_in

GLIDER = "#rle=bo$2bo$3o!"
SHAPE = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


@pytest.mark.parametrize("name", ["out.png", "out.svg", "OUT.GIF"])
def test_the_extension_chooses_the_format(tmp_path, capsys, name):
    (tmp_path / "in.rle").write_text("bo$2bo$3o!")
    out = tmp_path / name
    assert main(["render", str(tmp_path / "in.rle"), "-o", str(out), "--theme", "print"]) == 0
    image = drawn_svg(out.read_text()) if "svg" in name else frames_of(out.read_bytes())[0]
    assert shape_in(image, 32) == SHAPE
    said = capsys.readouterr().out
    assert said.startswith(f"{out}: {image.width} × {image.height} px")
    assert ("period 4" in said) == ("GIF" in name)


def test_it_can_run_the_pattern_first_and_show_one_area(tmp_path):
    options = ["-g", "4e3", "--area=999,998,6,7", "--cell-size", "3", "--theme", "print"]
    assert main(["render", GLIDER, "-o", str(tmp_path / "out.png"), *options]) == 0
    [image] = frames_of((tmp_path / "out.png").read_bytes())
    assert dark_cells(image, 3) == {(x + 1, y + 2) for x, y in SHAPE}


@pytest.mark.parametrize(
    ("name", "option", "cause"),
    [
        ("out.jpg", "--no-grid", ".png, .svg, .gif"),
        ("out.png", "--area=1,2,3", "not an area"),
        ("out.png", "--area=0,0,-3,3", "not an area"),
        ("out.gif", "--step=0", "Generations a frame"),
    ],
)
def test_a_refusal_leaves_an_earlier_file_alone(tmp_path, capsys, name, option, cause):
    (tmp_path / name).write_text("earlier")
    assert main(["render", GLIDER, "-o", str(tmp_path / name), option]) == 1
    assert cause in capsys.readouterr().err
    assert (tmp_path / name).read_text() == "earlier"


@pytest.mark.parametrize(("name", "status"), [("out.svg", 0), ("out.png", 1)])
def test_only_svg_works_without_pillow(tmp_path, name, status):
    command = [sys.executable, "-S", "-m", "life", "render", GLIDER, "-o", tmp_path / name]
    done = subprocess.run(command, cwd=Path(life.__file__).parents[1], capture_output=True)
    assert (done.returncode, b"need Pillow" in done.stderr) == (status, bool(status))
