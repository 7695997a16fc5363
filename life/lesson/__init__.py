"""The lesson on the `gameOfLife(board)` exercise, and the checker of learners' solutions."""
