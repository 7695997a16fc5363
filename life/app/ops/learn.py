"""The lesson. Its own board comes with each request. No visitor's code runs here."""

from dataclasses import dataclass
from typing import NamedTuple

from life import limits
from life.app.ops.files import Address
from life.app.protocol import Area, Timing, question
from life.errors import LifeError, Message
from life.formats import reading
from life.geometry import Rect
from life.lesson import fates, figures, links, walkthrough
from life.lesson.matrices import EXAMPLE, check_size, places
from life.lesson.recording import TraceMoment
from life.pattern import highest_state
from life.rules.rule import LIFE
from life.step import Board, next_board, next_cell
from life.tasks import Task
from life.world import World


class Fate(NamedTuple):
    fate: str
    value: int


class Basics(NamedTuple):
    example: Board
    longest_side: int
    table: list[list[Fate]]
    """The rule, by state and count."""


class Stepped(NamedTuple):
    next: Board
    stories: list[fates.Story]


@dataclass
class Walk:
    trace: object
    """The page checks it as it does the trace of a visitor's code."""
    index: int | None
    """Of the moment that was asked for, if there is one."""
    source: str
    first_line: int


class TakenBoard(NamedTuple):
    board: Board
    notices: list[Message]


class Ops(Area):
    @question(Timing.AT_ONCE)
    def start(self) -> Basics:
        table = [[Fate(fates.fate(it, n), next_cell(it, n)) for n in range(9)] for it in (0, 1)]
        return Basics(EXAMPLE, limits.LESSON_SIDE, table)

    @question(Timing.AT_ONCE)
    def explain(self, board: Board) -> Stepped:
        stories = [fates.explain(board, row, column) for row, column in places(board)]
        return Stepped(next_board(board), stories)

    @question(Timing.BETWEEN_STEPS)
    def walk(self, board: Board, at: str = "", language: str = "en") -> Walk:
        """The whole walkthrough. `at` is what a link calls one of its moments."""
        recording, listing = walkthrough.record(board), walkthrough.listing(language)
        names = map(links.name_of, recording.moments)
        index = next((index for index, name in enumerate(names) if name == at), None) if at else 0
        return Walk(recording.to_json(), index, listing["source"], listing["firstLine"])

    @question(Timing.BETWEEN_STEPS)
    def chapter(self, name: str, board: Board, language: str = "en") -> figures.Chapter:
        return figures.make_chapter(name, board, language)

    @question(Timing.AT_ONCE)
    def read_link(self, fragment: str) -> links.Link:
        return links.read(fragment)

    @question(Timing.AT_ONCE)
    def write_link(
        self, board: Board, moment: list[object] | None, page: str = "walkthrough"
    ) -> Address:
        at = links.name_of(TraceMoment._make(moment)) if moment else ""
        return Address(links.write(board, at, page))

    @question(Timing.BETWEEN_STEPS)
    def read_board(self, data: str | bytes) -> Task[TakenBoard]:
        result = yield from reading.read(data)
        return _as_board(result.world, None, list(result.notices))

    @question(Timing.BETWEEN_STEPS)
    def take_board(self) -> Task[TakenBoard]:
        """The main board, or the part of it that is selected."""
        yield from self.workspace.snapshot_prepared()
        now = self.workspace.now()
        return _as_board(now.world, now.selection, [])


def _as_board(world: World, area: Rect | None, notices: list[Message]) -> TakenBoard:
    pattern, topology = world.pattern, world.topology
    if area is None and topology.is_finite:
        area = topology.rect
    if area is None:
        if not (area := pattern.bounds):
            raise LifeError("learn.empty")
        check_size(area.height, area.width)
        # Room for births, where there is room.
        across, down = (int(side + 2 <= limits.LESSON_SIDE) for side in (area.width, area.height))
        area = Rect(area.x - across, area.y - down, area.width + 2 * across, area.height + 2 * down)
    check_size(area.height, area.width)
    if highest_state(pattern := pattern.crop(area)) > 1:
        raise LifeError("learn.states")
    if world.rule != LIFE or str(topology)[:1] not in ("", "P"):
        notices.append(Message("notice.learn.rule", rule=world.notation))
    board = [
        [pattern[area.x + column, area.y + row] for column in range(area.width)]
        for row in range(area.height)
    ]
    return TakenBoard(board, notices)
