"""Asks Golly 5's `bgolly` what becomes of our soups, and writes cases.jsonl. Run it as a script.

It does not import `life`, so the answers owe nothing to the code that they check.
"""

import json
import random
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
GOLLYS_RULES = "/usr/share/golly/Rules/"

LOPSIDED = "B2-a3/S12-k3"
MAP = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAQ"
BOARDS = "P9,8 T9,8 T9+2,8 T9,8-3 T0,8 P9,0 K9*,8 K9,8* K10*+1,8 K9,8*+1 C9,8 S9"

HEXAGONAL_MAP = "MAPMn0h5gBZofuhogOiAaIDog"
EXTENDED = [("Life", ""), (LOPSIDED, ":K17*,16"), ("B13/S012V", ":T16,16"), (HEXAGONAL_MAP, "")]

WEIGHTED = [
    "R2,C0,S3-6,B4-5,N@ACC75AH:T13,12",
    "R1,C0,S0,20-50,B8-40,NW8508100A850A850505",
    *(f"R2,C0,M{middle},S25..45,B22..34,NG" for middle in (0, 1)),
]

# Golly's algorithm, the states in the soup, its side, the generations, and the rules.
FAMILIES = [
    ("HashLife", 2, 12, 300, ["B3/S23", "B36/S23", "B2n3/S23-q", "B3/S23:T70,66"]),
    ("HashLife", 2, 8, 13, ["B13/S012V", "B2/S34H", LOPSIDED, MAP, "MAPMn0h5g"]),
    ("QuickLife", 2, 12, 13, ["W30", "B013/S23", "B0123478/S01234678", "B013/S23:T13,12"]),
    ("QuickLife", 2, 12, 12, ["B013/S23"]),
    ("HashLife", 2, 8, 25, [f"{LOPSIDED}:{board}" for board in BOARDS.split()]),
    ("Generations", 3, 8, 13, ["/2/3", "345/2/4", "12/34/24", "345/2/4:K9*,8"]),
    ("RuleLoader", 7, 8, 13, ["LifeHistory", "LifeHistory:T9,8"]),
    ("RuleLoader", 4, 8, 3, ["WireWorld"]),
    ("RuleLoader", 3, 8, 13, ["Gusts", "Gusts:C9,8", "Sway"]),
    ("Super", 7, 8, 5, [f"{HEXAGONAL_MAP}History"]),
    ("Super", 26, 16, 4, [f"{base}Super{board}" for base, board in EXTENDED]),
    ("Super", 21, 16, 4, [f"{base}Investigator{board}" for base, board in EXTENDED]),
    ("Larger than Life", 2, 14, 9, ["R5,C0,M1,S34..58,B34..45,NM", "R3,C0,M0,S8..16,B9..13,NC"]),
    ("Larger than Life", 3, 8, 9, ["R2,C4,M1,S3..7,B3..5,NN"]),
    ("Larger than Life", 2, 8, 9, [f"R2,C0,M1,S6..11,B6..9,NM:{kind}11,10" for kind in "TP"]),
    ("Larger than Life", 2, 12, 5, [f"R3,C0,S3-6,9,B3-4,N{shape}" for shape in "2BD+X*#HA3"]),
    ("Larger than Life", 2, 12, 5, WEIGHTED),
    ("Larger than Life", 4, 12, 5, ["R1,C4,S5-16,B7-12,NW213321112,1402:P13,12"]),
    ("Larger than Life", 2, 12, 5, ["R2,C0,S5-9,B0-6", "R2,C0,S3-4,7-12,B0-3,NN:T13,12"]),
]


def soup(rule, states, side):
    chance = random.Random(rule)
    usual = "..A" * max(1, states // 4)
    letters = "bo" if states == 2 else [*usual, *[*"ABCDEFGHIJKLMNOPQRSTUVWX", "pA"][: states - 1]]
    rows = ["".join(chance.choices(letters, k=side)) for _ in range(side)]
    header = f"#CXRLE Pos={-side // 2},{-side // 2}\nx = {side}, y = {side}, rule = {rule}\n"
    return header + "$".join(rows) + "!"


def ask_golly(algorithm, start, generations, rules):
    with tempfile.TemporaryDirectory() as folder:
        given, answer = Path(folder, "given.rle"), Path(folder, "answer.rle")
        given.write_text(start)
        command = ["bgolly", "-a", algorithm, "-s", rules, "-m", str(generations), "-i", "1"]
        subprocess.run([*command, "-o", answer, given], check=True, capture_output=True)
        return "".join(answer.read_text().splitlines()[1:])


def cases():
    for algorithm, states, side, generations, rules in FAMILIES:
        for rule in rules:
            own = HERE / f"{rule.partition(':')[0]}.rule"
            start = soup(rule, states, side)
            folder = f"{HERE}/" if own.is_file() else GOLLYS_RULES
            yield {
                "rule": rule,
                "rule_file": own.name if own.is_file() else None,
                "generations": generations,
                "start": start,
                "runs": ask_golly(algorithm, start, generations, folder),
            }


if __name__ == "__main__":
    (HERE / "cases.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases()))
