"""How fast an engine has been going lately."""


class Pace:
    """Generations a second, with each measurement counting half as much as the next."""

    def __init__(self) -> None:
        self._generations = 0.0
        self._seconds = 0.0
        self._is_unfinished = False

    def record(self, generations: int, seconds: float) -> None:
        """Time without generations is a part of the next measurement."""
        kept = 1 if self._is_unfinished else 1 / 2
        self._generations = self._generations * kept + generations
        self._seconds = self._seconds * kept + seconds
        self._is_unfinished = not generations

    def rate(self, generations_under_way: int = 0, seconds_so_far: float = 0) -> float:
        """A jump under way may be about to end, so it can lower the rate but never raise it.

        The rate is 0 until something has been measured."""
        # Browsers round their clocks, so a quick step can seem to take no time.
        seconds = self._seconds + 1e-5
        at_best = (self._generations + generations_under_way) / (seconds + seconds_so_far)
        return min(self._generations / seconds, at_best)
