"""The page's requests about rule files and Larger than Life."""

import life
from life import Pattern, Rule, World
from tests.app.page import fields
from tests.rules.tables import FALL, OTHER_SPARKS, SPARK, SPARKS, table


def rule_of(page):
    return life.read(page.call("files.export", format="mc")["text"]).rule


def test_a_remembered_file_is_asked_for_and_python_keeps_none(page):
    assert page.refusal("files.load", data=SPARK.encode(), rules={"Sparks": None}).endswith(
        "missing"
    )
    assert page.load(SPARK, rules={"Sparks": SPARKS, "Fall": None})["ruleFile"] is None
    assert rule_of(page) == Rule.from_text(SPARKS)
    assert page.refusal("files.load", data=SPARK.encode()) == "error.rule.missing"


def test_a_file_alone_changes_the_rule_and_undo_brings_back_its_namesake(page):
    page.load(f"x = 2, y = 1, rule = Sparks\nAB!\n{SPARKS}")
    version = page.frame()["status"]["rule"]["version"]
    assert page.load(OTHER_SPARKS)["ruleFile"]["name"] == "Sparks"
    assert (rule_of(page), page.counts()) == (Rule.from_text(OTHER_SPARKS), (0, 2))
    assert page.frame()["status"]["rule"]["version"] != version
    page.call("time.undo")
    assert rule_of(page) == Rule.from_text(SPARKS)


def test_a_link_never_replaces_what_a_name_means(page):
    def follow(text):
        return page.load(life.share_link(World(Pattern([(0, 0)]), Rule.from_text(text))))

    assert follow(FALL)["ruleFile"]["replaces"] is False
    assert follow(FALL.replace("Fall", "WireWorld"))["ruleFile"] is None


def test_a_links_file_is_remembered_although_its_name_is_an_alias(page):
    own = Rule.from_text(FALL.replace("Fall", "Snake"))
    assert page.load(life.share_link(World(Pattern([(0, 0)]), own)))["ruleFile"]["name"] == "Snake"


def test_the_page_learns_colours_names_and_shape(page):
    page.load(f"{SPARK}\n{SPARKS}")
    assert page.frame()["status"]["rule"]["colours"] == ["fa0a780ac81e"] * 2
    assert page.call("rules.state_names")["names"] == {"1": "spark", "2": "<b>ash</b>"}
    assert page.load(table(neighbourhood="hexagonal"))["bounds"]["hexagonal"]


def test_rule_and_board_change_together(page):
    page.load("x = 1, y = 1, rule = Life:K6*,6\no!")
    assert page.refusal("rules.set_rule", notation="Bosco") == "error.board.larger"
    outcome = page.call("rules.set_rule", notation="Bosco:T6,60")["opened"]
    assert [notice["key"] for notice in outcome["notices"]] == ["notice.boardEnlarged"]
    assert page.refusal("rules.set_board", **fields("S", 40, 40)) == "error.board.larger"
    page.call("rules.set_rule", notation="Life:S40")
    assert page.counts() == (0, 1)
