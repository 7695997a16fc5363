"""Where things are in the memory of a machine that settles soups. It holds tiles but no tree."""

from life.engines.kernels.layout import BUFFER, CHANGE_BYTES, TILE_BYTES

PASS = 4
"""Generations in a pass of the tiles. Ages and horizons are counted in passes."""

# What the caller sets before a run of soups, each an i64.
SOUP = BUFFER
"""The number of the soup in hand."""
SOUP_COUNT = SOUP + 8
SOUP_WORDS = SOUP_COUNT + 8
"""32-bit words in a row of a soup."""
SOUP_ROWS = SOUP_WORDS + 8
SOUP_PARITY = SOUP_ROWS + 8
LAST_AGE = SOUP_PARITY + 8
MOST_CELLS = LAST_AGE + 8
MOST_WORK = MOST_CELLS + 8
"""Passes of single tiles, which unlike seconds are the same on every machine."""
STAGE = MOST_WORK + 8
UNLAID, RUNNING, MARKING, CUTTING, ASKING = range(5)
REPORTS_TOP = STAGE + 8

# The soup in hand.
AGE = REPORTS_TOP + 8
POPULATION = AGE + 8
WORK = POPULATION + 8
NEXT_LOOK = WORK + 8
HORIZON = NEXT_LOOK + 8
"""How far before and after the snapshot the envelope reaches."""
SNAPSHOT_AGE = HORIZON + 8
IS_LAST_LOOK = SNAPSHOT_AGE + 8
SWEEP_AT = IS_LAST_LOOK + 8
SHADOWS_TOP = SWEEP_AT + 8
CLUSTERS_TOP = SHADOWS_TOP + 8
NEXT_ASKED = CLUSTERS_TOP + 8
CACHE_TOP = NEXT_ASKED + 8
PASS_POPULATIONS = CACHE_TOP + 8
"""A u32 for each generation of the pass that follows the snapshot."""

# Why `settle_soups` returned. Any larger number is a cache entry that needs its answer.
ALL_SETTLED, PAUSED, CACHE_FULL = range(3)

# A report, in u32: what became of a soup, its generation then, and how many cache entries follow.
SETTLED, GROWS, RESTLESS, TANGLED = range(4)
"""A tangled soup seems to repeat, but in a cluster too large or too slow for these kernels."""

# A cluster: its cache entry, and the corner of its cells.
CLUSTER_ENTRY, CLUSTER_X, CLUSTER_Y, CLUSTER_BYTES = 0, 4, 8, 12

# A cache entry. The answer: for how many generations it was followed alone, its period or else 0,
# and as i64 its displacement and a box round all that it can affect as it glides along.
ENTRY_CHAIN, ENTRY_FOLLOWED, ENTRY_PERIOD, ENTRY_SHIFT, ENTRY_REACH = 0, 8, 12, 16, 32
ENTRY_POPULATIONS = 64
"""Those of its next pass, if it is all one piece and back after that. Otherwise 0."""
# The key: words in a row, rows, the generation's parity, and the cells.
ENTRY_KEY, KEY_HEAD_BYTES, MOST_KEY_BYTES = 80, 12, 1 << 15

SOUP_ORIGIN = 24 << 20
"""Both coordinates of a soup's corner."""
LONGEST_HORIZON = 256
MOST_AGES, MOST_TILES, MOST_CLUSTERS, MOST_FLOODED = 1 << 16, 1 << 15, 1 << 15, 1 << 18
CACHE_SLOTS, CACHE_KEPT, MOST_CUT_BYTES = 1 << 15, 1 << 21, 1 << 22
"""The cache is emptied when it has passed `CACHE_KEPT` bytes. One soup adds `MOST_CUT_BYTES`."""

POPULATIONS = BUFFER + 1024
SOUPS, SOUPS_BYTES = POPULATIONS + 4 * MOST_AGES, 1 << 18
REPORTS, REPORTS_KEPT = SOUPS + SOUPS_BYTES, 1 << 16
CLUSTERS = REPORTS + REPORTS_KEPT + 4 * MOST_CLUSTERS + 64
FLOODED = CLUSTERS + CLUSTER_BYTES * MOST_CLUSTERS
SLOTS = FLOODED + 8 * MOST_FLOODED + 256
CACHE = SLOTS + 4 * CACHE_SLOTS
AWAKE_AT = CACHE + CACHE_KEPT + MOST_CUT_BYTES
BUCKETS_AT = AWAKE_AT + 4 * MOST_TILES + 64
CHANGES_AT = BUCKETS_AT + 16 * MOST_TILES + 1024
TILES_AT = CHANGES_AT + CHANGE_BYTES * (MOST_TILES + 4)
# So far beyond each tile's cells lie their envelope, and their snapshot.
ENVELOPE = TILE_BYTES * MOST_TILES
SNAPSHOT = 2 * ENVELOPE
ASH_END = TILES_AT + 3 * ENVELOPE
