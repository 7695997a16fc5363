"""Where things are in memory.

The first page is never written, so address 0 reads as an empty node, leaf or tile.
"""

from life.wasm.language import i64

# These are replaced to suit the rule. See `life.engines.compiled.module`.
PLANES = 1
LOOKS_UP = 0
COUNTS = 0
TOTAL_BYTES = 2
SPACING = 1
WEIGHS_BANDS = 0
WEIGHS_STATES = 0

# Variables, each an i64. Those that say where a region starts are set once, by `Machine`.
STOPPED = 4096
"""Why a kernel gave up, if it did. What it returned is then meaningless."""
OUT_OF_FUEL, OUT_OF_ROOM = 1, 2
FUEL = STOPPED + 8
PARITY = FUEL + 8
ALTERNATES = PARITY + 8
"""1 if odd generations have a circuit of their own, or else 0."""
ONLY_ONE_LIVES = ALTERNATES + 8
"""1 if state 1 alone is alive, and 0 if every odd state is."""
MARKS = ONLY_ONE_LIVES + 8
MARK_STACK_TOP = MARKS + 8
JUMPER = MARK_STACK_TOP + 8
SQUARE_COUNT = JUMPER + 8

TILES = SQUARE_COUNT + 8
TILES_TOP = TILES + 8
TILES_END = TILES_TOP + 8
BUCKETS = TILES_END + 8
BUCKET_MASK = BUCKETS + 8
AWAKE = BUCKET_MASK + 8
AWAKE_TOP = AWAKE + 8
CHANGES = AWAKE_TOP + 8
CHANGES_TOP = CHANGES + 8
PASS_DONE = CHANGES_TOP + 8
"""How far along the list of awake tiles an unfinished pass has come. 0 starts it again."""
LAYING = PASS_DONE + 8
"""Set while all tiles are being made anew, when it is quicker to wake them all afterwards."""

BOARD_LEFT = LAYING + 8
BOARD_TOP = BOARD_LEFT + 8
BOARD_RIGHT = BOARD_TOP + 8
BOARD_BOTTOM = BOARD_RIGHT + 8
SEAM_COUNT = BOARD_BOTTOM + 8

VIEW_COLUMNS = SEAM_COUNT + 8
VIEW_ROWS = VIEW_COLUMNS + 8
VIEW_SHRINK = VIEW_ROWS + 8

ROOT = VIEW_SHRINK + 8
ROOT_LEVEL = ROOT + 8
RADIUS = ROOT_LEVEL + 8
WINDOW_SIDE = RADIUS + 8
FILLS_EMPTY_SPACE = WINDOW_SIDE + 8
SHEET_LINE = FILLS_EMPTY_SPACE + 8
"""Bytes in one plane of one row."""
SHEET_LEFT = SHEET_LINE + 8
SHEET_TOP = SHEET_LEFT + 8
SWEPT = SHEET_TOP + 8
"""The area of the windows stepped so far."""
CHANGED = SWEPT + 8
"""The area of the leaves that they changed."""

# Boxes, each a left, top, right and bottom. The board's four edges, above, are one too.
LEFT, TOP, RIGHT, BOTTOM = 0, 8, 16, 24
IN_SIGHT = CHANGED + 8
"""The cells that can affect a window."""
OCCUPIED = IN_SIGHT + 32
"""The part of those that holds all the live ones."""
WINDOW = OCCUPIED + 32

# An arena of equal records with a hash table over them: one for nodes and one for leaves.
ARENA_START, ARENA_CURSOR, ARENA_HIGH, ARENA_RECORD = 0, 8, 16, 24
ARENA_COUNT, ARENA_LIMIT, ARENA_TABLE, ARENA_MASK = 32, 40, 48, 56
MOST_ARENA_BYTES = 32 << 24
"""As far as the three bytes of a table's slot reach."""
NODES = 4864
LEAVES = NODES + 64

# A node: the addresses of its NW, NE, SW and SE quarters, 4 bytes each, and then these.
NODE_FUTURE, NODE_TAG, NODE_WEIGHT, NODE_BYTES = 16, 20, 24, 32
LEAF_LEVEL = 4
LEAF_BYTES = 32 * PLANES
PAIRED_LEVEL = 15
"""Up to this level a node's weight leaves room for the number of its live cells."""
EXACT_LEVEL = 26
"""Up to this level a node's weight is its population, and fits the 53 bits that hosts pass."""

