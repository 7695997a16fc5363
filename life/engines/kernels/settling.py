"""Running soups, one after another, until each is proved to have settled.

A repeating population only suggests it. The proof is that every cluster repeats when left alone,
within the time that its envelope spans, and that no spaceship will ever come near another cluster.
What becomes of a soup never depends on what the cache holds.
"""

from life.engines.kernels.ash_layout import (
    AGE,
    ALL_SETTLED,
    ASKING,
    AWAKE_AT,
    BUCKETS_AT,
    CACHE,
    CACHE_FULL,
    CACHE_KEPT,
    CACHE_TOP,
    CHANGES_AT,
    CLUSTER_BYTES,
    CLUSTER_ENTRY,
    CLUSTER_X,
    CLUSTERS,
    CLUSTERS_TOP,
    CUTTING,
    ENTRY_FOLLOWED,
    ENTRY_PERIOD,
    ENTRY_POPULATIONS,
    ENTRY_REACH,
    ENTRY_SHIFT,
    ENVELOPE,
    GROWS,
    HORIZON,
    IS_LAST_LOOK,
    LAST_AGE,
    LONGEST_HORIZON,
    MARKING,
    MOST_CELLS,
    MOST_WORK,
    NEXT_ASKED,
    NEXT_LOOK,
    PASS,
    PASS_POPULATIONS,
    PAUSED,
    POPULATION,
    POPULATIONS,
    REPORTS,
    REPORTS_KEPT,
    REPORTS_TOP,
    RESTLESS,
    RUNNING,
    SETTLED,
    SHADOWS_TOP,
    SNAPSHOT_AGE,
    SOUP,
    SOUP_COUNT,
    SOUP_ORIGIN,
    SOUP_PARITY,
    SOUP_ROWS,
    SOUP_WORDS,
    SOUPS,
    STAGE,
    SWEEP_AT,
    TANGLED,
    TILES_AT,
    UNLAID,
    WORK,
)
from life.engines.kernels.clusters import clear_cache, cut_clusters, mark_envelope, take_snapshot
from life.engines.kernels.grid import clear_tiles, tile_at, wake_all, write_row
from life.engines.kernels.layout import (
    ALTERNATES,
    AWAKE,
    AWAKE_TOP,
    BOARD_BOTTOM,
    BOARD_RIGHT,
    BUCKETS,
    CHANGE_BYTES,
    CHANGES,
    CHANGES_TOP,
    LAYING,
    RIGHT,
    STOPPED,
    TILE_BYTES,
    TILE_CELLS,
    TILE_COLUMN,
    TILE_ROW,
    TILE_TALLY,
    TILES,
    TILES_END,
    TILES_TOP,
)
from life.engines.kernels.passes import run_passes
from life.wasm.language import i64, popcount, u16, u32, v128

NEVER = 1 << 40
_SHORTEST_RHYTHM = 8
_GROWTH_SHOWS = 2048
"""The age from which steady growth is believed."""
_FIRST_SWEEP = TILES_AT + 1024 * TILE_BYTES


def prepare_to_settle(alternates: int) -> None:
    i64[TILES], i64[TILES_END] = TILES_AT, TILES_AT + ENVELOPE
    i64[CHANGES], i64[AWAKE], i64[BUCKETS] = CHANGES_AT, AWAKE_AT, BUCKETS_AT
    i64[BOARD_RIGHT], i64[BOARD_BOTTOM] = 2 * SOUP_ORIGIN, 2 * SOUP_ORIGIN
    i64[ALTERNATES], i64[LAYING] = alternates, 1
    clear_cache()


def settle_soups(fuel: int) -> int:
    """Go on for about so many passes of single tiles, and write the reports afresh."""
    i64[REPORTS_TOP] = REPORTS
    while i64[SOUP] < i64[SOUP_COUNT]:
        if fuel < 0 or i64[REPORTS_TOP] > REPORTS + REPORTS_KEPT:
            return PAUSED
        fuel -= 1 + (i64[AWAKE_TOP] - AWAKE_AT >> 2)
        stage = i64[STAGE]
        if stage == RUNNING:
            _run()
        elif stage == MARKING:
            _mark()
        elif stage == UNLAID:
            lay_soup(i64[SOUP])
        elif stage == CUTTING:
            if i64[CACHE_TOP] > CACHE + CACHE_KEPT:
                return CACHE_FULL
            _cut()
        else:
            unanswered = _ask()
            if unanswered:
                return unanswered
    return ALL_SETTLED


