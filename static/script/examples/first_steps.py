# `board` is the board that you see, and `life` is the library.
# Press Run. One Undo takes back all that a script has done.

glider = life.read("bo$2bo$3o!").pattern

fleet = life.Pattern()
for turn in range(4):
    for step in range(1, 6):
        fleet |= glider.shift(-8 * step, -8 * step).rotate(turn)

board.world = life.World(fleet, name="Four fleets")
board.fit()
print("Cells:", board.pattern.population)
later = life.advance(board.pattern, 1000)
print("Left after the crash:", later.population)
board.show("Press Play to watch it.")
