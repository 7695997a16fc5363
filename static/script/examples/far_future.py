# HashLife remembers what each square turns into, so a regular pattern can leap ahead.
# Follow a glider gun for 10^30 generations.

gun = life.read("""
24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$
10bo5bo7bo$11bo3bo$12b2o!
""").pattern
board.world = life.World(gun, name="Gosper glider gun")

for power in range(3, 31, 3):
    board.run(10**power - board.world.generation)
    print(f"10^{power:<2} {board.pattern.population:,}")
    board.fit()
    board.show(f"Generation 10^{power}")

print("A glider of 5 cells every 30 generations: one cell in 6.")
