"""Playing: steps of 2**power generations, so many a second."""


class Player:
    """A step starts only when the page asks for a frame, so a hidden tab rests."""

    def __init__(self) -> None:
        self.is_playing = False
        self.runs = 0
        """How often it has been started. Each run is one undo step."""
        self.owed = 0
        """The generations that are left of the present step."""
        self._steps_per_second = 15
        self._power = 0
        self._due = 0.0

    def play(self) -> None:
        self.runs += not self.is_playing
        self.is_playing = True

    def pause(self) -> None:
        self.is_playing = False
        self._due = self.owed = 0

    def set_speed(self, steps_per_second: int, power: int) -> None:
        self._steps_per_second, self._power = steps_per_second, power
        self._due = self.owed = 0

    def start_step_if_due(self, now: float) -> None:
        interval = 1 / self._steps_per_second
        # Frames jitter, so one that comes a little early still counts.
        if self.is_playing and not self.owed and now >= self._due - 0.004:
            self.owed = 1 << self._power
            self._due = self._due + interval if now < self._due + interval else now + interval