BLOCK_BYTES = 128 * PLANES
SHEET_PLANES = PLANES + 2 * COUNTS
STRIP_ROWS = 16

# A tile: its column and row, links to its 8 neighbours, and its cells in a block's layout.
TILE_COLUMN, TILE_ROW, TILE_LINKS, TILE_CHAIN = 0, 8, 16, 48
TILE_COUNTED, TILE_ASLEEP, TILE_ON_EDGE, TILE_TALLY, TILE_CELLS = 52, 56, 57, 58, 64
TILE_BYTES = TILE_CELLS + BLOCK_BYTES
TILE_SIDE = 24
HALO = 4
CHANGE_BYTES = 16 + BLOCK_BYTES
ORIGIN = 3 << 44
"""Tiles add this to both coordinates of the tree's centre, so that none is negative."""

# A seam: a rectangle of the board, and the map (x, y) -> (a x + b y + dx, c x + d y + dy) that
# takes its cells to their ghosts.
SEAM_LEFT, SEAM_TOP, SEAM_RIGHT, SEAM_BOTTOM = 0, 8, 16, 24
SEAM_A, SEAM_B, SEAM_DX, SEAM_C, SEAM_D, SEAM_DY, SEAM_BYTES = 32, 40, 48, 56, 64, 72, 80

STIR = tuple(pow(3, 1000 + i * i, 2**63) for i in range(8))
"""Factors for hashing. Bits below the 64th of a sum of products are the same, overflow or not."""

# Working space.
BLOCK = 5120
BOARD_MASK = BLOCK + 1024
NEW_LEAF = BOARD_MASK + 128
ROWS = NEW_LEAF + 256
SQUARES = ROWS + 1024
NUMBERS = SQUARES + 2 * 8 * 64
CELLS = NUMBERS + 9 * 32
QUARTERS_DONE = CELLS + 64
"""For each level, 32 bytes: the quarters that a pass of windows has finished, then how many."""
SEAMS = QUARTERS_DONE + 32 * 48
MARK_STACK = 1 << 14
BUFFER = 1 << 15
BUFFER_BYTES = 1 << 18
"""Batches of nodes pass through here, to and from Python."""
CANVAS = BUFFER + BUFFER_BYTES
CANVAS_PIXELS = 1 << 18
BATCH = 32
"""Nodes that HashLife takes together."""
BOOKMARKS, _LEVELS = CANVAS + 4 * CANVAS_PIXELS, 320
LISTS, LIST_BYTES = BOOKMARKS + 16 * _LEVELS, 9 * 4 * BATCH
# Rule files: a hash table of squares, a memo for one generation and for two, and the squares.
SQUARE_SLOTS = LISTS + 3 * LIST_BYTES * _LEVELS
MEMO, MEMO_BYTES = SQUARE_SLOTS + (1 << 18), 1 << 20
NUMBERED = MEMO + 2 * MEMO_BYTES
RULE = NUMBERED + (1 << 20)
"""What the kernels need to know of a rule beyond its circuit, as `compiled.rule_data` puts it."""
RULE_BYTES = 1 << 25
FIXED_END = RULE + RULE_BYTES

# A rule file: how many cells it asks about, their places in an 8 x 8 square, and the answers.
ASKED_COUNT, MASK_BYTES, RESULTS, ASKED, ANSWERS = RULE, RULE + 4, RULE + 8, RULE + 16, RULE + 32

# Larger than Life: the running totals along each byte of cells, or else the states' weights. Then
# come the bands, and the spans: for birth and survival, and the same for odd generations.
BYTE_TOTALS, STATE_WEIGHTS, FEWEST_CELLS = RULE, RULE, RULE + 8192
BANDS_END = FEWEST_CELLS + 4
"""After it, where each of the four lists of spans ends."""
BANDS = BANDS_END + 20
# A band, from the corner of the neighbourhood, and for the row in hand its left corners' places.
BAND_LEFT, BAND_TOP, BAND_WIDTH, BAND_HEIGHT, BAND_WEIGHT = 0, 4, 8, 12, 16
BAND_NW, BAND_SW, BAND_BYTES = 20, 24, 28


def get_variable(variable: int) -> int:
    return i64[variable]


def set_variable(variable: int, value: int) -> None:
    i64[variable] = value
