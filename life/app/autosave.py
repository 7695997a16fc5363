"""Keeps the page's copy of each document up to date. The page only stores what it is sent."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from time import monotonic
from typing import NamedTuple

from life.app import packing
from life.app.bitmap import Bitmap, thumbnail
from life.app.document import Document, Origin
from life.app.wire import Big
from life.app.workspace import Workspace
from life.engines.packed import OVERVIEW_PIXELS
from life.tasks import Task

LONGEST_LISTED_NAME = 200

_SMALL_POPULATION = 20_000
"""Up to this, a save takes no time to speak of, so that of an edit starts at once."""
_DELAY_SECONDS = 0.3
"""Otherwise it waits this long, so that the frame and the questions that follow a step go first."""
_PLAYING_SECONDS = 2
_RESTS = {"paused": 2, "playing": 50}
"""Saves are at least this many times their cost apart."""
_LONGEST_REST_SECONDS = 10
"""Except while the board only plays, when there is no work to lose."""
_SECONDS_A_BYTE = 1e-6
"""About what packing takes in a browser."""


class Facts(NamedTuple):
    """What the list of boards shows."""

    name: str
    rule: str
    generation: Big
    population: Big
    thumbnail: Bitmap


class Saved(NamedTuple):
    """A document for the page to store."""

    id: str
    origin: Origin
    facts: Facts
    bytes: bytes


class Autosave:
    """A save has two parts: noting the board, which is a snapshot, and packing it, in slices."""

    def __init__(self, workspace: Workspace, push: Callable[[Saved], None]) -> None:
        self._workspace = workspace
        self._push = push
        self._is_on = False
        self._unsaved: dict[str, Document] = {}
        """The latest note of each document, the oldest first."""
        self._noted = self._state()
        self._latest: Document | None = None
        """The last that was noted."""
        self._earliest: float | None = None
        """When the board may be noted, once it is known to be behind."""
        self._saved_at = self._cost = 0.0

    def turn_on(self) -> None:
        self._is_on = True
        self._workspace.on_leave = self._leave
        self._workspace.on_run = self._note_if_edited

    def _state(self) -> tuple[int, int]:
        return self._workspace.edition, self._workspace.engine.generation

    @property
    def _is_behind(self) -> bool:
        is_work = self._workspace.document.origin != "opening"
        return self._is_on and is_work and self._state() != self._noted

    @property
    def has_notes(self) -> bool:
        return bool(self._unsaved)

    @property
    def is_saved(self) -> bool:
        return not (self._unsaved or self._is_behind)

    def seconds_to_wait(self, now: float) -> float | None:
        """Until `save` should run, or None while there is nothing to save."""
        if self._unsaved:
            return 0
        if not self._is_behind:
            return None
        workspace = self._workspace
        is_edited = workspace.edition != self._noted[0]
        if self._earliest is None:
            is_urgent = is_edited and workspace.engine.population() <= _SMALL_POPULATION
            self._earliest = now + (0 if is_urgent else _DELAY_SECONDS)
        rest = min(_RESTS["paused"] * self._cost, _LONGEST_REST_SECONDS)
        if workspace.player.is_playing and not is_edited:
            rest = max(_PLAYING_SECONDS, _RESTS["playing"] * self._cost)
        return max(0, self._earliest - now, self._saved_at + rest - now)

    def take_as_saved(self) -> None:
        """The board has just come from the page's own copy."""
        self._catch_up()
        self._latest = replace(self._workspace.now(), selection=None)

    def _catch_up(self) -> None:
        self._noted, self._earliest = self._state(), None

    def note(self, document: Document) -> None:
        document = replace(document, selection=None)
        if self._is_on and document.origin != "opening" and document != self._latest:
            self._unsaved.pop(document.id, None)
            self._unsaved[document.id] = self._latest = document
            if document.id != self._workspace.document.id:
                self._noted = 0, 0  # The front is saved after it, as the next visit opens the last.

    def _leave(self, document: Document) -> None:
        self.note(document)
        self._latest = None  # The user may delete it from the list, and then undo back to it.

    def _note_if_edited(self, board: Document) -> None:
        """A long step would otherwise keep the edit before it unsaved."""
        if self._workspace.edition != self._noted[0]:
            self.note(board)
            self._catch_up()

    def _noting(self) -> Task[float]:
        """Returns the seconds of work. It gives up on a board that changes, as a long step would
        never let it finish, and the notes that are waiting would stay unsaved."""
        state, seconds, started = self._state(), 0.0, monotonic()
        try:
            with closing(self._workspace.snapshot_prepared()) as preparing:
                for progress in preparing:
                    seconds += monotonic() - started
                    yield progress
                    if self._state() != state:
                        return seconds
                    started = monotonic()
        except Exception:
            self._catch_up()  # Or a snapshot that fails would be tried for ever.
            raise
        self._catch_up()
        self.note(self._workspace.now())
        return seconds + monotonic() - started

    def save(self, *, takes_note: bool = True) -> Task[None]:
        snapshot_seconds = (yield from self._noting()) if takes_note and self._is_behind else 0
        while self._unsaved:
            document = next(iter(self._unsaved.values()))
            try:
                packed = yield from saved(document)
            except Exception:
                del self._unsaved[document.id]  # Or it would be tried for ever.
                raise
            if self._unsaved[document.id] is document:
                del self._unsaved[document.id]
            self._push(packed)
            self._saved_at = monotonic()
            self._cost = snapshot_seconds + len(packed.bytes) * _SECONDS_A_BYTE


def saved(document: Document) -> Task[Saved]:
    data = yield from packing.pack(document)
    yield 1  # Joining many megabytes may have used up the slice.
    return Saved(document.id, document.origin, _facts(document), data)


def _facts(document: Document) -> Facts:
    world = document.world
    return Facts(
        world.name[:LONGEST_LISTED_NAME],
        world.notation[:LONGEST_LISTED_NAME],
        world.generation,
        world.pattern.population,
        thumbnail(document.last_alive().pattern, side=OVERVIEW_PIXELS),
    )
