"""The lesson. Its own board comes with each request. No visitor's code runs here."""

from life import limits
from life.app import describe
from life.app.describe import Json
from life.app.ops.area import Area, Pace, paced
from life.errors import LifeError, Message
from life.formats import reading
from life.geometry import Rect
from life.lesson import fates, figures, links, walkthrough
from life.lesson.matrices import EXAMPLE, check_size, places
from life.lesson.recording import Moment
from life.pattern import highest_state
from life.rules.rule import LIFE
from life.step import Board, next_board, next_cell
from life.tasks import Task
from life.world import World


class Ops(Area):
    @paced(Pace.AT_ONCE)
    def start(self) -> Json:
        """The example, and the rule as a table by state and count."""
        table = [
            [{"fate": fates.fate(cell, n), "value": next_cell(cell, n)} for n in range(9)]
            for cell in (0, 1)
        ]
        return {"example": EXAMPLE, "longestSide": limits.LESSON_SIDE, "table": table}

    @paced(Pace.AT_ONCE)
    def explain(self, board: Board) -> Json:
        stories = [fates.explain(board, row, column) for row, column in places(board)]
        return {"next": next_board(board), "stories": stories}

    @paced(Pace.BETWEEN_STEPS)
    def walk(self, board: Board, at: str = "") -> Json:
        """The whole walkthrough, and the index of the moment that a link calls `at`."""
        recording = walkthrough.record(board)
        names = map(links.name_of, recording.moments)
        index = next((index for index, name in enumerate(names) if name == at), None) if at else 0
        return {"trace": recording.to_json(), "index": index, **walkthrough.listing()}

    @paced(Pace.BETWEEN_STEPS)
    def chapter(self, name: str, board: Board) -> Json:
        return figures.chapter(name, board)

    @paced(Pace.AT_ONCE)
    def read_link(self, fragment: str) -> Json:
        return links.read(fragment)._asdict()

    @paced(Pace.AT_ONCE)
    def write_link(self, board: Board, moment: list[object]) -> Json:
        at = links.name_of(Moment._make(moment))
        return {"fragment": links.write(board, at)}

    @paced(Pace.BETWEEN_STEPS)
    def read_board(self, data: bytes) -> Task[Json]:
        result = yield from reading.read(data)
        return _as_board(result.world, None, list(result.notices))

    @paced(Pace.BETWEEN_STEPS)
    def take_board(self) -> Json:
        """The main board, or the part of it that is selected."""
        return _as_board(self._workspace.engine.snapshot(), self._workspace.selection, [])


def _as_board(world: World, area: Rect | None, notices: list[Message]) -> Json:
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
    return {"board": board, "notices": describe.messages(notices)}
