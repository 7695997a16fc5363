"""When `auto` changes engine.

Tiles go at a steady rate, so a short trial measures them. HashLife starts slowly and speeds up as
it learns, if it does at all, so it gets a stint in proportion to what it might save. Stints
double, which keeps the time lost on the slower engine a fraction of the whole.
"""

TRIAL_SECONDS = 0.001
_BEYOND_TILES = 5e6
"""Generations a second that not even a single tile reaches."""


class Referee:
    def __init__(self) -> None:
        self._stint = 0.0
        self._on_tiles = 0.0
        self._next_trial = 0.0
        self._tiles_rate: float | None = None
        self._handover = 0.0

    def spent(self, seconds: float) -> None:
        self._stint += seconds

    def should_try_tiles(self, hashlife_rate: float, remaining: int) -> bool:
        """Whether HashLife has had its chance for now."""
        if hashlife_rate > _BEYOND_TILES or self._stint < self._next_trial:
            return False
        return self._tiles_rate is None or not self._is_worth_waiting(hashlife_rate, remaining)

    def can_afford_trial(self, seconds: float) -> bool:
        """Given what laying the tiles would cost. If not, this says when to ask again."""
        self._handover = seconds
        due = seconds * (1 if self._tiles_rate is None else 16)
        self._next_trial = 2 * self._stint
        return self._stint >= due

    def tiles_won(self, tiles_rate: float, hashlife_rate: float, remaining: int) -> bool:
        self._tiles_rate = tiles_rate
        if tiles_rate <= hashlife_rate or self._is_worth_waiting(hashlife_rate, remaining):
            return False
        self._stint = 0
        return True

    def _is_worth_waiting(self, hashlife_rate: float, remaining: int) -> bool:
        tiles_rate = self._tiles_rate or 1
        tiles_would_take = remaining / tiles_rate
        stake = tiles_would_take * min(1, hashlife_rate / tiles_rate) / 2
        return self._stint < min(stake, 0.05 + 2 * self._on_tiles)

    def should_return_to_hashlife(self, tiles_rate: float, remaining: int) -> bool:
        least_stint = self._handover + 2 * TRIAL_SECONDS
        if self._stint < max(8 * least_stint, self._on_tiles):
            return False
        if remaining < tiles_rate * max(16 * least_stint, self._stint / 2):
            return False
        self._tiles_rate = tiles_rate
        self._on_tiles += self._stint
        self._next_trial = max(least_stint, self._stint / 32)
        self._stint = 0
        return True
