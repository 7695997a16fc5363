"""The patterns in Debian's golly package, which a site may publish with their licence."""

import html
import re
from collections.abc import Iterator
from pathlib import Path

from life.errors import LifeError
from life.library.index import rule_named_in
from life.rules.rule import Rule
from life.site.collection import Collection, File, files_in

SHARE = Path("/usr/share")


def collection() -> Collection:
    package = SHARE / "golly"
    patterns, rules = package / "Patterns", package / "Rules"
    credit = [package / "Help/about.html", package / "Help/credits.html"]
    terms = [SHARE / "doc/golly/copyright", SHARE / "common-licenses/GPL-2"]
    for path in (patterns, rules, *credit, *terms):
        if not path.exists():
            raise LifeError("golly.package", path=path)
    licence = "\n\n\n".join(["Golly's patterns and rule files", *map(_text_of, credit + terms)])
    return Collection("golly", "Golly", patterns, _files(patterns, rules), licence + "\n")


def _files(patterns: Path, rules: Path) -> Iterator[File]:
    """The patterns that can run here, and the files of those rules that are not built in."""
    needed = set()
    for name, content in files_in(patterns):
        rule = rule_named_in(content)
        try:
            Rule(rule or "Life")
        except LifeError as error:
            if error.message.key.startswith("error.family."):
                continue
            needed.add(rule.lower())
        yield name, content
    for file in sorted(rules.glob("*.rule")):
        if file.stem.lower() in needed:
            yield f"Rules/{file.name}", file.read_bytes()


def _text_of(path: Path) -> str:
    text = path.read_text("utf-8", "replace")
    if path.suffix == ".html":
        text = html.unescape(re.sub(r"<[^>]*>", "", text))
    return re.sub(r"\n\s*\n", "\n\n", text).strip("\n")
