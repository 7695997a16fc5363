"""All that one run of a script works on, and the user whom it talks to."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn, TypeAlias

from life.formats import rule_files
from life.rules.rule import LIFE, Rule
from life.scripting.universe import Universe
from life.scripting.view import ScriptView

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


@dataclass
class ScriptContext:
    user: User
    universe: Universe
    folder: Path
    """The script's own."""
    data_folder: Path
    temporary_folder: Path
    view: ScriptView = field(default_factory=ScriptView)
    settings: Settings = field(default_factory=Settings)
    colours: list[Colour] | None = None
    """A colour for each state, if a script has chosen them."""
    copied: str | None = None
    """What the script has put on the clipboard."""
    pattern_file: Path | None = None
    given_rules: rule_files.Finder = rule_files.no_files
    rules_seen: dict[str, Rule] = field(default_factory=dict)
    """So that a script can go back, by name, to a rule whose file came with a pattern."""
    updates_itself: bool = False
    at_start: tuple[ScriptView, int] | None = None
    """The view and the step's exponent when the board left its starting generation."""
    ending: Exit | Cancelled | None = None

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
        folders = filter(Path.is_dir, (self.named_folder("rules"), self.folder))
        known = rule_files.of([self.universe.loaded.rule, *self.rules_seen.values()])
        return rule_files.first_of(*map(rule_files.at, folders), known, self.given_rules)(name)

    def named_folder(self, name: str) -> Path:
        own = {
            "app": self.folder,
            "data": self.data_folder,
            "temp": self.temporary_folder,
            "rules": self.data_folder / "Rules",
            "files": self.folder,
            "download": self.data_folder / "Downloads",
        }
        return self.settings.folders.get(name) or own[name]
