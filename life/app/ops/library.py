"""The Patterns tab. These ops leave the board alone: the page opens or stamps what they give."""

from dataclasses import replace
from typing import NamedTuple

from life import limits
from life.app import describe
from life.app.describe import RuleFacts
from life.app.live_thumbnail import Thumbnail, live_thumbnail, still_thumbnail
from life.app.protocol import Area, Timing, question
from life.editing.conversions import ANY_STATES
from life.errors import LANGUAGES, LifeError, catalogue
from life.formats import reading, writing
from life.library import KINDS, Entry, entries, tours
from life.library.archive import Member
from life.library.index import Index, gunzipped, index
from life.library.synonyms import synonyms
from life.rules.names import NAMED_RULES
from life.tasks import Task


class Classic(NamedTuple):
    id: str
    kind: str
    rule: str
    rule_name: str
    apgcode: str | None
    facts: dict[str, int]
    speed: str | None
    has_signal: bool
    names: list[str]
    """In every language."""
    kind_names: list[str]
    descriptions: list[str]


class Classics(NamedTuple):
    kinds: list[str]
    entries: list[Classic]
    synonyms: dict[str, list[str]]
    largest_zip: int = limits.ZIP_BYTES
    largest_preview: int = limits.THUMBNAIL_BYTES


class Illustration(NamedTuple):
    """What a card shows."""

    thumbnail: Thumbnail | None
    """None if the pattern is too large to show."""
    rule: RuleFacts | None = None


class Unpacked(NamedTuple):
    bytes: bytes


class Ops(Area):
    @question(Timing.AT_ONCE)
    def classics(self) -> Classics:
        names = {notation: name for name, notation in NAMED_RULES.items()}
        listed = [
            Classic(
                entry.id,
                entry.kind,
                entry.rule,
                names.get(entry.rule, entry.rule),
                entry.apgcode,
                dict(entry.facts),
                entry.speed,
                bool(entry.signal),
                names=[entry.name(language) for language in LANGUAGES],
                kind_names=_in_every_language(f"library.kind.{entry.kind}"),
                descriptions=_in_every_language(f"library.{entry.id}.about"),
            )
            for entry in entries()
        ]
        return Classics(list(KINDS), listed, synonyms())

    @question(Timing.BETWEEN_STEPS)
    def text(
        self, entry: str, name: str, about: str, language: str = "en", bare: bool = False
    ) -> Task[str]:
        """A part that is `bare` has neither its signal nor the script that follows it."""
        shown = _entry(entry)
        world, script = (
            (shown.world, "") if bare and shown.signal else (shown.at_work, shown.script)
        )
        comments = (about, *tours.worded(script, "library.label.", language))
        return writing.write(replace(world, name=name, comments=comments), "rle")

    @question(Timing.BETWEEN_STEPS)
    def tour(self, name: str, language: str) -> Task[str]:
        return (yield from writing.write((yield from tours.tour(name, language)), "rle"))

    @question(Timing.BACKGROUND)
    def thumbnail(self, entry: str, moving: bool) -> Task[Illustration]:
        shown = _entry(entry)
        made = (
            (yield from live_thumbnail(shown)) if moving else still_thumbnail(shown.at_work.pattern)
        )
        return Illustration(made, describe.rule(shown.world.rule))

    @question(Timing.BACKGROUND)
    def index(self, data: bytes) -> Task[Index]:
        return index(data)

    @question(Timing.BETWEEN_STEPS)
    def unpack(self, member: Member, data: bytes = b"") -> Task[Unpacked]:
        return Unpacked((yield from member.unpacking(data)))

    @question(Timing.BACKGROUND)
    def preview(self, member: Member, data: bytes = b"") -> Task[Illustration]:
        content = gunzipped((yield from member.unpacking(data)), limits.THUMBNAIL_BYTES + 1)
        if len(content) > limits.THUMBNAIL_BYTES or content.startswith(b"\x1f\x8b"):
            return Illustration(None)
        try:
            world = (yield from reading.read(content)).world
        except LifeError:
            # Its rule may be in a file, which need not be read just to show the shape.
            world = (yield from reading.read(content, ANY_STATES)).world
            return Illustration(still_thumbnail(world.pattern))
        return Illustration(still_thumbnail(world.pattern), describe.rule(world.rule))


def _entry(name: str) -> Entry:
    return next(entry for entry in entries() if entry.id == name)


def _in_every_language(key: str) -> list[str]:
    return [catalogue(language)[key] for language in LANGUAGES]