def lay_soup(number: int) -> None:
    clear_tiles()
    i64[STOPPED], i64[POPULATION] = 0, 0
    word = SOUPS + 4 * number * i64[SOUP_WORDS] * i64[SOUP_ROWS]
    for y in range(SOUP_ORIGIN, SOUP_ORIGIN + i64[SOUP_ROWS]):
        for x in range(SOUP_ORIGIN, SOUP_ORIGIN + 32 * i64[SOUP_WORDS], 32):
            write_row(x, y, 0, u32[word], u32[word])
            word += 4
    for tile in range(TILES_AT, i64[TILES_TOP], TILE_BYTES):
        _recount(tile)
    wake_all()
    u32[POPULATIONS] = i64[POPULATION]
    i64[AGE], i64[WORK], i64[NEXT_LOOK], i64[HORIZON] = 0, 0, _SHORTEST_RHYTHM, 1
    i64[STAGE], i64[IS_LAST_LOOK], i64[SWEEP_AT] = RUNNING, 0, _FIRST_SWEEP


def _recount(tile: int) -> None:
    count = 0
    for vector in range(8):
        cells = tile + TILE_CELLS + 16 * vector
        count += popcount(i64[cells]) + popcount(i64[cells + 8])
    i64[POPULATION] += count - u16[tile + TILE_TALLY]
    u16[tile + TILE_TALLY] = count


def advance_soup() -> bool:
    """Make a pass. False if that has ended the soup."""
    i64[WORK] += i64[AWAKE_TOP] - AWAKE_AT >> 2
    if run_passes(1, PASS, i64[SOUP_PARITY], NEVER):
        for change in range(CHANGES_AT, i64[CHANGES_TOP], CHANGE_BYTES):
            _recount(u32[change])
    i64[AGE] += 1
    u32[POPULATIONS + 4 * i64[AGE]] = i64[POPULATION]
    if i64[STOPPED] or i64[POPULATION] > i64[MOST_CELLS]:
        _report(GROWS)
    elif i64[WORK] > i64[MOST_WORK]:
        _report(RESTLESS)
    return i64[STAGE] != UNLAID


def _run() -> None:
    sweep_if_due()
    if not advance_soup() or i64[AGE] < min(i64[NEXT_LOOK], i64[LAST_AGE]):
        return
    if i64[AGE] >= i64[LAST_AGE]:
        # Many oscillators together can have a period too long to show in the population.
        i64[HORIZON], i64[IS_LAST_LOOK] = LONGEST_HORIZON, 1
    if i64[IS_LAST_LOOK] or _has_rhythm():
        wake_all()
        i64[STAGE], i64[SHADOWS_TOP] = MARKING, TILES_AT
        i64[SNAPSHOT_AGE] = i64[AGE] + i64[HORIZON]
    elif i64[AGE] >= _GROWTH_SHOWS and _grows_steadily():
        _report(GROWS)
    else:
        _run_on(1, 0)


def _run_on(horizon: int, until: int) -> None:
    """Look again a little later, and not before this age."""
    if i64[IS_LAST_LOOK]:
        _report(RESTLESS)
    elif horizon > LONGEST_HORIZON:
        _report(TANGLED)
    else:
        i64[STAGE], i64[HORIZON] = RUNNING, horizon
        i64[NEXT_LOOK] = max(until, i64[AGE] + 2 + (i64[AGE] >> 5))


def sweep_if_due() -> None:
    """Make the tiles anew, without the empty ones that spaceships leave behind."""
    end = i64[TILES_TOP]
    if end <= i64[SWEEP_AT]:
        return
    clear_tiles()
    for old in range(TILES_AT, end, TILE_BYTES):
        if u16[old + TILE_TALLY]:
            # The new tile is no further on than the old, which it may overwrite.
            for at in range(0, TILE_BYTES, 16):
                v128[CHANGES_AT + at] = v128[old + at]
            tile = tile_at(i64[CHANGES_AT + TILE_COLUMN], i64[CHANGES_AT + TILE_ROW])
            u16[tile + TILE_TALLY] = u16[CHANGES_AT + TILE_TALLY]
            for at in range(TILE_CELLS, TILE_BYTES, 16):
                v128[tile + at] = v128[CHANGES_AT + at]
    wake_all()
    i64[SWEEP_AT] = _FIRST_SWEEP + (i64[TILES_TOP] - TILES_AT) * 2


def _has_rhythm() -> bool:
    """Whether the population has lately repeated, for a whole period and no less than a while."""
    now = POPULATIONS + 4 * i64[AGE]
    for lag in range(4, 4 * (i64[AGE] >> 1) + 4, 4):
        at, first = now, now - max(lag, 4 * _SHORTEST_RHYTHM)
        while at > first and at - lag >= POPULATIONS and u32[at] == u32[at - lag]:
            at -= 4
        if at == first:
            return True
    return False


def _grows_steadily() -> bool:
    """Whether each period has gained what the last did, for half of the soup's life."""
    now, first = POPULATIONS + 4 * i64[AGE], POPULATIONS + 4 * (i64[AGE] >> 1)
    for lag in range(4, 4 * (i64[AGE] >> 3), 4):
        at = now
        while at > first and u32[at] + u32[at - 2 * lag] == 2 * u32[at - lag]:
            at -= 4
        if at == first:
            return u32[now] > u32[now - lag]
    return False


