# Mirror the selection, or else the whole pattern, four ways, and watch it unfold.
import time

import golly as g

area = board.selection or board.pattern.bounds
if not area or not board.pattern.crop(area):
    g.exit("There is nothing to mirror. Draw or select some live cells first.")

corner = board.pattern.crop(area).shift(-area.x, -area.y)
half = corner | corner.flip_x()
board.pattern = (half | half.flip_y()).crop(board.world.topology.rect)
board.selection = None

for _ in range(100):
    board.fit()
    board.show()  # Draws the board while the script is still running.
    time.sleep(0.03)
    board.run(1)
