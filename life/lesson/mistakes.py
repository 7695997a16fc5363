"""Names a solution's mistake from what it does to boards. Its source is never read."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from life.lesson import cases, imitations
from life.lesson.matrices import Matrix, copied, differences, places, same_shape, transposed
from life.lesson.solution import Outcome, Runner
from life.step import Board, count_live_neighbours, next_board, next_cell

Run: TypeAlias = Callable[[Board], Outcome]
_Table: TypeAlias = dict[tuple[int, int], int | str]
"""What becomes of a cell, by its value and its count."""


class Trial(NamedTuple):
    board: Board
    expected: Board
    outcome: Outcome

    @property
    def passed(self) -> bool:
        return self.outcome.after == self.expected

    @property
    def actual(self) -> Matrix:
        return self.outcome.after or []


def try_on(run: Run, board: Board) -> Trial:
    return Trial(board, next_board(board), run(board))


def keeps_state(solution: Runner, failure: Trial) -> bool:
    """Whether its answer depends on the calls before, and not on chance."""

    def answer(board: Board, *, is_first: bool) -> object:
        if is_first and solution.restart().problem:
            return object()  # Like no other answer, so nothing is concluded.
        outcome = solution.run(board)
        return outcome.problem or outcome.after

    probe = cases.probes()[0]
    first, second, first_again = (answer(probe, is_first=it) for it in (True, False, True))
    return first == first_again and (
        first != second or answer(failure.board, is_first=True) == failure.expected
    )


def diagnose(run: Run, failure: Trial) -> list[str]:
    """The mistakes that account for the behaviour on every probe. There may be none."""
    trials = [try_on(run, board) for board in cases.probes()]
    names = _mistakes_on_the_board(run, trials, failure)
    if all(trial.expected in trial.outcome.elsewhere for trial in trials) and (
        sum(trial.passed for trial in trials) < len(trials) / 4
    ):
        return ["not-in-place", *(name for name in names if name != "board-unchanged")]
    return names


def _mistakes_on_the_board(run: Run, trials: list[Trial], failure: Trial) -> list[str]:
    if _swaps_dimensions(trials):
        return ["swapped-dimensions"]
    if not all(same_shape(trial.board, trial.actual) for trial in trials):
        return []
    if all(trial.actual == trial.board for trial in trials):
        return ["board-unchanged"]
    if _leaves_markers(trials):
        return ["leftover-markers"]
    for names, imitation in imitations.known():
        if all(imitation.step(trial.board) == trial.actual for trial in trials):
            return names
    if _finds_cells_by_value(trials) or _finds_rows_by_value(run, trials):
        return ["index-by-value"]
    if _shares_rows(trials):
        return ["shared-rows"]
    if table := _other_rule(trials, failure):
        all_survive = all(value for (cell, _), value in table.items() if cell)
        return ["wrong-rule", "always-true"] if all_survive else ["wrong-rule"]
    if _errs_only_near_edges(trials):
        return ["wraps-at-edge" if _sees_the_far_side(run, trials) else "wrong-at-edge"]
    return ["reads-updated-cells"] if _mixes_old_and_new(run, trials) else []


def _cells(trials: list[Trial]) -> Iterator[tuple[Trial, int, int]]:
    return ((trial, row, column) for trial in trials for row, column in places(trial.board))


def _swaps_dimensions(trials: list[Trial]) -> bool:
    """Right on squares but not on oblongs, or mirrored in the diagonal."""
    squares = [trial for trial in trials if len(trial.board) == len(trial.board[0])]
    if all(trial.passed for trial in squares):
        wide = [trial for trial in trials if len(trial.board) < len(trial.board[0])]
        tall = [trial for trial in trials if len(trial.board) > len(trial.board[0])]
        return any(sum(each.passed for each in group) < len(group) / 3 for group in (wide, tall))

    def mixed(cells: Board, counted: Board) -> Board:
        sides = range(len(cells))
        return [
            [next_cell(cells[r][c], count_live_neighbours(counted, r, c)) for c in sides]
            for r in sides
        ]

    def mirrorings(board: Board) -> list[Board]:
        mirror = transposed(board)
        return [mixed(mirror, mirror), mixed(board, mirror), mixed(mirror, board)]

    return all(trial.actual in mirrorings(trial.board) for trial in squares)


def _leaves_markers(trials: list[Trial]) -> bool:
    """A marker is a value beyond 0 and 1 that remembers what the cell was."""
    origins = defaultdict(set)
    for trial, row, column in _cells(trials):
        if (value := trial.actual[row][column]) not in (0, 1):
            origins[value].add(trial.board[row][column])
    return bool(origins) and all(len(states) == 1 for states in origins.values())


def _finds_cells_by_value(trials: list[Trial]) -> bool:
    """`row.index(cell)` takes each cell for the first of its kind, whose answer is then right."""
    for trial, row, column in _cells(trials):
        cells = trial.board[row]
        if trial.board.index(cells) == row:  # Rows may be found in the same way.
            first = cells.index(cells[column])
            never_written = (0, cells[column]) if first < column else ()
            if trial.actual[row][column] not in (trial.expected[row][first], *never_written):
                return False
    return True


def _finds_rows_by_value(run: Run, trials: list[Trial]) -> bool:
    """`board.index(row)` is right until a row is repeated."""
    distinct = [it for it in trials if len(set(map(tuple, it.board))) == len(it.board)]
    if sum(trial.passed for trial in distinct) < len(distinct) * 3 / 4:
        return False
    twins = [try_on(run, copied([*it.board[:-1], it.board[0]])) for it in distinct]
    return sum(trial.passed for trial in twins) < len(twins) / 3


def _shares_rows(trials: list[Trial]) -> bool:
    """Every row comes out the same, with each of its values right for one of the rows."""
    return (
        all(row == trial.actual[0] for trial in trials for row in trial.actual)
        and any(len(set(trial.actual[0])) > 1 for trial in trials)
        and all(
            value in column
            for trial in trials
            for value, column in zip(trial.actual[0], transposed(trial.expected), strict=True)
        )
    )


def _other_rule(trials: list[Trial], failure: Trial) -> _Table | None:
    """The rule, if the answer depends on the cell and its true count alone but is not Conway's."""
    if same_shape(failure.board, failure.actual):
        trials = [*trials, failure]
    table: _Table = {}
    for trial, row, column in _cells(trials):
        case = trial.board[row][column], count_live_neighbours(trial.board, row, column)
        if table.setdefault(case, trial.actual[row][column]) != trial.actual[row][column]:
            return None
    heeds_the_count = len({(cell, value) for (cell, _), value in table.items()}) > 2
    is_conways = all(value == next_cell(*case) for case, value in table.items())
    values = set(table.values())
    is_a_rule = values == {1} or (heeds_the_count and values <= {0, 1})
    return table if is_a_rule and not is_conways else None


