"""Links: a whole board in the fragment of a URL. docs/internals.md has the layout.

Links that people have shared must open for ever, so a version never changes: a new layout gets a
new key. `b2` is `b1` with a rule file in it, and `b3` has comments too, and so notes. A board gets
the first that can hold it.
"""

import io
import re
import zlib
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import unquote

from life import limits
from life.errors import LifeError, Message
from life.formats import macrocell, rle, rule_files
from life.formats.draft import NO_SPACES, Draft, LinkView, Reading
from life.formats.node_lines import write_nodes
from life.formats.runs import can_list, write_runs
from life.formats.text import check_size, decode, inflated
from life.quadtree.memos import in_slices
from life.rules.rule import LIFE, Rule, file_text
from life.tasks import Task, stage
from life.world import World

_LINK = re.compile(r"\s*+(?!!)[^\s#]*+#((?:b[0-9]+|rle|(?:rule|name|play)(?==.*&rle=))=)")
# Only before a key, so `rule=Day & Night` needs no escape. HTML and habit give the other forms.
_FIELD_START = re.compile(r"&(?:amp;)?(?=\w++=)|\?(?=rule=|name=)")

# Letters and digits only: chat apps take "_" for italics, and leave a final "-" out of the link.
_ALPHABET = digits + ascii_uppercase + ascii_lowercase
_VALUES = {letter: value for value, letter in enumerate(_ALPHABET)}
_GROUP_BYTES, _GROUP_LETTERS = 32, 43
_LETTERS_FOR = {size: -(-size * _GROUP_LETTERS // _GROUP_BYTES) for size in range(1, 33)}
_BYTES_FOR = {letters: size for size, letters in _LETTERS_FOR.items()}
_CHECK_BYTES = 3
_PACKED_A_STEP = 1 << 17
_UNFOLDED = re.compile(r"[0-9A-Za-z]++")
_FOLDED = re.compile(r"[0-9A-Za-z\s\xad\u200b]++")

_IS_TREE, _HAS_VIEW, _SHOWS_WHOLE = 1, 2, 4
_ALWAYS_RUNS = 200_000
"""Up to this population, try RLE as well as macrocell and keep the shorter."""


def fragment_in(text: str) -> str | None:
    found = "#" in text and _LINK.match(text)
    return text[found.start(1) :].strip().removesuffix(">") if found else None


def read(text: str, draft: Draft) -> Task[Reading]:
    fragment = fragment_in(text) or ""
    version, _, payload = fragment.partition("=")
    if version in ("b1", "b2", "b3"):
        reading = yield from _read_packed(payload, draft, version)
    elif version.startswith("b"):
        raise LifeError("link.version", version=version[1:])
    else:
        reading = yield from _read_handwritten(fragment, draft)
    return reading._replace(format="link")


def _read_handwritten(fragment: str, draft: Draft) -> Task[Reading]:
    parts = (part.partition("=") for part in _FIELD_START.split(fragment))
    fields = {key: decode(unquote(value)) for key, _, value in parts}
    if unknown := set(fields) - {"rle", "rule", "name", "play"}:
        raise LifeError("link.field", field=min(unknown))
    if not fields.get("rle", "").strip():
        raise LifeError("link.damaged")
    draft.name = fields.get("name", "")
    rule, forced = fields.get("rule") or None, draft.forced_notation
    draft.names_rule, draft.names_board = bool(rule), ":" in (rule or "")
    if rule and forced and ":" in rule and ":" not in forced:
        forced += rule[rule.index(":") :]
    draft.forced_notation = forced or rule
    if "!" not in fields["rle"]:
        draft.notices.append(Message("notice.linkShort"))
    reading = yield from rle.read(fields["rle"], draft)
    # The "!" alone tells whether a link is whole.
    notices = (it for it in reading.notices if it.key not in ("notice.rleShort", "notice.noCells"))
    return reading._replace(notices=tuple(notices))


def _verified(payload: str) -> Task[bytes]:
    """The compressed record. Sentences put words after links, and mail programs fold them."""
    for extent in (_UNFOLDED, _FOLDED):
        found = extent.match(payload)
        data = yield from _from_letters(found[0].translate(NO_SPACES) if found else "")
        packed, check = data[:-_CHECK_BYTES], data[-_CHECK_BYTES:]
        if _checksum(packed) == check:
            return packed
    raise LifeError("link.damaged")


def _inflated(packed: bytes) -> Task[io.BytesIO]:
    stream = io.BytesIO()
    try:
        for part in inflated(packed, -zlib.MAX_WBITS):
            stream.write(part)
            check_size(stream.tell())
            yield 0
    except (zlib.error, EOFError):
        raise LifeError("link.damaged") from None
    stream.seek(0)
    return stream


def _read_packed(payload: str, draft: Draft, version: str) -> Task[Reading]:
    stream = yield from _inflated((yield from _verified(payload)))
    flags, generation, x, y = (_read_number(stream) for _ in range(4))
    if flags & _HAS_VIEW:
        view_x, view_y, zoom = (_read_number(stream) for _ in range(3))
        draft.view = LinkView(view_x, view_y, zoom, bool(flags & _SHOWS_WHOLE))
    rule_file = _read_text(stream) if version != "b1" else ""
    if version == "b2" and not rule_file:
        raise LifeError("link.damaged")
    carried = (yield from in_slices(lambda: Rule.from_text(rule_file))) if rule_file else None
    for comment in _read_text(stream).split("\n") if version == "b3" else ():
        draft.add_comment(comment)
    notation, name, cells = [*stream.read().decode("utf-8", "replace").split("\n", 2), "", ""][:3]
    draft.generation, draft.name = generation, name
    # The record is a whole world, so to leave these out is to name Life and the infinite plane.
    draft.names_rule = draft.names_board = True
    # A link means the same to everyone, whatever rule files they have.
    others = draft.find_rule if draft.forced_notation else rule_files.no_files
    draft.find_rule = lambda name: carried if carried and name == carried.name else others(name)
    if flags & _IS_TREE:
        reading = yield from macrocell.read(f"#R {notation}\n{cells}", draft)
    else:
        text = f"#CXRLE Pos={x},{y}\n#r {notation or LIFE}\n{cells}!"
        reading = yield from rle.read(text, draft)
    # It has its checksum, so a board with no cells was sent as that.
    notices = tuple(it for it in reading.notices if it.key != "notice.noCells")
    brought_rule = reading.world.rule == carried
    return reading._replace(notices=notices, brought_rule=brought_rule, corner=None)


def _read_text(stream: io.BytesIO) -> str:
    size = _read_number(stream)
    if not 0 <= size <= limits.TEXT_BYTES or len(data := stream.read(size)) < size:
        raise LifeError("link.damaged")
    return data.decode("utf-8", "replace")


def write(world: World, view: LinkView | None = None) -> Task[str]:
    """The fragment, without its `#`."""
    pattern, two_state = world.pattern, world.rule.states == 2
    nodes = yield from stage(write_nodes(pattern, two_state=two_state), 0, 0.1)
    candidates = [(yield from stage(_pack(world, view, _IS_TREE, "\n".join(nodes)), 0.1, 0.2))]
    # RLE wins unless the pattern repeats itself, which shows as few nodes for its cells.
    if pattern.population <= max(_ALWAYS_RUNS, 50 * len(nodes)) and can_list(pattern):
        runs = yield from stage(write_runs(pattern, two_state=two_state), 0.2, 0.6)
        candidates.append((yield from stage(_pack(world, view, 0, runs), 0.6, 0.7)))
    letters = yield from stage(_to_letters(min(candidates, key=len)), 0.7, 1)
    return f"b{1 + len(_texts(world))}={letters}"


def _texts(world: World) -> list[str]:
    """Those that go before the rule's name."""
    rule_file = file_text(world.rule)
    return (
        [rule_file, "\n".join(world.comments)] if world.comments else [rule_file] * bool(rule_file)
    )


def _pack(world: World, view: LinkView | None, flags: int, cells: str) -> Task[bytes]:
    bounds = world.pattern.bounds
    position = bounds[:2] if bounds and not flags & _IS_TREE else (0, 0)
    if view:
        flags |= _HAS_VIEW | _SHOWS_WHOLE * view.whole
    numbers = (flags, world.generation, *position, *(view[:3] if view else ()))
    notation = "" if world.notation == LIFE.name else world.notation
    record = b"".join(map(_number_bytes, numbers))
    for text in map(str.encode, _texts(world)):
        record += _number_bytes(len(text)) + text
    record += f"{notation}\n{world.name}\n{cells}".encode()
    deflater = zlib.compressobj(9 if len(record) < 100_000 else 4, wbits=-zlib.MAX_WBITS)
    parts = []
    for start in range(0, len(record), _PACKED_A_STEP):
        parts.append(deflater.compress(record[start : start + _PACKED_A_STEP]))
        yield start / len(record)
    packed = b"".join(parts) + deflater.flush()
    return packed + _checksum(packed)


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4, "big")[:_CHECK_BYTES]


def _number_bytes(number: int) -> bytes:
    """Zigzag, so that small negative numbers stay short, then seven bits a byte, lowest first."""
    rest = 2 * number if number >= 0 else -2 * number - 1
    data = bytearray()
    while rest >> 7:
        data.append(0x80 | rest & 0x7F)
        rest >>= 7
    return bytes([*data, rest])


def _read_number(stream: io.BytesIO) -> int:
    zigzag = 0
    for shift in range(0, limits.PLANE_LEVEL + 21, 7):
        if not (byte := stream.read(1)):
            break
        zigzag |= (byte[0] & 0x7F) << shift
        if byte[0] < 0x80:
            return ~(zigzag >> 1) if zigzag % 2 else zigzag >> 1
    raise LifeError("link.damaged")


def _to_letters(data: bytes) -> Task[str]:
    groups = []
    for start in range(0, len(data), _GROUP_BYTES):
        group = data[start : start + _GROUP_BYTES]
        value, letters = int.from_bytes(group, "little"), ""
        for _ in range(_LETTERS_FOR[len(group)]):
            value, digit = divmod(value, len(_ALPHABET))
            letters += _ALPHABET[digit]
        groups.append(letters)
        yield start / len(data)
    return "".join(groups)


def _from_letters(letters: str) -> Task[bytes]:
    """Empty if no bytes are spelt this way."""
    data = bytearray()
    try:
        for start in range(0, len(letters), _GROUP_LETTERS):
            group = letters[start : start + _GROUP_LETTERS]
            value = 0
            for letter in reversed(group):
                value = value * len(_ALPHABET) + _VALUES[letter]
            data += value.to_bytes(_BYTES_FOR[len(group)], "little")
            yield 0
    except (KeyError, OverflowError):
        return b""
    return bytes(data)
