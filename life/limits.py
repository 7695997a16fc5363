"""Every limit on input and size. docs/limits.md has the same table for users."""

TEXT_BYTES = 128 * 2**20
"""Pattern text in a file or a link, after decompression."""

PLANE_LEVEL = 300
"""The plane is 2**PLANE_LEVEL cells a side. Trees this deep still fit Python's call stack."""

GENERATION_BITS = 290
"""Generations stay below 2**GENERATION_BITS, which one HashLife jump can cover."""

DIGITS = 100
"""Digits in one number: enough for any coordinate or generation."""

BOARD_SIDE = 2_000_000_000
"""A side of a bounded board, as in Golly."""

LISTED_CELLS = 2**28
"""Live cells in a format that spells them out, such as RLE: a full 16,384 x 16,384 board."""

TREE_NODES = 2**22
"""Occupied 16 x 16 squares in such a format, and likewise the tree nodes above them."""

MACROCELL_NODES = 2**23
"""Node lines in a macrocell file."""

PICTURE_CELLS = 2**26
"""Width times height of a plaintext or matrix export, which writes dead cells too."""

COMFORTABLE_LINK = 2_000
"""Characters in a link that chat apps and mail keep whole. A longer one gets a warning."""

COMMENT_LINES = 100_000
"""Comment lines in one file."""

MARKS = 2_000
"""Labels and arrows that are shown on one board."""

NOTE_LETTERS = 1_000
"""Characters in a label or a caption that is typed."""

NOTE_REACH = 2**40
"""How far from cell 0, 0 and from generation 0 a note can be."""

PASTE_GENERATIONS = 10_000
"""How far a script can run the cells that it is about to paste."""

PASTES = 100_000
"""Pastes in one script, with one for each listed time. `PASTET EVERY` counts once."""

MATRIX_ROW = 2**20
"""Characters in one row of a matrix: 16,384 cells as NumPy saves them take 409,600."""

TITLE_LINES = 100
"""Lines of titles or prose above a matrix without brackets."""

CODE_BLOCKS = 1_000
"""Code blocks and snippets of a message in which a pattern is sought."""

ENCLOSED_RULES = 100
"""Rule files, and mentions of `@RULE`, in the same text as a pattern."""

RULE_LETTERS = 2_000
"""Length of a rule's notation, as in Golly."""

STATES = 256
"""States of a cell."""

ENGINE_BYTES = 2**30
"""Memory for the compiled engines. They slow down, but go on, when it runs short."""

PHONE_ENGINE_BYTES = 320 * 2**20
"""All of a compiled engine's memory on a phone, where a tab that takes too much is killed."""

PACKED_CELLS = 10_000
"""Live cells from which the page may keep a board packed, for undo and the timeline."""

BROWSER_PYTHON_ENGINE_NODES = 250_000
"""Tree nodes of a board that a full engine passes to plain Python. A larger one stops."""

REFERENCE_CELLS = 1_000_000
"""Live cells that the cell-by-cell engine will step."""

STROKE_CELLS = 100_000
"""Cells in one straight piece of a drawn stroke."""

TURNED_HEXAGONS = 200_000
"""Cells in a selection that is rotated or flipped on a hexagonal grid."""

SOUP_SIDE = 2_048
"""A side of a random fill."""

OPEN_BOARDS = 10
"""Boards that are open at once: as many as Golly's layers."""

CLOSED_BOARDS = 5
"""Closed boards that can be reopened with their undo steps."""

PARTING_GENERATIONS = 10_000
PARTING_SECONDS = 5
"""How far two boards are run to find where they part."""

UNDO_STEPS = 200
"""Changes that can be undone."""

HISTORY_NODES = 250_000
"""Tree nodes kept for undo, for the timeline's snapshots and for its edits: this many for each."""

PHONE_HISTORY_NODES = 100_000
"""The same on a phone."""

TIMELINE_EDITS = 5_000
"""Edits along one timeline. At the next, the timeline starts afresh."""

GRAPH_ROWS = 10_000
"""Rows of the population graph's CSV."""

RULE_NAME_LETTERS = 120
"""Characters in the name of a rule file, or of one of its states."""

RULE_FILE_LETTERS = 2**24
"""Characters in a rule file."""

TABLE_CASES = 2**20
"""Transitions in a table, with repeated variables written out."""

TABLE_VARIABLES = 10_000
"""Variables in a table."""

TABLE_ARRANGEMENTS = 2**21
"""Transitions with all their symmetries, in a table too varied for a tree."""

