"""Macrocell (.mc), Golly's format for huge patterns: the quadtree itself, a node to a line."""

import re

from life import limits
from life.errors import LifeError, Message
from life.formats.draft import BLANK, Draft, Reading, number, rule_comments, tagged_lines
from life.formats.node_lines import NODE, NodeReader, write_nodes
from life.formats.stretches import blocks_of_lines, joined_lines
from life.pattern import Pattern, tree_of
from life.rules.rule import definition_of
from life.tasks import Task, stage
from life.world import World

_FIRST_LINE = "[M2] (Life Lab)"
_NOT_A_NODE = re.compile(rf"\n{BLANK}(?=[\n#]|\[M2\])")


def read(text: str, draft: Draft) -> Task[Reading]:
    nodes = NodeReader(draft)
    next_number, last_line, is_counted = 1, "", False
    for block, progress in blocks_of_lines(text):
        lines = block.split("\n")
        if nodes.add_plain(lines, next_number):
            last_line = lines[-1]
        else:
            reading = _read_one_by_one(lines, next_number, nodes, draft)
            last_line = (yield from stage(reading, progress, progress)) or last_line
        next_number += len(lines)
        if not is_counted:  # Only now, so that a fault in the heading is named first.
            is_counted = True
            yield from _check_node_count(text, progress)
        yield progress
    # Children come before parents, so a file that does not end on its largest node was cut short.
    if nodes.count and not nodes.ends_on_largest() and "#FRAME" not in text:
        raise LifeError("macrocell.truncated")
    if not text.endswith("\n") and _is_cut_in(last_line, nodes.count):
        raise LifeError("macrocell.truncated")
    if not (nodes.count or (text.startswith(_FIRST_LINE) and not (draft.name or draft.comments))):
        draft.notices.append(Message("notice.noCells"))
    root = nodes.root() if nodes.count else tree_of(Pattern())
    yield from nodes.forget()
    return (yield from draft.finish(root, "mc"))


def _read_one_by_one(
    lines: list[str], first_number: int, nodes: NodeReader, draft: Draft
) -> Task[str]:
    """Returns the last line that is not blank."""
    last = ""
    for line_number, line in enumerate(map(str.strip, lines), first_number):
        if line.startswith("#"):
            yield from _read_comment(line, line_number, draft)
        elif line and (nodes.count or not line.startswith("[M2]")):
            nodes.add(line, line_number)
        last = line or last
    return last


def _check_node_count(text: str, progress: float) -> Task[None]:
    """Counting lines is many times quicker than making their nodes."""
    if len(text) < 2 * limits.MACROCELL_NODES:  # Each takes a letter and a line end.
        return
    count = 0
    for block, _ in blocks_of_lines(text):
        count += block.count("\n") + 1 - len(_NOT_A_NODE.findall(f"\n{block}\n"))
        if count > limits.MACROCELL_NODES:
            raise LifeError("limit.macrocell", limit=limits.MACROCELL_NODES)
        yield progress


def _is_cut_in(line: str, nodes: int) -> bool:
    """Whether a last line that has no line end is only the start of one."""
    if not nodes:
        return not line.startswith(("#R ", "#G "))
    if found := NODE.fullmatch(line):  # The root holds the node before it.
        return nodes > 1 and str(nodes - 1) not in found.groups()[1:5]
    return line.endswith((".", "*")) and not line.startswith("#")


def _read_comment(line: str, line_number: int, draft: Draft) -> Task[None]:
    tag, value = line[:2], line[2:].strip()
    if tag == "#R":
        yield from draft.set_notation(value)
    elif tag == "#G" and not line[2:3].isalpha():
        if not re.fullmatch(r"[0-9]+", digits := value.replace(",", "")):
            raise LifeError("file.line", format="macrocell", line=line_number, text=line)
        draft.generation = number(digits)
    elif not line.startswith("#FRAME"):
        draft.add_tagged(line)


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
    nodes[:0] = lines
    return (yield from joined_lines(nodes))
