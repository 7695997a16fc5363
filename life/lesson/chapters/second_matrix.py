from life.step import count_live_neighbours, next_cell


def gameOfLife(board: list[list[int]]) -> None:
    old = board
    #old = [row[:] for row in board]

    for r in range(len(board)):
        for c in range(len(board[r])):
            neighbours = count_live_neighbours(old, r, c)
            board[r][c] = next_cell(old[r][c], neighbours)