def _mixes_old_and_new(run: Run, trials: list[Trial]) -> bool:
    """Right while nothing changes, and otherwise for some mixture of old and new neighbours."""
    is_mostly_right = sum(trial.passed for trial in trials) > len(trials) / 2
    if is_mostly_right or not try_on(run, cases.STILL_LIFES).passed:
        return False
    for board, expected, outcome in trials:
        actual, fewest, most = outcome.after or [], copied(board), copied(board)
        for row, column in differences(board, actual):
            fewest[row][column], most[row][column] = 0, 1
        for row, column in differences(expected, actual):
            low, high = (count_live_neighbours(seen, row, column) for seen in (fewest, most))
            possible = {next_cell(board[row][column], count) for count in range(low, high + 1)}
            if actual[row][column] not in possible:
                return False
    return True


def _errs_only_near_edges(trials: list[Trial]) -> bool:
    """A bound that is off by one also spoils the second row or column."""
    return sum(not trial.passed for trial in trials) > len(trials) / 4 and not any(
        2 <= row < len(trial.board) - 2 and 2 <= column < len(trial.board[0]) - 2
        for trial in trials
        for row, column in differences(trial.expected, trial.actual)
    )


def _sees_the_far_side(run: Run, trials: list[Trial]) -> bool:
    """Whether inverting the cells along one edge changes the answer along the opposite edge."""
    for trial in trials[:12]:
        for turn in (copied, transposed):
            for near, far in ((0, -1), (-1, 0)):
                board = turn(trial.board)
                board[far] = [1 - cell for cell in board[far]]
                after = run(turn(board)).after or []
                if same_shape(after, trial.board) and turn(after)[near] != turn(trial.actual)[near]:
                    return True
    return False
