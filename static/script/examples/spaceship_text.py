# Write a text in spaceships. Each dot of each letter is one, so the text flies.

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 !?.-"
# Five rows a letter. A row is one digit, whose three bits are its dots.
SHAPES = """
25755 65656 34443 65556 74647 74644 34553 55755 72227 11152 55655 44447 57755 65555
25552 65644 25573 65655 34216 72222 55557 55552 55775 55255 55222 71247 75557 26227
61247 61216 55711 74616 34757 71222 75757 75716 00000 22202 61202 00002 00700
"""
FONT = dict(zip(LETTERS, SHAPES.split(), strict=True))
SHIP = life.read("bo2bo$o$o3bo$4o!").pattern  # The lightweight spaceship. It flies left.
PITCH = 9  # Far enough apart not to disturb each other.

text = input("What shall the spaceships say?").upper()
if unknown := set(text) - set(FONT):
    raise ValueError(f"The font has only {LETTERS!r}, and lacks {sorted(unknown)}")

fleet = life.Pattern()
for place, letter in enumerate(text):
    for row, digit in enumerate(FONT[letter]):
        for column, dot in enumerate(f"{int(digit):03b}"):
            if dot == "1":
                fleet |= SHIP.shift((4 * place + column) * PITCH, row * PITCH)

board.world = life.World(fleet, name=text)
board.fit()
board.show("Press Play.")
