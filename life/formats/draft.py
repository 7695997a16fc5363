"""What a reader collects on its way to a world."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from life import limits
from life.errors import LifeError, Message
from life.formats import rule_files
from life.geometry import Point
from life.pattern import pattern_of
from life.quadtree.memos import in_slices
from life.quadtree.nodes import Node
from life.rules.rule import LIFE, Rule, file_text
from life.tasks import Task, stage
from life.topology import Topology, shift_notices
from life.world import World, check_states

BLANK = r"[^\S\n]*+"
"""Any space within a line, the non-breaking kinds included. It never backtracks."""

_SPACES = [*range(9, 14), *range(0x1C, 0x21), 0x85, 0xA0, 0x1680, *range(0x2000, 0x200B)]
_RARE_SPACES = [0x2028, 0x2029, 0x202F, 0x205F, 0x3000]
NO_SPACES = dict.fromkeys([*_SPACES, *_RARE_SPACES, 0xAD, 0x200B, 0x2060, 0xFEFF])
"""For `str.translate`: drops spaces, and the invisible marks that web pages put in long lines."""

AUTHOR = "Author: "

# A notation, or a name that plainly ends: "Life without Dearth" is not Life.
_RULE_AMID_WORDS = re.compile(
    r"^(\S*[0-9/]\S*?)[,;]?\s|^(\S+?)(?:[,;]\s|\s+[(#\[])|\b(B[0-9][\w-]{0,99}/S[\w/-]*)"
)


class LinkView(NamedTuple):
    """Where the sender of a link was looking."""

    x: int
    y: int
    """The centre, in sixteenths of a cell."""
    zoom: int
    """256 * log2 of a cell's side in CSS pixels."""
    whole: bool
    """All of the pattern was in sight, so a smaller screen should zoom out to keep it so."""


class Reading(NamedTuple):
    world: World
    format: str
    notices: tuple[Message, ...] = ()
    view: LinkView | None = None
    brought_rule: bool = False
    """The rule's file was in the same text as the pattern."""
    names_rule: bool = False
    """The text said which rule it is for. Otherwise Life was assumed."""
    names_board: bool = False
    """The text said which board it is on. Otherwise the infinite plane was assumed."""
    corner: Point | None = None
    """Where its first cell lies, if it is in a format whose scripts LifeViewer runs."""


