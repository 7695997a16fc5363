"""Playing: steps of some generations, so many a second, up to the next stop."""

from life.notes.notes import Notes


class Player:
    """A step starts only when the page asks for a frame, so a hidden tab rests."""

    def __init__(self) -> None:
        self.is_playing = False
        self.runs = 0
        """How often it has been started. Each run is one undo step."""
        self.owed = 0
        """The generations that are left of the present step."""
        self._steps_per_second = 15
        self._step = 1
        self._due = 0.0

    def play(self) -> None:
        self.runs += not self.is_playing
        self.is_playing = True

    def pause(self) -> None:
        self.is_playing = False
        self._due = self.owed = 0

    def set_speed(self, steps_per_second: int, power: int, times: int = 1) -> None:
        """A step is 2**power generations, so many times."""
        self._steps_per_second, self._step = steps_per_second, times << power
        self._due = self.owed = 0

    def start_step_if_due(self, now: float) -> None:
        interval = 1 / self._steps_per_second
        # Frames jitter, so one that comes a little early still counts.
        if self.is_playing and not self.owed and now >= self._due - 0.004:
            self.owed = self._step
            self._due = self._due + interval if now < self._due + interval else now + interval

    def allowance(self, generation: int, notes: Notes | None) -> int:
        """What is owed, but not past a stop or the end of a loop."""
        ends = [stop.generation for stop in notes.stops] + [notes.loop or 0] if notes else []
        return min([self.owed] + [end - generation for end in ends if end > generation])

    def went(self, before: int, now: int, notes: Notes | None) -> None:
        self.owed -= now - before
        if notes and now > before and any(stop.generation == now for stop in notes.stops):
            self.pause()

    def must_loop(self, generation: int, notes: Notes | None) -> bool:
        return self.is_playing and notes is not None and notes.loop == generation
