def add_up(above: int, here: int, below: int) -> list[int]:
    neighbours = [above, below]
    for row in (above, here, below):
        neighbours += [row << 1, row >> 1]

    ones = twos = many = 0  # A count in each column.
    for row in neighbours:
        carry = ones & row
        ones ^= row
        many |= twos & carry
        twos ^= carry
    return [ones, twos, many]


def next_row(above: int, here: int, below: int) -> int:
    ones, twos, many = add_up(above, here, below)
    return twos & ~many & (ones | here)


def pack(cells: list[int]) -> int:
    return int("".join(map(str, cells)), 2)


def unpack(row: int, width: int) -> list[int]:
    return [row >> bit & 1 for bit in reversed(range(width))]


def gameOfLife(board: list[list[int]]) -> None:
    rows = [0, *map(pack, board), 0]  # Dead rows at the edges.
    for index, cells in enumerate(board):
        above, here, below = rows[index : index + 3]
        cells[:] = unpack(next_row(above, here, below), len(cells))
