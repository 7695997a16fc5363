"""How fast the engines go, and when `auto` changes between them.

Tiles go at a steady rate, so a short trial measures them. HashLife starts slowly and speeds up as
it learns, if it does at all, so it gets a stint in proportion to what it might save. Stints
double, which keeps the time lost on the slower engine a fraction of the whole.
"""

from math import inf

TRIAL_SECONDS = 0.001
_QUICK_HANDOVER = 0.005
_SETTLING = 1.15
_BEYOND_TILES = 5e6
"""Generations a second that not even a single tile reaches."""


class RateMeter:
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


class EngineSelector:
    def __init__(self, handover: float = 0) -> None:
        """`handover` is the seconds that laying the tiles takes, if they are first to work."""
        self._stint = 0.0
        self._on_tiles = 0.0
        self._next_trial = 0.0
        self._tiles_rate: float | None = None
        self._handover = handover

    @property
    def turn_seconds(self) -> float:
        """How long an engine may work before the next decision."""
        return max(2 * TRIAL_SECONDS, self._stint / 8)

    def spent(self, seconds: float) -> None:
        self._stint += seconds

    def should_try_tiles(self, hashlife_rate: float, remaining: int) -> bool:
        """Whether HashLife has had its chance for now."""
        if hashlife_rate > _BEYOND_TILES or self._stint < self._next_trial:
            return False
        return not self._is_worth_waiting(hashlife_rate, remaining)

    def can_afford_trial(self, seconds: float, hashlife_rate: float) -> bool:
        """Given what laying the tiles would cost. A trial that they will likely lose can wait."""
        self._handover = seconds
        self._next_trial = 1.5 * self._stint
        if self._tiles_rate is None:
            return seconds <= max(_QUICK_HANDOVER, 2 * self._stint)
        return self._tiles_rate > hashlife_rate or self._stint >= 32 * seconds

    def tiles_won(self, tiles_rate: float, hashlife_rate: float, remaining: int) -> bool:
        self._tiles_rate = tiles_rate
        if tiles_rate <= hashlife_rate or self._is_worth_waiting(hashlife_rate, remaining):
            return False
        self._next_trial = 2 * max(self._stint, self._on_tiles)
        self._stint = 0
        return True

    def stay_on_tiles(self) -> None:
        """They keep the board without a contest, and are asked again when they have had as long."""
        self._next_trial, self._stint = max(self._stint, self._on_tiles), 0

    def _is_worth_waiting(self, hashlife_rate: float, remaining: int) -> bool:
        if not self._tiles_rate:
            return False
        # Until it has learnt anything, HashLife goes at about a quarter of the tiles' rate.
        # The further behind that it is, the less likely it is to catch up.
        closeness = min(1, 4 * hashlife_rate / self._tiles_rate) if hashlife_rate else 1
        tiles_would_take = remaining / self._tiles_rate
        stake = closeness * min(tiles_would_take / 20, 1.5 + 2 * self._on_tiles)
        return self._stint + 2 * self._handover < stake

    def should_return_to_hashlife(self, tiles_rate: float, remaining: int) -> bool:
        least_stint = self._handover + 2 * TRIAL_SECONDS
        if self._stint < max(16 * least_stint, self._next_trial):
            return False
        self._next_trial = 1.5 * self._stint
        # While a soup settles, the tiles speed up and HashLife has nothing to learn.
        is_settling = tiles_rate > _SETTLING * (self._tiles_rate or inf)
        self._tiles_rate = tiles_rate
        if is_settling or remaining < tiles_rate * max(16 * least_stint, self._stint / 2):
            return False
        self._on_tiles += self._stint
        self._next_trial = max(least_stint, self._stint / 32)
        self._stint = 0
        return True
