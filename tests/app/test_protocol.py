"""Both sides of the conversation agree. The page's type checker does the rest."""

import re
from typing import NamedTuple

import pytest

from life.app import protocol, wire
from life.app.wire import Big
from life.geometry import Rect
from life.site import typescript
from life.site.runtime import CHECKOUT, PACKAGE


@pytest.mark.parametrize(("path", "text"), typescript.files().items(), ids=typescript.files())
def test_the_pages_side_is_up_to_date(path, text):
    assert (CHECKOUT / path).read_text("utf-8") == text, "run `python -m life.site.typescript`"


def test_every_module_of_ops_is_an_area():
    modules = {path.stem for path in (PACKAGE / "app/ops").glob("[!_]*.py")}
    assert modules == set(protocol.AREAS)


def test_the_page_uses_every_op():
    scripts = set((CHECKOUT / "static").rglob("*.js")) - {CHECKOUT / "static/python/traits.js"}
    scripts.add(PACKAGE / "app/light/session.py")
    named = set(re.findall(r'"([a-z._]+)"', "".join(path.read_text("utf-8") for path in scripts)))
    assert {op.name for op in protocol.all_ops()} - named == set()


class Sample(NamedTuple):
    far_away: Big
    boxes: list[Rect | None]
    pair: tuple[Big, int]


def test_numbers_of_any_size_travel_exactly():
    sample = Sample(2**80, [Rect(-(2**70), 0, 1, 1), None], (5, 5))
    box = {"x": str(-(2**70)), "y": "0", "width": "1", "height": "1"}
    sent = {"farAway": str(2**80), "boxes": [box, None], "pair": ("5", 5)}
    assert wire.encode(Sample, sample) == sent
    assert wire.decode(Sample, sent) == sample


@pytest.mark.parametrize(("op", "parameters"), [("edit._with_only", {}), ("time.undo", {"x": 1})])
def test_only_what_is_declared_can_be_asked_for(page, op, parameters):
    assert page.refusal(op, **parameters) == "error.internal"