RULE_RANGE = 500
"""Range of a Larger than Life rule."""

GAUSSIAN_RANGE = 50
"""The same with Gaussian weights."""

ZIP_BYTES = 256 * 2**20
"""A zip of patterns, or the folder of `--patterns` once packed."""

ZIP_FILES = 50_000
"""Files in such a zip or folder."""

ZIP_NOTES_LETTERS = 16_000_000
"""Letters of comments searched in a zip, from each file's first 16 kB."""

THUMBNAIL_BYTES = 512 * 2**10
"""A file in a zip that gets a thumbnail. Larger ones still open."""

SEARCH_GENERATIONS = 10_000_000
"""How far Identify and Census look, unless given more."""

SEARCH_SECONDS = 30
"""How long they look, unless given more."""

SEARCH_CELLS = 1_000_000
"""Cells to which they let a pattern grow."""

REWOUND_CELLS = 50_000
"""Cells in a pattern that is taken back in time."""

REWOUND_PERIOD = 4_096
"""The period of each of its objects."""

SHIP_CELLS = 500
"""Cells in a spaceship whose lane and timing are shown."""

SHIP_PERIOD = 128
"""Its period."""

SHIP_SELECTION = 1_024
"""A side of the selection that it is in."""

PATH_TICKS = 1_000_000
"""How far ahead a float's path is shown."""

ENVELOPE_SECONDS = 10
"""Work for which the envelope may stay behind the board. It then stops where it is."""

ENVELOPE_NODES = 50_000
"""Tree nodes in the board or the float that it starts from: a soup of about 3,000 x 3,000 cells."""

WATCHED_GENERATIONS = 2_000
"""How far a selection is watched for its cells to be restored, unless more is asked for."""

WATCHED_SIDE = 256
"""A side of those cells' bounds."""

WATCHED_PERIOD = 256
"""The period up to which they are expected to go on oscillating."""

SOUP_GENERATIONS = 100_000
"""How far a soup is run in a search."""

SOUP_CELLS = 50_000
"""Cells to which it may grow."""

SOUP_WORK = 4_000_000
"""Passes of single tiles that it may take: about a second."""

SEED_LETTERS = 100
"""Characters in a search's seed."""

SAMPLES = 10
"""Soups that a search lists for each kind of object."""

LONGEST_SOUPS = 10
"""Longest-lived soups that it lists."""

UNSETTLED_SAMPLES = 1_000
"""Growing soups that it lists, and likewise restless ones."""

GLANCE_CELLS = 3_000
"""Cells in a pattern that the page identifies unasked."""

CENSUS_ROWS = 500
"""Kinds of object that the page lists in a census."""

MARKED_RANGE = 50
"""Range up to which the next generation is marked on the board."""

LESSON_SIDE = 25
"""A side of a board in the lesson, as in the exercise."""

CHECK_SECONDS = 10
"""Processor time for a solution, unless `life check --time-limit` says otherwise."""

RECURSION_FRAMES = 3_000
"""Depth of a solution's calls, which allows four for each cell of the largest board."""

CLASS_FILES = 2_000
"""Files that are marked together."""

CLASS_LETTERS = 32 * 2**20
"""Letters of code in one such folder or zip."""

CHECK_BYTES = 2**31
"""Memory of a solution under `life check`, on Linux."""

LOOP_TURNS = 100_000
"""Turns of one `while` loop in a solution, with 1,000 more for each cell."""

PRINTED_BYTES = 50_000
"""Output of one call of a solution, with 10 kB more for each cell."""

STEPPED_MOMENTS = 3_000
"""Moments recorded of a learner's own code, with 150 more for each cell."""

IMAGE_SIDE = 8_192
"""A side of a picture, in pixels."""

GIF_FRAMES = 1_000
"""Frames of a GIF. A longer period is sampled evenly."""

GIF_PIXELS = 2**28
"""Pixels in all the frames of a GIF."""

GIF_SEARCH_SECONDS = 5
"""Time spent looking for a GIF's period."""

SVG_SHAPES = 2**20
"""Runs of cells in an SVG picture."""

SCRIPT_FILES = 2_000
"""Script files opened at once, or held in one link."""

SCRIPT_BYTES = 16 * 2**20
"""Their size in all."""

OFFERED_FILES = 100
"""Files that one run of a script in the page can offer for download."""

OFFERED_BYTES = 64 * 2**20
"""Their size in all."""

SCRIPT_FILL_CELLS = 2**28
"""Cells in a selection that `golly.randfill` fills."""
