"""Rule files for tests."""

from life.rules.table import NEIGHBOURHOODS

SPARKS = """@RULE Sparks

A spark lights the empty cells to its east and south, and leaves ash.

@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var a={0,1,2}  # anything
var b={a}
var c={a}
var d={a}
0,1,a,b,c,1
0,a,b,c,1,1
1,a,b,c,d,2

@COLORS
1 250 10 120
2 10 200 30

@NAMES
1 spark
2 <b>ash</b>
"""
SPARK = "x = 1, y = 1, rule = Sparks\nA!"
OTHER_SPARKS = SPARKS.replace("1,a,b,c,d,2", "1,a,b,c,d,0")

FALL = """@RULE Fall
@TREE
num_states=2
num_neighbors=4
num_nodes=9
1 0 0
1 1 1
2 0 0
2 1 1
3 2 2
3 3 3
4 4 4
4 5 5
5 6 7
"""
"""Each cell becomes what its northern neighbour was."""


def table(*lines, states=3, neighbourhood="vonNeumann", symmetries="none"):
    """The given lines start at line 6."""
    settings = [f"n_states:{states}", f"neighborhood:{neighbourhood}", f"symmetries:{symmetries}"]
    return "\n".join(["@RULE Test", "@TABLE", *settings, *lines, ""])


def random_table(chance, neighbourhood, symmetries, states=4):
    """Its transitions overlap and repeat variables, so that their order matters."""
    names = ["q", "B", "a1", "z", "a"]
    values = {name: chance.sample(range(states), chance.randint(2, states)) for name in names}
    free = [f"any{at}" for at in range(len(NEIGHBOURHOODS[neighbourhood]) + 1)]
    values |= dict.fromkeys(free, range(states))
    lines = [f"var {name}={{{','.join(map(str, values[name]))}}}" for name in values]
    lines.append(",".join("0" * (len(free) + 1)))
    for _ in range(12):
        pool = [*chance.sample(names, 2), str(chance.randrange(states))]
        inputs = [chance.choice(pool) if chance.random() < 3 / len(free) else name for name in free]
        inputs[0] = chance.choice([inputs[0], pool[0], pool[2]])
        results = [word for word in inputs if word in pool] + [str(chance.randrange(1, states))]
        lines.append(",".join([*inputs, chance.choice(results)]))
    return table(*lines, states=states, neighbourhood=neighbourhood, symmetries=symmetries)
