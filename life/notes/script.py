"""The syntax of a script: commands between `[[` and `]]` in comments, read and replaced."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from life import limits

Comments: TypeAlias = tuple[str, ...]
Words: TypeAlias = tuple[str, ...]

CAPTION = '"'
"""Stands for the name of the command that is just a quoted text."""

# A text ends at a word that ends in a quotation mark. One that is left open must not swallow notes.
_TOKEN = re.compile(r'"(?:(?!\n\[\[\s)[\s\S]){0,4000}?"(?![^\s{}])|[^\s{}]++')
SECTION = re.compile(
    rf"(?<!\S)\[\[(?=\s)((?:[\s{{}}]++(?!\]\](?!\S))(?:{_TOKEN.pattern}))*+)(?:[\s{{}}]++\]\])?"
)
_NAME = re.compile("[A-Z][A-Z0-9]*")
_RUNS = re.compile(r"[0-9bo.$A-Xp-z]*!?(?:\[[0-9]+\])?")
# Folded cells can look like a command. No command has a digit amid its name, or only A to F.
_STATES = re.compile("[A-F]+|(?!STATE1)[A-X]*[0-9]+[A-X][0-9A-X]*")
_ENDLESS = float("inf")
_JOINER = "\N{WORD JOINER}"
"""Invisible. It keeps a user's `"` from ending a text, and their `\\n` from breaking a line."""

TURNS = ("IDENTITY", "FLIP", "FLIPX", "FLIPY", "SWAPXY", "SWAPXYFLIP", "RCW", "RCCW")
_MODIFIERS = {"OFF", "FIXED", "ALL", "EVERY", "INITIAL", "LEFT", "RIGHT", "CENTER", "XT", "YT"}
_NAMES_TAKEN = {
    **dict.fromkeys(("COLOR", "COLOUR", "RLE"), 2),
    **dict.fromkeys(("THEME", "SHADER", "TITLE", "LINEAR", "BEZIER", "RANDSEED", "RANDCHANCE"), 1),
    **dict.fromkeys(("PASTE", "PASTEMODE", "RECIPE"), 1),
}
"""So many words after these are theirs, even one such as the GRID of `COLOR GRID Blue`."""


class Command(NamedTuple):
    name: str
    words: Words
    start: int
    end: int
    """Its place in the comments, joined by line feeds."""


def as_number(word: str) -> float | None:
    """Such as `-2.5` or `1/4`."""
    over, slash, under = word.partition("/")
    try:
        value = float(over) / (float(under) if slash else 1)
    except (ValueError, ZeroDivisionError):
        return None
    return value if abs(value) < _ENDLESS else None


def numbers(words: Words) -> list[float]:
    return [value for value in map(as_number, words) if value is not None]


def spelt(value: float) -> str:
    return f"{round(value, 4) + 0.0:.4f}".rstrip("0").rstrip(".")


def as_zoom(word: str) -> float:
    """Pixels a cell. A script says -4 for a quarter."""
    value = as_number(word) or 1
    return value if value > 0 else -1 / value


def spelt_zoom(zoom: float) -> str:
    return spelt(zoom if zoom >= 1 else max(1 - limits.NOTE_REACH, -1 / zoom))


def is_quoted(word: str) -> bool:
    return len(word) > 1 and word[0] == word[-1] == '"'


def quoted(text: str) -> str:
    escaped = text.replace("#", "##").replace('"', f'"{_JOINER}').replace("\\", f"\\{_JOINER}")
    return '"' + "\\n".join(line.strip() for line in escaped.strip().splitlines()) + '"'


def unquoted(word: str) -> str:
    text = " ".join(line.strip() for line in word[1:-1].split("\n")).replace("\\n", "\n")
    return text.replace("##", "#").replace(f'"{_JOINER}', '"').replace(f"\\{_JOINER}", "\\")


def fits(command: Command, shapes: Mapping[str, str]) -> bool:
    """Whether the command has a shape here, and its words are of that shape.

    A shape is a regular expression over the words, each followed by a space. In it a number is
    `p` if positive, `z` if zero and `m` if negative, and `n` is any. A quoted text is `q`,
    and a number beyond `NOTE_REACH` is `far`, which no shape takes.
    """
    if command.name not in shapes:
        return False
    kinds = "".join(_kind(word) + " " for word in command.words)
    return bool(re.fullmatch(shapes[command.name].replace("n ", "[pzm] "), kinds))


