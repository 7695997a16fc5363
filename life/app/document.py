"""A document: one board with its past, as an undo step or a saved board holds it.

Its id is also its key in My boards, where each save replaces the last. So a change that would
leave the user's work behind does not continue the document. It makes a new one.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import chain
from os import urandom
from typing import Literal, TypeAlias

from life.app import timeline
from life.app.timeline import Placement, Record, beginning, until
from life.errors import Message
from life.geometry import Rect
from life.world import World

Origin: TypeAlias = Literal["opening", "linked", "opened", "edited"]
"""How much a document is the user's own: the opening board that was at most watched, a link that
was only looked at, a board that was opened or run, or one that they changed."""


def new_id() -> str:
    return str(int.from_bytes(urandom(8)))


def runs_alike(one: World, other: World) -> bool:
    return (one.rule, one.topology) == (other.rule, other.topology)


def edited_at(world: World) -> Record:
    """A timeline that begins with an edit."""
    return beginning(world) * 2


@dataclass(frozen=True)
class Document:
    id: str
    origin: Origin
    world: World
    start: World
    """Where Reset leads."""
    record: Record
    selection: Rect | None = None

    @staticmethod
    def of(world: World, origin: Origin = "opened") -> "Document":
        return Document(new_id(), origin, world, world, beginning(world))

    def last_alive(self) -> World:
        """What to know it by. An empty board is known by its start, or else by its last edit."""
        edits = (
            replace(self.world, pattern=edit.draw, generation=edit.generation)
            for edit in reversed(self.record)
        )
        return next((it for it in chain((self.world, self.start), edits) if it.pattern), self.world)

    def forked(self) -> "Document":
        """The same board as a new document, which leaves this one saved as it is."""
        return replace(self, id=new_id())

    def edited(self, world: World, selection: Rect | None) -> "Document":
        """Go on from another world. Edits made before the first step belong to the start."""
        start, record = world, beginning(world)
        if world.generation > self.start.generation and runs_alike(world, self.world):
            start, record = self.start, edited_at(world)
            if world.generation >= self.world.generation:
                nodes = timeline.nodes_apart(world.pattern, self.world.pattern)
                past = until(self.record, self.world.generation)
                longer = timeline.with_edit(
                    past, Placement(world.generation, world.pattern, None, nodes)
                )
                record = record if timeline.is_full(longer) else longer
        return self._followed_by(Document(self.id, "edited", world, start, record, selection))

    def patched(self, edit: Placement) -> "Document | None":
        """The same for a few cells, where the record can say it without the whole world."""
        record = timeline.with_edit(self.record, edit)
        changes_start = edit.generation == self.start.generation
        leaves_future = edit.generation < self.record[-1].generation
        if changes_start or leaves_future or timeline.is_full(record):
            return None
        return replace(self, origin="edited", record=record)

    def converted(
        self, convert: Callable[[World], tuple[World, list[Message]]]
    ) -> tuple["Document", list[Message]]:
        """With another rule, board or name, which the start gets too, so that Reset keeps it."""
        world, notices = convert(self.world)
        start = world if self.start == self.world else convert(self.start)[0]
        after = replace(self, origin="edited", world=world, start=start)
        if not runs_alike(world, self.world):
            after = replace(after, record=beginning(world), selection=None)
        if (world.pattern, start.pattern) != (self.world.pattern, self.start.pattern):
            after = after.forked()
        return self._followed_by(after), notices

    def annotated(self, comments: tuple[str, ...]) -> "Document":
        """With other notes. They belong to every generation, so Reset keeps them."""
        return self.converted(lambda world: (replace(world, comments=comments), []))[0]

    def reset(self) -> "Document":
        return self._rewound(replace(self, world=self.start, record=beginning(self.start)))

    def without_future(self) -> "Document":
        """For stepping: the rule alone decides what comes next, not edits once made there."""
        return self._rewound(replace(self, record=until(self.record, self.world.generation)))

    def _rewound(self, after: "Document") -> "Document":
        after = self._followed_by(after)
        return after if after.id == self.id else replace(after, origin="opened")

    def _followed_by(self, after: "Document") -> "Document":
        """A later edit replaces only one of the same generation. Any other must stay reachable."""
        mine, theirs = ({edit.generation for edit in it.record[1:]} for it in (self, after))
        return after if mine <= theirs else after.forked()