def _mark() -> None:
    is_snapshot = i64[AGE] == i64[SNAPSHOT_AGE]
    if is_snapshot:
        take_snapshot()
    mark_envelope(is_snapshot)
    if advance_soup() and i64[AGE] == i64[SNAPSHOT_AGE] + i64[HORIZON]:
        if i64[IS_LAST_LOOK] or _has_rhythm():
            i64[STAGE] = CUTTING
        else:
            _run_on(1, 0)


def _cut() -> None:
    if cut_clusters(1 if i64[HORIZON] == 1 else 2):
        i64[STAGE], i64[NEXT_ASKED] = ASKING, CLUSTERS
    else:
        _run_on(NEVER, 0)


def _ask() -> int:
    """The next entry that has not been followed for long enough. Or else 0, and a verdict."""
    longest = PASS * i64[HORIZON]
    for cluster in range(i64[NEXT_ASKED], i64[CLUSTERS_TOP], CLUSTER_BYTES):
        entry = u32[cluster + CLUSTER_ENTRY]
        period = u32[entry + ENTRY_PERIOD]
        if not period and u32[entry + ENTRY_FOLLOWED] < longest:
            i64[NEXT_ASKED] = cluster
            return entry
        if not period or period > longest:
            _run_on(4 * i64[HORIZON], 0)
            return 0
    meeting = _first_meeting() if i64[HORIZON] > 1 or _are_left_alone() else -1
    if meeting == NEVER:
        _report(SETTLED)
    elif meeting < 0:
        _run_on(4 * i64[HORIZON], 0)
    else:
        _run_on(i64[HORIZON], i64[SNAPSHOT_AGE] + meeting // PASS + _SHORTEST_RHYTHM)
    return 0


def _are_left_alone() -> bool:
    """Whether clusters that only do not touch have gone through a pass as each would alone.

    A birth between two would have joined them. One that a neighbour prevents is a cell missing.
    """
    missing = v128[PASS_POPULATIONS]
    for cluster in range(CLUSTERS, i64[CLUSTERS_TOP], CLUSTER_BYTES):
        populations = v128[u32[cluster + CLUSTER_ENTRY] + ENTRY_POPULATIONS]
        if not populations.any():
            return False
        missing = missing.minus(populations, 4)
    return not missing.any()


def _first_meeting() -> int:
    first = NEVER
    for ship in range(CLUSTERS, i64[CLUSTERS_TOP], CLUSTER_BYTES):
        if v128[u32[ship + CLUSTER_ENTRY] + ENTRY_SHIFT].any():
            for other in range(CLUSTERS, i64[CLUSTERS_TOP], CLUSTER_BYTES):
                first = min(first, _meeting(ship, other))
    return first


def _meeting(ship: int, other: int) -> int:
    """In how many generations two clusters' boxes touch, as in `life.analysis.motion`.
    Negative if they keep pace, and only a longer envelope can tell."""
    mine, theirs = u32[ship + CLUSTER_ENTRY], u32[other + CLUSTER_ENTRY]
    my_period, their_period = u32[mine + ENTRY_PERIOD], u32[theirs + ENTRY_PERIOD]
    both, enters, leaves = my_period * their_period, 0, NEVER
    for axis in range(2):
        speed = i64[mine + ENTRY_SHIFT + 8 * axis] * their_period
        speed -= i64[theirs + ENTRY_SHIFT + 8 * axis] * my_period
        gap = u32[other + CLUSTER_X + 4 * axis] - u32[ship + CLUSTER_X + 4 * axis]
        my_box, their_box = mine + ENTRY_REACH + 8 * axis, theirs + ENTRY_REACH + 8 * axis
        near = gap + i64[their_box] - i64[my_box + RIGHT]
        far = gap + i64[their_box + RIGHT] - i64[my_box]
        if speed < 0:
            speed, near, far = -speed, -far, -near
        if far <= 0 or (speed == 0 and near >= 0):
            return NEVER
        if speed:
            enters = max(enters, max(0, near) * both // speed)
            leaves = min(leaves, (far * both + speed - 1) // speed)
    if leaves == NEVER:
        # The envelope has kept them apart, which is proof if it saw every pair of their phases.
        return NEVER if my_period == their_period or both <= PASS * i64[HORIZON] else -1
    return enters if enters < leaves else NEVER


def _report(outcome: int) -> None:
    report = i64[REPORTS_TOP]
    end = report + 12
    if outcome == SETTLED:
        for cluster in range(CLUSTERS, i64[CLUSTERS_TOP], CLUSTER_BYTES):
            u32[end] = u32[cluster + CLUSTER_ENTRY]
            end += 4
    age = i64[SNAPSHOT_AGE] if outcome == SETTLED else i64[AGE]
    u32[report], u32[report + 4], u32[report + 8] = outcome, PASS * age, (end - report >> 2) - 3
    i64[REPORTS_TOP], i64[STAGE] = end, UNLAID
    i64[SOUP] += 1
