from life.step import next_cell


def gameOfLife(board: list[list[int]]) -> None:
    store_next(board)
    for r in range(len(board)):
        for c in range(len(board[r])):
            board[r][c] >>= 1  # The future moves in.


def store_next(board: list[list[int]]) -> None:
    height, width = len(board), len(board[0])
    for r in range(height):
        for c in range(width):
            count = 0
            for y in range(max(r - 1, 0), min(r + 2, height)):
                for x in range(max(c - 1, 0), min(c + 2, width)):
                    if (y, x) != (r, c):
                        count += board[y][x] & 1  # The present.
            board[r][c] |= next_cell(board[r][c], count) << 1
