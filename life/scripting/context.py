"""All that one run of a script works on, and the user whom it talks to."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NoReturn, TypeAlias

from life.errors import LifeError
from life.formats import rule_files
from life.rules.rule import LIFE, Rule
from life.scripting.universe import Universe
from life.scripting.view import ScriptView
from life.world import World

Colour: TypeAlias = tuple[int, ...]


class Exit(BaseException):
    """The script has ended early, and what it has done stands."""


class Cancelled(BaseException):
    """The script needed an answer and got none."""


class User(ABC):
    """The page or the terminal."""

    @abstractmethod
    def show(self, text: str) -> None:
        """Put a text on the status line."""

    @abstractmethod
    def confirm(self, text: str, *, may_cancel: bool) -> bool:
        """Wait until a message has been read, if that can be done. False if the user cancels."""

    @abstractmethod
    def ask(self, prompt: str, initial: str, title: str) -> str | None:
        """None if the user cancels."""

    @abstractmethod
    def clipboard(self) -> str | None:
        """None if the user cancels."""

    @abstractmethod
    def see(self, context: "ScriptContext") -> None:
        """Show the board as it is now, if there is time and a place for that."""


@dataclass
class Settings:
    """What Golly keeps from one script to the next."""

    algorithm: tuple[str, Rule] = ("QuickLife", LIFE)
    """The one last chosen, and the rule at the time."""
    base: int | None = None
    exponent: int = 0
    cursor: str = "Draw"
    options: dict[str, int] = field(default_factory=dict)
    named_colours: dict[str, Colour] = field(default_factory=dict)
    folders: dict[str, Path] = field(default_factory=dict)

    def reset_step(self) -> None:
        self.base, self.exponent = None, 0


@dataclass(eq=False)
class ScriptLayer:
    universe: Universe
    """A clone shares it."""
    view: ScriptView = field(default_factory=ScriptView)
    given_as: int | None = None
    """Its index when the script began, if it was there."""
    own_name: str | None = None
    """A clone's."""
    colours: list[Colour] | None = None
    """A colour for each state, if a script has chosen them."""
    pattern_file: Path | None = None
    at_start: tuple[ScriptView, int] | None = None
    """The view and the step's exponent when the board left its starting generation."""
    stepping: tuple[tuple[str, Rule], int | None, int] | None = None
    """The settings' algorithm, base and exponent when it was last the current one."""

    @property
    def name(self) -> str:
        return self.universe.loaded.name if self.own_name is None else self.own_name

    @property
    def world(self) -> World:
        return replace(self.universe.world, name=self.name)


@dataclass
class ScriptContext:
    user: User
    layer: ScriptLayer
    """The current one."""
    folder: Path
    """The script's own."""
    data_folder: Path
    temporary_folder: Path
    layers: list[ScriptLayer] = field(default_factory=list)
    """By default, the current one alone."""
    settings: Settings = field(default_factory=Settings)
    copied: str | None = None
    """What the script has put on the clipboard."""
    given_rules: rule_files.Finder = rule_files.no_files
    rules_seen: dict[str, Rule] = field(default_factory=dict)
    """So that a script can go back, by name, to a rule whose file came with a pattern."""
    updates_itself: bool = False
    ending: Exit | Cancelled | None = None

    def __post_init__(self) -> None:
        self.layers = self.layers or [self.layer]

    @property
    def universe(self) -> Universe:
        return self.layer.universe

    def switch(self, layer: ScriptLayer) -> None:
        if layer.universe is not self.universe:
            self.universe.rest()
        settings = self.settings
        self.layer.stepping = stepping = settings.algorithm, settings.base, settings.exponent
        settings.algorithm, settings.base, settings.exponent = layer.stepping or stepping
        self.layer = layer

    def end(self, ending: Exit | Cancelled) -> NoReturn:
        """A bare `except:` can catch this, so every later command raises it again."""
        self.ending = ending
        raise ending

    def ask(self, prompt: str, initial: str = "", title: str = "") -> str:
        answer = self.user.ask(prompt, initial, title)
        return self.end(Cancelled()) if answer is None else answer

    def clipboard(self) -> str:
        text = self.user.clipboard() if self.copied is None else self.copied
        return self.end(Cancelled()) if text is None else text

    def find_rule(self, name: str) -> Rule | None:
        places = [self.named_folder("rules"), self.folder]
        places += [golly / "Rules"] if (golly := self._golly_folder()) else []
        folders = filter(Path.is_dir, places)
        in_use = [each.universe.loaded.rule for each in (self.layer, *self.layers)]
        known = rule_files.of([*in_use, *self.rules_seen.values()])
        looks_alone = None
        for find in (*map(rule_files.at, folders), known, self.given_rules):
            try:
                if rule := find(name):
                    return rule
            except LifeError as error:
                if error.message.key != "error.ruleFile.noTransitions":
                    raise
                looks_alone = error  # As in Golly, a file of colours or icons hides no rule.
        if looks_alone:
            raise looks_alone
        return None

    def _golly_folder(self) -> Path | None:
        """If the script is one of those in a copy of Golly."""
        above = (self.folder, *self.folder.parents)
        return next((it.parents[1] for it in above if it.match("Scripts/Python")), None)

    def named_folder(self, name: str) -> Path:
        own = {
            "app": self._golly_folder() or self.folder,
            "data": self.data_folder,
            "temp": self.temporary_folder,
            "rules": self.data_folder / "Rules",
            "files": self.folder,
            "download": self.data_folder / "Downloads",
        }
        return self.settings.folders.get(name) or own[name]
