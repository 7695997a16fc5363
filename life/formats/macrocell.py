"""Macrocell (.mc), Golly's format for huge patterns: the quadtree itself, a node to a line."""

import re
from typing import NamedTuple

from life import limits
from life.errors import LifeError, Message
from life.formats.draft import Draft, Reading, number, rule_comments, tagged_lines
from life.formats.text import filled_lines
from life.pattern import Pattern, tree_of
from life.quadtree import leaves, scan
from life.quadtree.nodes import Node, check_level, empty, join, leaf
from life.rules.rule import definition_of
from life.tasks import Task
from life.world import World

_FIRST_LINE = "[M2] (Life Lab)"
_PICTURE_LEVEL = 3
# Like Golly, these pass over dead cells beyond the square, and over what follows a space.
_PICTURE = re.compile(r"(?=[.*$])((?:[.*]{0,8}+\.*+\$){0,7}+[.*]{0,8}+)[.$]*+(\s.*)?")
_NODE = re.compile(r"([0-9]{1,99})" + r"\s+([0-9]{1,99})" * 4 + r"(\s.*)?")
_BITS = str.maketrans(".*", "01")
_SYMBOLS = str.maketrans("01", ".*")


class _Square(NamedTuple):
    """A node of the file that is smaller than a leaf, in a leaf's layout."""

    level: int
    bits: int


def read(text: str, draft: Draft) -> Task[Reading]:
    nodes: list[Node | _Square] = []
    highest_before_root, line = 0, ""
    for line_number, line, progress in filled_lines(text):
        if line.startswith("#"):
            _read_comment(line, line_number, draft)
        elif not (line.startswith("[M2]") and not nodes):
            if len(nodes) >= limits.MACROCELL_NODES:
                raise LifeError("limit.macrocell", limit=limits.MACROCELL_NODES)
            highest_before_root = max(highest_before_root, nodes[-1].level if nodes else 0)
            nodes.append(_read_node(line, line_number, nodes, draft))
        yield progress
    # Children come before parents, so a file that does not end on its largest node was cut short.
    if nodes and nodes[-1].level <= highest_before_root and "#FRAME" not in text:
        raise LifeError("macrocell.truncated")
    if not text.endswith("\n") and _is_cut_in(line, len(nodes)):
        raise LifeError("macrocell.truncated")
    if not (nodes or (text.startswith(_FIRST_LINE) and not (draft.name or draft.comments))):
        draft.notices.append(Message("notice.noCells"))
    return draft.finish(_root(nodes[-1]) if nodes else tree_of(Pattern()), "mc")


def _is_cut_in(line: str, nodes: int) -> bool:
    """Whether a last line that has no line end is only the start of one."""
    if not nodes:
        return not line.startswith(("#R ", "#G "))
    if found := _NODE.fullmatch(line):  # The root holds the node before it.
        return nodes > 1 and str(nodes - 1) not in found.groups()[1:5]
    return line.endswith((".", "*")) and not line.startswith("#")


def _read_comment(line: str, line_number: int, draft: Draft) -> None:
    tag, value = line[:2], line[2:].strip()
    if tag == "#R":
        draft.set_notation(value)
    elif tag == "#G" and not line[2:3].isalpha():
        if not re.fullmatch(r"[0-9]+", digits := value.replace(",", "")):
            raise LifeError("file.line", format="macrocell", line=line_number, text=line)
        draft.generation = number(digits)
    elif not line.startswith("#FRAME"):
        draft.add_tagged(line)


