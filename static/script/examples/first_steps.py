# `board` is the board beside this panel, and `life` is the library.
# Press Run. One Undo takes back all that a script has done.

glider = life.read("bo$2bo$3o!").pattern

fleet = life.Pattern()
for turn in range(4):
    for step in range(1, 6):
        fleet |= glider.shift(-8 * step, -8 * step).rotate(turn)

board.world = life.World(fleet, name="Four fleets")
board.fit()
print("Cells:", board.pattern.population)
print("After 1,000 generations:", life.advance(board.world, 1000).pattern.population)
