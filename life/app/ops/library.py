"""The Patterns tab. These ops leave the board alone: the page opens or stamps what they give."""

from dataclasses import replace
from typing import Any

from life import limits
from life.app import describe_rule
from life.app.describe import Json
from life.app.ops.area import Area, Pace, paced
from life.errors import LANGUAGES, LifeError, catalogue
from life.formats import reading, writing
from life.library import KINDS, Entry, entries
from life.library.archive import Member
from life.library.film import film
from life.library.index import gunzipped, index
from life.library.thumbnail import thumbnail
from life.rules.names import NAMED_RULES
from life.tasks import Task

_ANY_STATES = "/2/256"
"""A rule under which the cells of any other can be read."""


class Ops(Area):
    @paced(Pace.AT_ONCE)
    def classics(self) -> Json:
        names = {notation: name for name, notation in NAMED_RULES.items()}
        listed = [
            {
                "id": entry.id,
                "kind": entry.kind,
                "rule": entry.rule,
                "ruleName": names.get(entry.rule, entry.rule),
                "apgcode": entry.apgcode,
                "facts": entry.facts,
                "speed": entry.speed,
                "names": _in_every_language(f"library.{entry.id}.name"),
                "words": _in_every_language(f"library.{entry.id}.about")
                + _in_every_language(f"library.kind.{entry.kind}"),
            }
            for entry in entries()
        ]
        sizes = {"largestZip": limits.ZIP_BYTES, "largestPreview": limits.THUMBNAIL_BYTES}
        return {"kinds": KINDS, "entries": listed} | sizes

    @paced(Pace.BETWEEN_STEPS)
    def text(self, entry: str, name: str, about: str) -> Task[Json]:
        world = replace(_entry(entry).world, name=name, comments=(about,))
        return {"text": (yield from writing.write(world, "rle"))}

    @paced(Pace.ASIDE)
    def film(self, entry: str, moving: bool) -> Task[Json]:
        shown = _entry(entry)
        frames = (yield from film(shown)) if moving else [thumbnail(shown.cells)]
        return {"frames": frames, "rule": describe_rule.rule(shown.world.rule)}

    @paced(Pace.ASIDE)
    def index(self, data: bytes) -> Task[Json]:
        return (yield from index(data))

    @paced(Pace.BETWEEN_STEPS)
    def unpack(self, member: dict[str, Any], data: bytes = b"") -> Json:
        return {"bytes": bytearray(Member(**member).unpack(data))}

    @paced(Pace.ASIDE)
    def preview(self, member: dict[str, Any], data: bytes = b"") -> Task[Json]:
        content = gunzipped(Member(**member).unpack(data), limits.THUMBNAIL_BYTES + 1)
        if len(content) > limits.THUMBNAIL_BYTES or content.startswith(b"\x1f\x8b"):
            return {"frames": []}
        try:
            world = (yield from reading.read(content)).world
        except LifeError:
            # Its rule may be in a file, which need not be read just to show the shape.
            world = (yield from reading.read(content, _ANY_STATES)).world
            return {"frames": [thumbnail(world.pattern)]}
        return {"frames": [thumbnail(world.pattern)], "rule": describe_rule.rule(world.rule)}


def _entry(name: str) -> Entry:
    return next(entry for entry in entries() if entry.id == name)


def _in_every_language(key: str) -> list[str]:
    return [catalogue(language)[key] for language in LANGUAGES]
