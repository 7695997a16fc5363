"""Goes into the site's standard library, so that Python runs it before anything else.

Chromium bets that an indirect call will go only where it went before it was optimised. When it
loses, it compiles Python's whole interpreter again, which takes two cores for half a second. It
does not bet on a call that has gone to five places. These operations share one such call, and the
engines would otherwise be the first to vary it, in the middle of a run.
"""

for number in range(1, 9):
    _ = number & 1, number | 1, number ^ 1, number * 0.5, 0.5 * number, number / 0.5, 0.5 / number
