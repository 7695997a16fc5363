# Find the period and speed of what is on the board, with Golly's commands.
import golly as g

MOST_CELLS = 100_000

if g.empty():
    g.exit("The board is empty. Draw something first.")

answer = g.getstring("Give up after how many generations?", "2000", "Period")
while not (digits := "".join(answer.split())).isdecimal() or int(digits) == 0:
    answer = g.getstring("That needs a whole number above 0. How many?", "2000", "Period")
limit = int(digits)

seen = {}
for steps in range(limit + 1):
    if g.empty():
        g.exit(f"Nothing is left at generation {g.getgen()}.")
    if int(g.getpop()) > MOST_CELLS:
        g.exit(f"Too many cells for this script, which takes up to {MOST_CELLS}.")
    box, now = g.getrect(), int(g.getgen())
    shape = tuple(g.transform(g.getcells(box), -box[0], -box[1]))
    if shape in seen:
        then, old = seen[shape]
        dx, dy = box[0] - old[0], box[1] - old[1]
        g.show(f"Period {now - then}, moving by ({dx}, {dy}), since generation {then}.")
        break
    seen[shape] = now, box
    if steps < limit:
        g.run(1)
    if not g.visrect(box):
        g.fit()
    g.update()
else:
    g.show(f"No repeat in {limit} generations.")
