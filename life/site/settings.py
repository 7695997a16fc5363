"""The table `[site]` in life-lab.toml: what the owner of a site chooses about it."""

import re
import tomllib
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from life import api
from life.errors import LifeError
from life.formats.link import fragment_in
from life.world import World

FILE = Path("life-lab.toml")
"""In the current folder, like the paths in it."""

USUAL_TITLE = "Life Lab"

_ADDRESS = re.compile(r"https?://[^\s/?#]+[^\s?#]*")


@dataclass(frozen=True)
class Settings:
    """An empty text leaves the choice to the builder."""

    title: str = USUAL_TITLE
    address: str = ""
    source: str = ""
    opening: str = ""
    patterns: str = ""
    golly: bool = False

    def __post_init__(self) -> None:
        for name, value in (("address", self.address), ("source", self.source)):
            if value and not _ADDRESS.fullmatch(value):
                raise LifeError("settings.address", name=name, value=value)

    @property
    def home(self) -> str:
        """The address as a folder, to which a file's name or a link's fragment can be added."""
        return self.address and self.address.removesuffix("/index.html").rstrip("/") + "/"

    @property
    def manual(self) -> str:
        """The README's table of the docs, which the repository's front page shows."""
        return self.source and f"{self.source}#docs"

    def opening_world(self) -> World | None:
        """A rule file that the pattern needs is looked for beside it."""
        if not self.opening:
            return None
        try:
            if fragment_in(self.opening):
                return api.read(self.opening)
            return api.read(Path(self.opening), rule_file=Path(self.opening).parent)
        except (LifeError, OSError) as error:
            raise LifeError("settings.opening", value=self.opening, cause=error) from None


def read(**flags: str | bool | None) -> Settings:
    """A flag that is given takes the place of the table's value."""
    given: list[tuple[str, Any]] = [*_table().items(), *flags.items()]
    return Settings(**{name: value for name, value in given if value})


def _table() -> dict[str, str | bool]:
    try:
        tables = tomllib.loads(FILE.read_text("utf-8-sig"))
    except FileNotFoundError:
        return {}
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise LifeError("settings.syntax", file=FILE, cause=error) from None
    table = tables.pop("site", {})
    if tables or not isinstance(table, dict):
        raise LifeError("settings.table", file=FILE, name=next(iter(tables), "site"))
    known = {field.name: field.type for field in fields(Settings)}
    for name, value in table.items():
        if name not in known:
            raise LifeError("settings.unknown", file=FILE, name=name, known=", ".join(known))
        if type(value) is not known[name]:
            is_text = known[name] is str
            raise LifeError("settings.text" if is_text else "settings.switch", file=FILE, name=name)
    return {name: it.strip() if isinstance(it, str) else it for name, it in table.items()}
