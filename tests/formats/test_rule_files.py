"""Rule files on their way in with a pattern, and out again."""

import gzip
from pathlib import PurePosixPath

import pytest

import life
from life import Pattern, Rule, Topology, World
from life.formats import reading, rule_files, writing
from life.tasks import finish
from tests.formats.helpers import notices, opened, refusal
from tests.rules.tables import FALL, OTHER_SPARKS, SPARK, SPARKS

RULE = Rule.from_text(SPARKS)
BARE = SPARKS.partition("@COLORS")[0]
POSTS = {
    "after": f"{SPARK}\n{SPARKS}",
    "before": f"{SPARKS}\n#C A spark\n{SPARK}",
    "tags": f"Try this:\n[code]{SPARK}[/code]\nwith @RULE below:\n[code]{SPARKS}[/code]\nHave fun!",
    "tags on one line": f"[code]{SPARKS.strip()}[/code][code]{SPARK}[/code]",
    "one block": f"[code]\n{SPARK}\n\n{SPARKS}[/code] Bye",
    "fences": f"Rule:\n```\n{SPARKS}```\nPattern:\n```rle\n{SPARK}\n```\n",
    "copied": f"Code: Select all\n{SPARKS}\nAnd a pattern, too:\nCode: Select all\n{SPARK}\nBye",
    "quoted": "".join(f"> {line}\r\n" for line in f"{SPARK}\n{SPARKS}".split("\n")),
    "indented": "".join(f"\xa0   {line}\n" for line in f"{SPARK}\n{SPARKS}".split("\n")),
    "among others": f"{SPARK}\n{FALL}\n{SPARKS}\n@RULE Broken\n@TABLE\n1,2,3",
    "icons last": f"{SPARK}\n{SPARKS}"
    + '@ICONS\nXPM\n/* size */\n"7 7 1 1"\n". c #000"\n"......."\n',
    "icons": f"{SPARK}\n" + SPARKS.replace("@NAMES", '@ICONS\n"~~~```"\n@NAMES'),
    "gzip": gzip.compress(f"{SPARK}\n{SPARKS}".encode("utf-16"), mtime=0),
}


def with_files(text, files):
    paths = {PurePosixPath(path): content for path, content in files.items()}
    named = {path.stem: paths[path] for path in paths if path.suffix == ".rule"}
    return finish(reading.read(text, rules=rule_files.by_name(named, rule_files.read)))


@pytest.mark.parametrize("name", POSTS)
def test_a_rule_is_found_beside_its_pattern(name):
    result = opened(POSTS[name])
    assert (result.world.rule, result.world.pattern) == (RULE, Pattern([(0, 0)]))
    assert (result.brought_rule, notices(result)) == (True, [])


@pytest.mark.parametrize("last", ["1,a,b,c,d,2", "1 a b c d 2", "1, a b, c d, a"])
def test_words_after_a_table_are_left_out_and_its_last_line_is_not(last):
    file = BARE.replace("1,a,b,c,d,2", last)
    post = f"{SPARK}\n{file}\n2 more soon, I hope.\n\nCheers, me"
    assert opened(post).world.rule == Rule.from_text(file)


def test_errors_count_lines_from_the_top_of_the_post():
    broken = BARE.replace("1,a,b,c,d,2", "1,a,b,c,2")
    assert "line 18:" in refusal(opened, f"Hello\n{SPARK}\n{broken}")[1]
    assert "Line 25 " in refusal(opened, f"{SPARKS}{SPARK.replace('A', '?')}")[1]


def test_a_rule_file_alone_is_no_pattern_even_if_it_quotes_one():
    for text in (SPARKS.replace("@TABLE", f"{SPARK}\n@TABLE"), f"Look:\n[code]{SPARKS}[/code]"):
        with pytest.raises(reading.RuleFileAloneError) as caught:
            opened(text)
        assert caught.value.rule == RULE


def test_talk_of_rule_files_and_unused_ones():
    assert opened("#C [code]@RULE Sparks\n#C @TABLE\n3o!").world.comments[1] == "@TABLE"
    assert notices(opened(f"x = 3, y = 1\n3o!\n{SPARKS}")) == ["ruleUnused"]


def test_a_missing_rule_is_named_whatever_was_read_before():
    opened(POSTS["after"])
    key, said = refusal(opened, SPARK)
    assert key == "rule.missing"
    assert "Sparks.rule" in said


def test_which_file_a_name_means():
    files = {"a/sparks.rule": SPARKS, "Maze.rule": FALL, "Life.rule": FALL, "Bad.rule": "?"}
    assert with_files(SPARK, files).world.rule.states == 3
    assert with_files(SPARK + "\n" + OTHER_SPARKS, files).world.rule == Rule.from_text(OTHER_SPARKS)
    assert with_files("#r Maze\no!", files).world.notation == "Maze"
    assert with_files("#r Life\no!", files).world.notation == "B3/S23"


def test_a_link_means_the_same_whatever_files_are_at_hand():
    world = World(Pattern([(0, 0)]), Rule("WireWorld"))
    link = life.share_link(world)
    assert link.startswith("#b1=")
    assert with_files(link, {"WireWorld.rule": SPARKS}).world == world


@pytest.mark.parametrize("cells", [[], [(0, 0), (2, -3)]])
@pytest.mark.parametrize("text", [SPARKS, BARE, FALL, FALL.replace("Fall", "Life")], ids=len)
def test_a_rule_file_travels_in_every_export(text, cells):
    world = World(Pattern(cells), Rule.from_text(text), Topology("T20,9"), 5, "Name", ("| @RULE",))
    for written in (life.write(world), life.write(world, "mc"), finish(writing.write_whole(world))):
        assert life.read(written) == world
    assert life.read(life.write(world, "cells")).rule == world.rule
    shared = life.read(life.share_link(world))
    assert (shared.rule, shared.pattern) == (world.rule, world.pattern)