def _read_node(
    line: str, line_number: int, nodes: list[Node | _Square], draft: Draft
) -> Node | _Square:
    if found := _PICTURE.fullmatch(line):
        if found[2]:
            draft.skip_words(found[2])
        rows = "".join(row[:8].ljust(leaves.STRIDE, ".") for row in found[1].split("$"))
        return _Square(_PICTURE_LEVEL, int(rows.translate(_BITS)[::-1], 2))
    found = _NODE.fullmatch(line)
    if not found or not int(found[1]):
        is_short = re.fullmatch(r"[0-9]+(?:\s+[0-9]+){0,3}", line)
        raise LifeError(
            "macrocell.shortLine" if is_short else "file.line",
            format="macrocell", line=line_number, text=line,
        )  # fmt: skip
    if found[6]:
        draft.skip_words(found[6])
    level, *children = map(int, found.groups()[:5])
    check_level(level)

    if level == 1:
        if max(children) >= limits.STATES:
            raise LifeError("state.impossible", state=max(children), highest=limits.STATES - 1)
        return _Square(1, sum(leaves.cell(i % 2, i // 2, children[i]) for i in range(4)))
    quarters: list[Node | _Square] = []
    for child in children:
        if child > len(nodes):
            raise LifeError("macrocell.childIndex", line=line_number, child=child)
        if child and nodes[child - 1].level != level - 1:
            raise LifeError("macrocell.childLevel", line=line_number, child=child)
        nothing = empty(level - 1) if level > leaves.LEVEL else _Square(level - 1, 0)
        quarters.append(nodes[child - 1] if child else nothing)
    if level > leaves.LEVEL:
        return join(*[quarter for quarter in quarters if isinstance(quarter, Node)])
    nw, ne, sw, se = (quarter.bits for quarter in quarters)
    bits = leaves.block(nw, ne, sw, se, 1 << level - 1)
    return leaf(bits) if level == leaves.LEVEL else _Square(level, bits)


def _root(node: Node | _Square) -> Node:
    if isinstance(node, Node) and node.quarters:
        return node
    margin = leaves.SIDE - (1 << node.level - 1)
    block = node.bits << leaves.STRIDE * margin + margin
    corners = (0, leaves.SIDE)
    return join(*[leaf(leaves.cut(block, x, y)) for y in corners for x in corners])


def write(world: World) -> Task[str]:
    lines = [_FIRST_LINE, f"#R {world.notation}"]
    if world.generation:
        lines.append(f"#G {world.generation}")
    lines += tagged_lines(world) + rule_comments(world, "#")
    # Golly reads pictures neither in Generations nor in rule files, even with just two states.
    two_state = definition_of(world.rule).states.is_plain
    nodes = yield from write_nodes(world.pattern, two_state=two_state)
    if not nodes and (world.name or world.comments):
        nodes = ["4 0 0 0 0"]  # Or it would look like a file that was cut amid its comments.
    return "\n".join(lines + nodes) + "\n"


def write_nodes(pattern: Pattern, *, two_state: bool) -> Task[list[str]]:
    """The node lines. Two-state patterns end in 8 x 8 pictures, and others in 2 x 2 states."""
    line_numbers: dict[str, int] = {}

    def line_number(line: str) -> int:
        return line_numbers.setdefault(line, len(line_numbers) + 1)

    def square(level: int, bits: int) -> int:
        side = 1 << level
        bits &= _SQUARES[level]
        if not bits:
            return 0
        if two_state and level == _PICTURE_LEVEL:
            rows = (f"{bits >> leaves.STRIDE * y & 0xFF:08b}"[::-1] for y in range(side))
            picture = "$".join(row.translate(_SYMBOLS).rstrip(".") for row in rows)
            return line_number(picture.rstrip("$") + "$")
        corners = [leaves.STRIDE * y + x for y in (0, side // 2) for x in (0, side // 2)]
        if level == 1:
            states = leaves.states(bits)
            return line_number("1 " + " ".join(str(states[at]) for at in corners))
        return line_number(
            f"{level} " + " ".join(str(square(level - 1, bits >> at)) for at in corners)
        )

    written: dict[Node, int] = {}
    order = scan.children_first(tree_of(pattern))
    for node in order:
        if node.quarters:
            children = " ".join(str(written.get(quarter, 0)) for quarter in node.quarters)
            written[node] = line_number(f"{node.level} {children}")
        else:
            written[node] = square(leaves.LEVEL, node.bits)
        yield len(written) / len(order)
    return list(line_numbers)


_SQUARES = [
    leaves.rectangle(0, 0, 1 << level, 1 << level) * leaves.EVERY_PLANE
    for level in range(leaves.LEVEL + 1)
]
