# Search random 16 x 16 soups for the one that takes longest to settle.
import random

SOUPS = 40
STRIDE = 60  # A multiple of all the common periods.


def lifespan(soup):
    """Roughly when the population stops changing. Gliders that fly off keep it steady too."""
    board.world = life.World(soup)
    populations = []
    while len(populations) < 5 or len(set(populations[-5:])) > 1:
        populations.append(board.pattern.population)
        board.run(STRIDE)
        if len(populations) > 1000:  # This one may grow for ever.
            break
    return (len(populations) - 5) * STRIDE


record, best = -1, life.Pattern()
for number in range(1, SOUPS + 1):
    soup = life.Pattern((x, y) for x in range(16) for y in range(16) if random.random() < 0.5)
    age = lifespan(soup)
    if age > record:
        record, best = age, soup
        print(f"Soup {number} lasts about {age} generations")
        board.fit()
    board.show(f"Soup {number} of {SOUPS}. The record is {record}.")

board.world = life.World(best, name=f"A soup that lasts about {record} generations")
board.fit()
