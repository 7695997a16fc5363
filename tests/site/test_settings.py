"""life-lab.toml, and what the build and `life link` make of it."""

import json
import re
from html import unescape
from pathlib import Path

import pytest
from PIL import Image

import life
from life.cli.main import main
from life.site import builder, golly, settings
from life.site.runtime import CHECKOUT
from tests.app.samples import GLIDER, TRILLION_BLOCKS
from tests.storage.samples import shelf

TITLE = 'Ann\'s <b>"Жизнь"</b> & \\1'


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plain")
    builder.build(folder)
    return folder


@pytest.fixture(autouse=True)
def installed_package_in_an_empty_folder(plain, tmp_path, monkeypatch):
    monkeypatch.setattr(builder, "PREBUILT", plain)
    monkeypatch.chdir(tmp_path)


def choose(**values):
    lines = [f"{name} = {json.dumps(value)}" for name, value in values.items()]
    settings.FILE.write_text("\n".join(["[site]", *lines]), "utf-8")


def built(*flags):
    assert main(["build", "site", *flags]) == 0
    return Path("site")


def metas(page):
    found = re.findall(
        r'<meta\s+(?:name|property)="([^"]+)"\s+content="([^"]*)"', page.read_text("utf-8")
    )
    assert len([name for name, _ in found if name == "og:title"]) == 1
    return {name: unescape(content) for name, content in found}


def test_the_projects_own_table_is_sound_and_lists_every_setting(monkeypatch):
    monkeypatch.chdir(CHECKOUT)
    names = re.findall(r"(?m)^(\w+) =", settings.FILE.read_text("utf-8"))
    assert names == list(vars(settings.read()))


def test_with_no_settings_a_site_names_no_address(plain):
    tags = metas(plain / "index.html")
    assert (tags["life-manual"], tags["life-source"], tags["og:image"]) == ("", "", "preview.png")
    assert (tags["og:title"], tags["og:description"]) == ("Life Lab", tags["description"])


def test_the_title_and_addresses_reach_both_pages_as_text():
    choose(title=TITLE, address="https://example.org/life", source="https://example.org/code")
    site = built()
    for name in ("index.html", "embed.html"):
        tags, page = metas(site / name), (site / name).read_text("utf-8")
        assert (tags["og:title"], tags["og:image"]) == (
            TITLE,
            "https://example.org/life/preview.png",
        )
        assert unescape(re.search("<title>([^<]*)</title>", page)[1]) == TITLE
    tags = metas(site / "index.html")
    assert (tags["application-name"], tags["life-source"], tags["life-manual"]) == (
        TITLE,
        "https://example.org/code",
        "https://example.org/code#docs",
    )
    assert json.loads((site / "static/manifest.json").read_text("utf-8"))["name"] == TITLE


def test_a_flag_goes_before_the_table_unless_it_is_empty():
    for folder in ("ours", "theirs"):
        Path(folder).mkdir()
        Path(folder, "glider.rle").write_text(GLIDER)
    choose(address="https://example.org/", source="https://example.org/code", patterns="ours")
    assert json.loads((built() / "patterns.json").read_text())["name"] == "ours"
    site = built("--patterns", "theirs", "--base-url", "https://example.com", "--source-url", "")
    assert json.loads((site / "patterns.json").read_text())["name"] == "theirs"
    tags = metas(site / "index.html")
    assert tags["og:image"] == "https://example.com/preview.png"
    assert tags["life-source"] == "https://example.org/code"


def test_collections_stay_out_of_the_offline_copy(plain):
    Path("ours").mkdir()
    Path("ours/glider.rle").write_text(GLIDER)
    site = built("--patterns", "ours")
    with_it, without = (json.loads((it / "version.json").read_text()) for it in (site, plain))
    assert with_it["files"].keys() == without["files"].keys()


def test_golly_is_a_switch_that_needs_its_package(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(golly, "SHARE", tmp_path)
    for value, flags, said in (
        (True, [], "needs Debian's golly package"),
        (False, ["--golly"], "needs Debian's golly package"),
        ("yes", [], "must be true or false"),
    ):
        choose(golly=value)
        assert main(["build", "site", *flags]) == 1
        assert said in capsys.readouterr().err
    assert not Path("site").exists()


def test_the_opening_pattern_is_a_file_with_its_rule_beside_it_or_a_link():
    Path("first").mkdir()
    Path("first/Drift.rule").write_text(shelf("rule-files")["Drift"], "utf-8")
    Path("first/comet.rle").write_text("#N Comet\nx = 1, y = 1, rule = Drift\nA!")
    for opening, facts in [
        ("first/comet.rle", ("Comet", "Drift", 1)),
        ("https://example.org/#rle=3o!&name=Row", ("Row", "B3/S23", 3)),
    ]:
        choose(opening=opening)
        world = life.read((built() / "opening.txt").read_text("utf-8"))
        assert (world.name, world.notation, world.pattern.population) == facts


@pytest.mark.parametrize("text", [None, GLIDER, "o$" * 500 + "!", TRILLION_BLOCKS], ids=range(4))
def test_the_preview_shows_all_of_the_opening_pattern(text):
    if text:
        Path("first.txt").write_text(text)
        choose(opening="first.txt")
    with Image.open(built() / "preview.png") as image:
        assert image.size == (1200, 630)
        bright = image.convert("L").point(lambda level: 255 * (level > 100))
    left, top, right, bottom = bright.getbbox()
    assert min(left, top, 1200 - right, 630 - bottom) >= 20
    assert bottom - top > 200


@pytest.mark.parametrize(
    ("address", "flags", "expected"),
    [
        ("", [], "http://127.0.0.1:8000/"),
        ("https://example.org/life", [], "https://example.org/life/"),
        ("https://example.org/life/index.html", [], "https://example.org/life/"),
        ("https://example.org/", ["--base-url", "https://example.com/a"], "https://example.com/a"),
        ("nonsense", ["--base-url", ""], ""),
    ],
)
def test_a_link_leads_to_the_sites_address(address, flags, expected, capsys):
    choose(address=address)
    assert main(["link", "#rle=3o!", *flags]) == 0
    assert capsys.readouterr().out.startswith(f"{expected}#b1=")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[site", "not valid TOML"),
        ('title = "Mine"', "“title” is outside it"),
        ("site = 3", "“site” is outside it"),
        ('[site]\ntitel = "Mine"', "unknown setting, “titel”"),
        ("[site]\ntitle = 3", "“title” in life-lab.toml must be text"),
        ('[site]\naddress = "example.org"', "address must start with https://"),
        ('[site]\nsource = "javascript:void(0)"', "source must start with https://"),
        ('[site]\nopening = "gone.rle"', "opening pattern “gone.rle”"),
        ('[site]\nopening = "#b1=abc"', "cut off"),
        ('[site]\npatterns = "gone"', "gone is not one"),
    ],
)
def test_a_bad_table_is_one_line_that_names_the_cause(text, cause, capsys):
    settings.FILE.write_text(text)
    assert main(["build", "site"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
    assert not Path("site").exists()


def test_the_style_sheets_have_safaris_prefixes(plain):
    text = "".join(path.read_text("utf-8") for path in plain.rglob("*.css"))
    assert text.count("-webkit-user-select:") == len(re.findall(r"[{;]user-select:", text)) > 0


def test_a_built_page_does_not_speak_of_the_pages_setting(plain):
    assert "Deploy from a branch" not in (plain / "index.html").read_text("utf-8")