@dataclass
class Draft:
    forced_notation: str | None = None
    """A rule, perhaps with a board, that the user gave in place of the file's."""
    find_rule: rule_files.Finder = rule_files.no_files
    rule: Rule = LIFE
    topology: Topology = field(default_factory=Topology)
    generation: int = 0
    name: str = ""
    comments: list[str] = field(default_factory=list)
    notices: list[Message] = field(default_factory=list)
    view: LinkView | None = None
    names_rule: bool = False
    names_board: bool = False
    highest_state: int = limits.STATES - 1
    """No cell has a higher one. A reader that knows better spares a look at every leaf."""
    _board_notices: list[Message] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._take_notation("")

    def set_notation(self, notation: str) -> Task[None]:
        """Take the file's rule and board, where the user has not given their own.

        As in Golly, words may follow them.
        """
        try:
            yield from self._taking_notation(notation)
        except LifeError as error:
            found = _RULE_AMID_WORDS.search(notation := notation.strip())
            if not (found and len(notation.split()) > 1):
                raise
            try:
                yield from self._taking_notation(word := found[1] or found[2] or found[3])
            except LifeError:
                raise error from None
            self.notices.append(Message("notice.ruleAmidWords", text=notation, rule=word))

    def set_notation_in_comment(self, notation: str, comment: str) -> Task[None]:
        """Several words that are no rule are somebody's remark."""
        try:
            yield from self.set_notation(notation)
        except LifeError as error:
            if len(notation.split()) < 2 or error.message.key.startswith("error.limit."):
                raise
            yield from self.set_notation("")
            self.add_comment(comment)
            self.notices.append(Message("notice.ruleRemark", text=comment, rule=self.rule))

    def skip_words(self, text: str) -> None:
        """Words that stand where cells should. One example of them is enough."""
        if all(notice.key != "notice.words" for notice in self.notices):
            self.notices.append(Message("notice.words", text=text.strip().partition("\n")[0]))

    def _taking_notation(self, notation: str) -> Task[None]:
        """It may name a large rule file."""
        return stage(in_slices(lambda: self._take_notation(notation)), 0, 0)

    def _take_notation(self, notation: str) -> None:
        forced_rule, forced_board = None, None
        if self.forced_notation is not None:
            forced_rule, forced_board = rule_files.parse_notation(
                self.forced_notation, self.find_rule
            )
        rule, colon, board = notation.partition(":")
        self.rule = forced_rule or (
            rule_files.rule_named(rule, self.find_rule) if rule.strip() else LIFE
        )
        topology = forced_board or rule_files.board_named(board, self.rule)
        self.topology, self._board_notices = rule_files.fit_board(self.rule, topology)
        self._board_notices += shift_notices(
            (self.forced_notation or "").partition(":")[2] if forced_board else board
        )
        self.names_rule |= bool(rule.strip())
        self.names_board |= bool(colon)

    def add_comment(self, text: str) -> None:
        check_comment_count(len(self.comments))
        self.comments.append(text)

    def add_note(self, text: str) -> None:
        """A comment from a format that keeps the name in one."""
        if not self.name and (named := re.match(r"\s*Name:(.*)", text)):
            self.name = named[1]
        else:
            self.add_comment(text)

    def add_tagged(self, line: str) -> None:
        """A `#N`, `#O`, `#C` or `#D` line. Any other text after `#` is a comment too."""
        tagged = re.fullmatch(r"#(?:([NOCDc])(?:\s|$)|\s?)(.*)", line.strip())
        tag, text = tagged.groups() if tagged else (None, line)
        if tag == "N" and not self.name:
            self.name = text
        else:
            self.add_comment(AUTHOR + text if tag == "O" else text)

    def finish(self, root: Node, format_name: str, corner: Point | None = None) -> Task[Reading]:
        return stage(in_slices(lambda: self._reading(root, format_name, corner)), 1, 1)

    def _reading(self, root: Node, format_name: str, corner: Point | None) -> Reading:
        pattern = pattern_of(root)
        if self.highest_state >= self.rule.states:
            check_states(pattern, self.rule)
        world = World(
            pattern, self.rule, self.topology, self.generation, self.name, tuple(self.comments)
        )
        world, lost = keep_on_board(world)
        return Reading(
            world,
            format_name,
            (*self.notices, *self._board_notices, *lost),
            self.view,
            names_rule=self.names_rule,
            names_board=self.names_board,
            corner=corner,
        )


def check_comment_count(so_far: int) -> None:
    if so_far >= limits.COMMENT_LINES:
        raise LifeError("limit.comments", limit=limits.COMMENT_LINES)


def tagged_lines(world: World) -> list[str]:
    """The name and comments as `Draft.add_tagged` reads them."""
    return [f"#N {world.name}"] * bool(world.name) + [
        f"#O {text.removeprefix(AUTHOR)}" if text.startswith(AUTHOR) else f"#C {text}".rstrip()
        for text in world.comments
    ]


def rule_comments(world: World, mark: str) -> list[str]:
    """The world's rule file, if it needs one, as comments that other programs pass over."""
    return [f"{mark}| {line}" for line in file_text(world.rule).split("\n")[:-1]]


def keep_on_board(world: World) -> tuple[World, list[Message]]:
    """Drop the cells that lie outside the board, and say how many they were."""
    kept = world.pattern.crop(world.topology.rect)
    lost = world.pattern.population - kept.population
    notices = [Message("notice.outside", count=lost)] if lost else []
    return replace(world, pattern=kept), notices


def number(digits: str) -> int:
    """A whole number that a pattern has matched."""
    if len(digits.lstrip("+-")) > limits.DIGITS:
        raise LifeError("limit.digits", limit=limits.DIGITS)
    return int(digits)


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1
