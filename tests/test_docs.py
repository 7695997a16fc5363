"""The manual points only at what exists, and so does the code that points at the manual."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / target).resolve() if target else page, anchor


@each_page
def test_links_lead_to_a_file_and_its_heading(page):
    broken = [
        (target, anchor)
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


@each_page
def test_paths_exist(page):
    """Capitals, as in `static/NAME/panel.js`, stand for any name."""
    paths = re.findall(r"`((?:life|static|tests|docs|\.ci)/[\w./*-]*)", prose(page))
    patterns = {re.sub(r"[A-Z]{2,}", "*", path).rstrip("/") for path in paths}
    assert {pattern for pattern in patterns if not any(ROOT.glob(pattern))} == set()


def test_the_readme_leads_to_every_page():
    assert set(PAGES[1:]) <= {target for target, _ in links(PAGES[0])}


def test_the_code_names_only_pages_that_exist():
    named = {
        ROOT / name
        for pattern in ("life/**/*.py", "static/**/*.js", "tests/**/*.py")
        for source in ROOT.glob(pattern)
        for name in re.findall(r"docs/[\w-]+\.md", source.read_text("utf-8"))
    }
    assert named
    assert named <= set(PAGES)
