# Find the period and speed of what is on the board, with Golly's commands.
import golly as g

limit = int(g.getstring("Give up after how many generations?", "2000", "Period"))

seen = {}
for _ in range(limit):
    if g.empty():
        g.exit(f"Nothing is left at generation {g.getgen()}.")
    box, now = g.getrect(), int(g.getgen())
    shape = tuple(g.transform(g.getcells(box), -box[0], -box[1]))
    if shape in seen:
        then, old = seen[shape]
        dx, dy = box[0] - old[0], box[1] - old[1]
        g.show(f"Period {now - then}, moving by ({dx}, {dy}), since generation {then}.")
        break
    seen[shape] = now, box
    g.run(1)
    if not g.visrect(box):
        g.fit()
    g.update()
else:
    g.show(f"No repeat in {limit} generations.")
