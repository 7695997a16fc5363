"""The boards that are open, which the page shows as tabs. Golly calls each a layer."""

from dataclasses import dataclass, field
from itertools import count

from life import limits
from life.app.document import Document
from life.app.timeline import Timeline
from life.app.undo import UndoStack
from life.errors import LifeError


@dataclass(eq=False)
class Layer:
    key: int
    """The page's name for it, since its place and its document both change."""
    document: Document
    """Exact, unless it is in front: then the workspace's engine has its cells and generation."""
    timeline: Timeline
    undo_stack: UndoStack = field(default_factory=UndoStack)
    ids: set[str] = field(default_factory=set)
    """Of every document that it has had. Undo may bring one back, and save it under that id."""


class Layers:
    def __init__(self, document: Document) -> None:
        self._keys = count(1)
        self.open: list[Layer] = []
        self.closed: list[Layer] = []
        """The latest last, each with its undo steps."""
        self.front = self.add(document, 0)

    def __getitem__(self, key: int) -> Layer:
        """A second click may ask for one that the first has closed."""
        if layer := next((each for each in self.open if each.key == key), None):
            return layer
        raise LifeError("cancelled")

    @property
    def beside_front(self) -> int:
        return self.open.index(self.front) + 1

    def trim(self) -> None:
        """Keep each one's history within its limits. It may be run `in_slices`."""
        for layer in self.open:
            layer.undo_stack.trim()
            layer.timeline.trim()

    def check_room(self) -> None:
        if len(self.open) >= limits.OPEN_BOARDS:
            raise LifeError("layers.full", most=limits.OPEN_BOARDS)

    def add(self, document: Document, at: int) -> Layer:
        layer = Layer(next(self._keys), document, Timeline(document.record), ids={document.id})
        self.open.insert(at, layer)
        return layer

    def move(self, layer: Layer, to: int) -> None:
        self.open.remove(layer)
        self.open.insert(max(0, to), layer)

    def close(self, layer: Layer) -> None:
        self.open.remove(layer)
        self.closed = [*self.closed, layer][-limits.CLOSED_BOARDS :]

    def reopen(self) -> Layer:
        if not self.closed:
            raise LifeError("cancelled")
        self.check_room()
        self.open.insert(self.beside_front, layer := self.closed.pop())
        return layer

    def showing(self, document_id: str | None) -> Layer | None:
        """The one behind the front that shows this document."""
        behind = (each for each in self.open if each is not self.front)
        return next((each for each in behind if each.document.id == document_id), None)

    def holding(self, document_id: str) -> Layer | None:
        """The open one that shows this document, or has done."""
        return next((each for each in self.open if document_id in each.ids), None)

    def claim(self, document_id: str) -> bool:
        """Whether the front may go on with a stored document. Two never save under one id."""
        if self.holding(document_id) not in (None, self.front):
            return False
        self.closed = [each for each in self.closed if document_id not in each.ids]
        return True