def _kind(word: str) -> str:
    if (value := as_number(word)) is not None:
        if abs(value) >= limits.NOTE_REACH:
            return "far"
        return "p" if value > 0 else "m" if value < 0 else "z"
    return "q" if is_quoted(word) else word if word.isupper() else "w"


@lru_cache(maxsize=4)
def commands(comments: Comments) -> tuple[Command, ...]:
    found: list[Command] = []
    recipes: set[str] = set()
    for section in SECTION.finditer("\n".join(comments)):
        name, start, end = "", 0, 0
        words: list[str] = []
        for token in _TOKEN.finditer(section[1]):
            word, at = token[0], section.start(1) + token.start()
            if name == "RECIPE" and not words:
                recipes.add(word)
            if name and (_belongs(word, name, words) or (name == "PASTET" and word in recipes)):
                words.append(word)
            else:
                found += [Command(name, tuple(words), start, end)] if name else []
                name, words, start = (CAPTION, [word], at) if is_quoted(word) else (word, [], at)
            end = at + len(word)
        found += [Command(name, tuple(words), start, end)] if name else []
    return tuple(command for command in found if command.name != "[[")


def _belongs(word: str, name: str, words: list[str]) -> bool:
    """Whether a word goes on with the command before it."""
    if len(words) < _NAMES_TAKEN.get(name, 0):
        return word != "PASTE" or name != "PASTEMODE"
    if name == CAPTION or (name == "LABEL" and words and is_quoted(words[-1])):
        return False
    if is_quoted(word):
        return name == "LABEL"
    if word in _MODIFIERS or word in TURNS or as_number(word) is not None:
        return True
    if name not in ("PASTE", "RLE") or not _RUNS.fullmatch(word):
        return False
    is_open = not words[-1].endswith(("!", "]")) and as_number(words[-1]) is None
    return not _NAME.fullmatch(word) or (is_open and bool(_STATES.fullmatch(word)))


def said(name: str, words: Iterable[str]) -> str:
    return " ".join(words if name == CAPTION else [name, *words])


def rewritten(comments: Comments, new: Mapping[int, str], added: Iterable[str] = ()) -> Comments:
    """With other text for some commands, by their number, and a line for each that is added."""
    text, old, pieces, at = "\n".join(comments), commands(comments), [], 0
    for number in sorted(new):
        # No comment has a NUL, so that can mark where something was taken out.
        pieces += [text[at : old[number].start], new[number] or "\0"]
        at = old[number].end
    marked = re.sub(r"\[\[\s*+\0[\s\0]*+\]\]", "\0", "".join([*pieces, text[at:]]))
    lines = [line for line in marked.split("\n") if "\0" not in line or line.strip(" \0")]
    kept = [re.sub(" ?\0", "", line) for line in lines] if comments else []
    return tuple("\n".join([*kept, *(f"[[ {line} ]]" for line in added)]).splitlines())


class Item(NamedTuple):
    """A command such as LABEL, with the settings such as LABELSIZE that were in force for it."""

    name: str
    words: Words
    settings: dict[str, Words]
    place: int | None = None
    """The number of the command that it was read from."""


class Family(NamedTuple):
    """Commands that make items, and those that set something for all the items after them."""

    shapes: dict[str, str]
    defaults: dict[str, dict[str, Words]]
    """For the name of each kind of item, its settings as they are at first."""

    def read(self, comments: Comments) -> list[Item]:
        items: list[Item] = []
        given: dict[str, Words] = {}
        for place, command in enumerate(commands(comments)):
            name, words = command[:2]
            if not fits(command, self.shapes):
                continue
            if name in self.defaults:
                usual = self.defaults[name]
                settings = {key: given.get(key, usual[key]) for key in usual}
                items.append(Item(name, words, settings, place))
            else:
                given[name] = words
        return items

    def written(self, comments: Comments, items: list[Item]) -> Comments:
        """With these items for the family's. Each stays among the commands that stood round it."""
        if items == self.read(comments):
            return comments
        old = enumerate(commands(comments))
        new = {place: "" for place, command in old if fits(command, self.shapes)}
        added: list[str] = []
        given: dict[str, Words] = {}
        for item in sorted(items, key=lambda it: (it.place is None, it.place or 0)):
            usual = self.defaults[item.name]
            changed = {
                key: words
                for key, words in item.settings.items()
                if words != given.get(key, usual[key])
            }
            given.update(changed)
            text = " ".join(said(*each) for each in [*changed.items(), item[:2]])
            if item.place is None:
                added.append(text)
            else:
                new[item.place] = f"{new[item.place]} {text}".lstrip()
        return rewritten(comments, new, added)
