"""Conway's Game of Life on a list of lists, one cell at a time.

A board is a list of rows. 1 is a live cell, 0 a dead one, and everything
beyond the edges is dead. In each generation, all at the same moment:

- a live cell with two or three live neighbours survives;
- a dead cell with exactly three live neighbours is born;
- every other cell is dead.
"""

Board = list[list[int]]


def gameOfLife(board: Board) -> None:
    """Advance the board by one generation, in place."""
    second = next_board(board)

    # Copy into the caller's own rows:
    # `board = second` would change only our name for them.
    for row in range(len(board)):
        for column in range(len(board[row])):
            board[row][column] = second[row][column]


def next_board(board: Board) -> Board:
    """Return the next generation as a new list of lists, leaving the board as it is."""
    _check(board)

    # Answers go into a second matrix,
    # so that every cell sees its neighbours' old values.
    second = []
    for row in range(len(board)):
        second.append([0] * len(board[row]))

    for row in range(len(board)):
        for column in range(len(board[row])):
            neighbours = count_live_neighbours(board, row, column)
            second[row][column] = next_cell(board[row][column], neighbours)
    return second


def count_live_neighbours(board: Board, row: int, column: int) -> int:
    """Count the live cells among the eight that touch this one."""
    count = 0
    for near_row in (row - 1, row, row + 1):
        for near_column in (column - 1, column, column + 1):
            if near_row == row and near_column == column:
                continue  # A cell is not its own neighbour.
            if not (0 <= near_row < len(board) and 0 <= near_column < len(board[near_row])):
                continue  # Off the edge. Index -1 would wrap round.
            if board[near_row][near_column] == 1:
                count += 1
    return count


def next_cell(cell: int, neighbours: int) -> int:
    """Conway's rule: the next value of a cell that has this many live neighbours."""
    if cell == 1 and neighbours in (2, 3):
        return 1
    if cell == 0 and neighbours == 3:
        return 1
    return 0


def _check(board: Board) -> None:
    """Raise an error unless the board is a rectangle of 0 and 1 made of separate rows."""
    if not isinstance(board, list):
        raise TypeError(f"the board must be a list of lists, not {type(board).__name__}")

    first_seen: dict[int, int] = {}
    for row, cells in enumerate(board):
        if not isinstance(cells, list):
            raise TypeError(f"row {row} must be a list, not {type(cells).__name__}")
        if len(cells) != len(board[0]):
            raise ValueError(
                f"the board is ragged: row {row} has length {len(cells)}, "
                f"but row 0 has length {len(board[0])}"
            )
        if cells and id(cells) in first_seen:
            raise ValueError(
                f"rows {first_seen[id(cells)]} and {row} are the same list, as in [[0] * n] * m; "
                "make separate rows with [[0] * n for _ in range(m)]"
            )
        first_seen[id(cells)] = row
        for column, cell in enumerate(cells):
            if cell not in (0, 1):
                raise ValueError(f"board[{row}][{column}] is {cell!r}, but a cell must be 0 or 1")
