"""Rules that the page calls by name. `life.rules.aliases` has many more, which it only reads."""

import re

NAMED_RULES = {
    "Life": "B3/S23",
    "HighLife": "B36/S23",
    "Day & Night": "B3678/S34678",
    "Seeds": "B2/S",
    "Life without Death": "B3/S012345678",
    "Maze": "B3/S12345",
    "Mazectric": "B3/S1234",
    "Coral": "B3/S45678",
    "Diamoeba": "B35678/S5678",
    "Anneal": "B4678/S35678",
    "Replicator": "B1357/S1357",
    "Fredkin": "B1357/S02468",
    "2x2": "B36/S125",
    "34 Life": "B34/S34",
    "Morley": "B368/S245",
    "DryLife": "B37/S23",
    "Pedestrian Life": "B38/S23",
    "EightLife": "B3/S238",
    "HoneyLife": "B38/S238",
    "DotLife": "B3/S023",
    "Flock": "B3/S12",
    "Live Free or Die": "B2/S0",
    "Gnarl": "B1/S1",
    "Serviettes": "B234/S",
    "Long Life": "B345/S5",
    "Amoeba": "B357/S1358",
    "Assimilation": "B345/S4567",
    "Coagulations": "B378/S235678",
    "Stains": "B3678/S235678",
    "Walled Cities": "B45678/S2345",
    "AntiLife": "B0123478/S01234678",
    "LeapLife": "B2n3/S23-q",
    "tlife": "B3/S2-i34q",
    "Just Friends": "B2-a/S12",
    "Hexagonal Life": "B2/S34H",
    "Brian's Brain": "/2/3",
    "Star Wars": "345/2/4",
    "Frogs": "12/34/3",
    "Bloomerang": "234/34678/24",
    "Lava": "12345/45678/8",
    "Fireworks": "2/13/21",
    "Sticks": "3456/2/6",
    "Swirl": "23/34/8",
    "Bosco": "R5,C0,M1,S34..58,B34..45,NM",
    "Bugsmovie": "R10,C0,M1,S123..212,B123..170,NM",
    "Globe": "R8,C0,M0,S163..223,B74..252,NM",
    "Majority": "R4,C0,M1,S41..81,B41..81,NM",
    "Majorly": "R7,C0,M1,S113..225,B113..225,NM",
    "Modern Art": "R10,C255,M1,S2..3,B3..3,NM",
    "Waffle": "R7,C0,M1,S100..200,B75..170,NM",
    "WireWorld": "WireWorld",
    "Langton's Ant": "Langtons-Ant",
}

FEATURED = {
    "life": "B3/S23",
    "highLife": "B36/S23",
    "dayAndNight": "B3678/S34678",
    "seeds": "B2/S",
    "withoutDeath": "B3/S012345678",
    "maze": "B3/S12345",
    "diamoeba": "B35678/S5678",
    "replicator": "B1357/S1357",
    "briansBrain": "/2/3",
    "starWars": "345/2/4",
    "wireWorld": "WireWorld",
    "langtonsAnt": "Langtons-Ant",
    "bosco": "R5,C0,M1,S34..58,B34..45,NM",
    "majority": "R4,C0,M1,S41..81,B41..81,NM",
    "waffle": "R7,C0,M1,S100..200,B75..170,NM",
    "leapLife": "B2n3/S23-q",
    "hexagonal": "B2/S34H",
    "vonNeumann": "B13/S012V",
    "history": "LifeHistory",
    "wolfram": "W30",
}
"""What the rule picker lists. The catalogue has `rules.KEY` and `rules.KEY.note` for each."""

_OTHER_NAMES = {
    "Conway": "Life",
    "Conway's Life": "Life",
    "Game of Life": "Life",
    "Conway's Game of Life": "Life",
    "Bosco's Rule": "Bosco",
    "Bugs": "Bosco",
    "Move": "Morley",
    "Persian Rug": "Serviettes",
}


def _key(name: str) -> str:
    """A hyphen, underscore or apostrophe can join two words. Anywhere else it makes a new name."""
    letters = "".join(name.lower().replace("&", "and").split())
    if letters.isalpha():  # Most are, and first light's regular expressions are slow.
        return letters
    return re.sub(r"(?<=[a-z0-9])[_'\u2019-](?=[a-z0-9])", "", letters)


_BY_KEY = {_key(name): notation for name, notation in NAMED_RULES.items()} | {
    _key(name): NAMED_RULES[usual] for name, usual in _OTHER_NAMES.items()
}


def known_as(notation: str) -> tuple[str, str]:
    """A canonical notation's usual name and its key in `FEATURED`. Either may be empty."""
    name, key = (
        next((name for name in table if table[name] == notation), "")
        for table in (NAMED_RULES, FEATURED)
    )
    return name, key


def notation_for(name: str) -> str | None:
    """Case, spaces and how the words are joined do not matter."""
    return _BY_KEY.get(_key(name))
