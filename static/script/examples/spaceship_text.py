# Write a text in spaceships. Each dot of each letter is one, so the text flies.
import golly as g

# Each letter is followed by its rows. A row is a digit in base 32, whose bits are its dots.
SHAPES = """
A25755 B65656 C34443 D65556 E74647 F74644 G34553 H55755 I72227 J11152 K55655 L44447 Mhrlhh
Nhpljh O25552 P65644 Q25573 R65655 S34216 T72222 U55557 V55552 Whhlla X55255 Y55222 Z71247
А25755 Б74656 В65656 Г74444 Дeaavh Е74647 Ё5074647 Жllell З61216 Иhjlph Йe0hjlph К55655
Л75559 Мhrlhh Н55755 О25552 П75555 Р65644 С34443 Т72222 У55316 Фelle4 Х55255 Цaaaf1 Ч55711
Шllllv Щlllv1 Ъc4656 Ыhhplp Ь44656 Э61316 Юiltli Я35355
075557 126227 261247 361216 455711 574616 634757 771222 875757 975716
!22202 ?61202 .00002 ,00024 :02020 -00700 +02720
"""
FONT = {shape[0]: [int(digit, 32) for digit in shape[1:]] for shape in SHAPES.split()}
FONT[" "] = [0]
SHIP = life.read("bo2bo$o$o3bo$4o!").pattern  # The lightweight spaceship. It flies left.
PITCH = 9  # Far enough apart not to disturb each other.

answer = " ".join(input("What shall the spaceships say?").upper().split())
if unknown := " ".join(sorted(set(answer) - set(FONT))):
    print(f"Left out, as the font lacks them: {unknown}")
text = "".join(letter for letter in answer if letter in FONT).strip()
if not text:
    g.exit("There is nothing to write. Use Latin or Russian letters, or digits.")

fleet, left = life.Pattern(), 0
for letter in text:
    width = max(3, max(FONT[letter]).bit_length())
    for row, dots in enumerate(reversed(FONT[letter])):
        for column in range(width):
            if dots >> (width - 1 - column) & 1:
                fleet |= SHIP.shift((left + column) * PITCH, -row * PITCH)
    left += width + 1

board.world = life.World(fleet, name=text)
board.fit()
board.show("Press Play.")
