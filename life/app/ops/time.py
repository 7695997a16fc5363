"""Going forward and back."""

from life.app import describe
from life.app.protocol import Area, Timing, command
from life.app.wire import Big
from life.app.workspace import Gesture, Time, Undo
from life.engines import running
from life.tasks import Task


class Ops(Area):
    @command(Timing.IN_TURN)
    def advance(self, generations: str, gesture: Gesture = None) -> Task[dict[str, str]]:
        yield from self.workspace.advance(running.parse_generations(generations), gesture)
        return describe.summary(self.workspace)

    @command(Timing.IN_TURN)
    def go(self, to: str, gesture: Gesture = None, at_most: bool = False) -> Task[dict[str, str]]:
        """To a generation such as `1e9`, or by a signed number.

        With `at_most`, a step back stops where the timeline begins, and is no error.
        """
        text = running.with_plain_minus(to)
        sign = {"+": 1, "-": -1}.get(text[:1])
        count = running.parse_generations(text[1:] if sign else text)
        target = self.workspace.engine.generation + sign * count if sign else count
        if at_most:
            target = max(target, self.workspace.timeline.first)
        yield from self.workspace.seek(target, gesture)
        return describe.summary(self.workspace)

    @command(Timing.IN_TURN)
    def play_to(self, generation: Big) -> Task[None]:
        """Catch up with a board that has been playing in first light."""
        return self.workspace.play_to(generation)

    @command()
    def reset(self) -> None:
        self.workspace.apply(Time("reset"))

    @command()
    def undo(self) -> None:
        self.workspace.apply(Undo("undo"))

    @command()
    def redo(self) -> None:
        self.workspace.apply(Undo("redo"))
