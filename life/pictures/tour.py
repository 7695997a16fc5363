"""A script's stops and LOOP as a film: how long it is, where it waits, and what it says."""

from collections.abc import Sequence

from life import limits
from life.notes.notes import Stop
from life.pictures.film import Film, spread
from life.world import World, check_generation

_FRAMES_BETWEEN_STOPS = 100
_SHORTEST_HOLD = 2000
_HOLD_A_LETTER = 60
"""Both in milliseconds."""
_LONGEST_HOLD = 60_000


def stops_ahead(stops: Sequence[Stop], world: World, length: int | None) -> list[Stop]:
    """From the world's generation on, and counted from there. `length` is that of a LOOP."""
    ahead = [stop._replace(generation=stop.generation - world.generation) for stop in stops]
    last = limits.NOTE_REACH if length is None else length
    return [stop for stop in ahead if 0 <= stop.generation <= last][: limits.GIF_FRAMES // 2]


def is_tour(stops: Sequence[Stop]) -> bool:
    """One at the start is only a caption."""
    return len(stops) > 1 or any(stop.generation for stop in stops)


def plan(world: World, stops: Sequence[Stop], length: int | None, step: int) -> Film:
    """It waits at each stop, and ends at the last unless a LOOP is longer."""
    most = min(_FRAMES_BETWEEN_STOPS, (limits.GIF_FRAMES - len(stops)) // (len(stops) + 1)) or 1
    times: list[int] = []
    captions: list[str] = []
    holds = []

    def run_to(end: int) -> None:
        start = times[-1] if times else 0
        way = [start + after for after in spread(end - start, step, most)][bool(times) :]
        times.extend(way)
        captions.extend((captions[-1:] or [""]) * len(way))

    for stop in stops:
        run_to(stop.generation)
        hold = min(_LONGEST_HOLD, _SHORTEST_HOLD + _HOLD_A_LETTER * len(stop.caption))
        holds.append((len(times), hold))
        times.append(stop.generation)
        captions.append(stop.caption)
    run_to(length or times[-1])
    check_generation(world.generation + times[-1])
    return Film(world, times, None, captions, holds)


def captioned(film: Film, stops: Sequence[Stop]) -> Film:
    """Each frame with the caption of the last stop that it has reached, as on the board."""
    first_at = {stop.generation: stop.caption for stop in reversed(stops)}
    reached = (max((at for at in first_at if at <= after), default=-1) for after in film.times)
    return film._replace(captions=[first_at.get(at, "") for at in reached])
