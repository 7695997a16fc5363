"""Play, step, reset, speed and the counters."""

import pytest
from playwright.sync_api import expect

from tests.app.samples import BLINKER, EXERCISE, EXERCISE_NEXT, GLIDER, TRILLION_BLOCKS, board
from tests.e2e.tab import said


@pytest.mark.parametrize("device", ["tab", "phone"])
def test_the_exercise_is_typed_in_stepped_and_reset(request, device):
    tab = request.getfixturevalue(device)
    tab.press("open")
    tab["#open-text"].fill(f"board = {EXERCISE}")
    tab.apply()
    tab.until(lambda: bool(tab.extent("edge")))
    grid = tab.grid(3, 4)
    grid.expect(EXERCISE)
    tab.press("step")
    grid.expect(EXERCISE_NEXT)
    expect(tab["#generation"]).to_have_text("1")
    tab.press("reset")
    grid.expect(EXERCISE)


def test_keys_play_pause_step_and_reset(tab):
    tab.load(GLIDER)
    tab.keys("Enter")
    tab.until(lambda: tab.generation() > 2)
    tab.keys("Enter")
    tab.expect_paused()
    paused_at = tab.generation()
    tab.keys("Space")
    expect(tab["#generation"]).to_have_text(f"{paused_at + 1:,}")
    russian_r = {"key": "к", "code": "KeyR"}
    tab["#board"].dispatch_event("keydown", russian_r)
    expect(tab["#generation"]).to_have_text("0")


def test_undo_while_playing_stops_where_play_began(tab):
    tab.load(GLIDER)
    tab.life("advance", 7)
    tab.press("play")
    tab.until(lambda: tab.generation() > 9)
    tab.press("undo")
    expect(tab["#generation"]).to_have_text("7")
    tab.expect_paused()


def test_undoing_an_open_brings_the_old_board_into_view(tab):
    tab.load(EXERCISE)
    grid = tab.grid(3, 4)
    tab.load(TRILLION_BLOCKS)
    tab.press("undo")
    grid.expect(EXERCISE)


def test_random_fill_and_clear(tab):
    tab.load(board("Life:P12,12"))
    grid = tab.grid(12, 12)
    tab.press("fill")
    tab.until(lambda: tab.population() > 0)
    grid.expect(tab.matrix())
    tab.press("clear")
    grid.expect([[0] * 12] * 12)


def test_speed_runs_from_one_a_second_to_huge_powers_of_two(tab):
    tab.load(GLIDER)
    tab["#speed"].press("Home")
    expect(tab["#speed-text"]).to_have_text(said("speed.rate", count=1))
    tab["#speed"].press("End")
    tab.keys("-", "Space")
    expect(tab["#generation"]).to_have_text(f"{2**127:,}")


@pytest.mark.parametrize("how", ["play", "step"])
def test_pause_stops_an_endless_step(tab, how):
    tab.load(BLINKER)
    tab.start_endless_step(how)
    tab.press("play")
    tab.expect_paused()
    assert tab.generation() == int(tab.life("advance", 0)["generation"]) > 0


def test_a_long_step_shows_progress_and_can_be_cancelled(tab):
    tab.load(BLINKER)
    tab.start_endless_step("step")
    expect(tab["#job"]).to_contain_text(said("job.time.advance"))
    tab.press("cancel")
    expect(tab["#job"]).to_be_hidden()
    tab.expect_paused()


@pytest.mark.parametrize("action", ["fill", "clear", "reset", "undo", "export", "share"])
def test_no_action_waits_for_a_long_step(tab, action):
    tab.load(board("Life:T16,16", BLINKER))
    tab.start_endless_step("step")
    tab.press(action)
    tab.expect_paused()
    # One that opened after the test would stay open for the next.
    expect(tab["dialog[open]"]).to_have_count(int(action in ("export", "share")))


def test_metacatacryst_opens_and_runs(tab, corpus):
    tab.pick_file(corpus / "patterns" / "bench" / "metacatacryst.mc")
    expect(tab["#population"]).to_have_text("52")
    tab.press("play")
    tab.until(lambda: tab.generation() > 2)
    assert (
        tab.life("advance", 1024 - int(tab.life("advance", 0)["generation"]))["population"]
        == "2073"
    )
    assert tab.covered_pixels() > 50


def test_a_pattern_is_fitted_above_its_own_long_counters(tab):
    tab.load(TRILLION_BLOCKS)
    panel = tab["#transport"].bounding_box()
    row = [(panel["x"] + dx, panel["y"]) for dx in range(int(panel["width"]))]
    assert set(tab.colours_at(*row)) == {"board"}


@pytest.mark.parametrize("device", ["tab", "phone"])
@pytest.mark.parametrize("generations", [0, "2^200"])
def test_huge_counts_and_all_controls_stay_on_the_screen(request, device, generations):
    tab = request.getfixturevalue(device)
    tab.load(TRILLION_BLOCKS)
    status = tab.life("advance", generations)
    for name in ("generation", "population"):
        grouped = f"{int(status[name]):,}".replace(",", " " if device == "phone" else ",")
        expect(tab[f"#{name}"]).to_have_text(grouped)
        expect(tab[f"#{name}"]).to_be_in_viewport(ratio=0.99)
    assert tab["#population"].bounding_box()["height"] < 30, "it needs no second line"
    for button in tab["button:visible"].all():
        expect(button).to_be_in_viewport(ratio=0.99)
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 44


_KEEP_REPLIES = """
window.replies = [];
const listen = Worker.prototype.addEventListener;
Worker.prototype.addEventListener = function (type, ...rest) {
  if (type === "message") listen.call(this, type, ({ data }) => data?.json && replies.push(data));
  listen.call(this, type, ...rest);
};
"""
_KEEP_DECODED = """() => {
  self.decoded = [];
  const { decode } = TextDecoder.prototype;
  TextDecoder.prototype.decode = function (...rest) {
    decoded.push(decode.apply(this, rest));
    return decoded.at(-1);
  };
}"""


def test_frames_leave_the_browser_no_text_and_no_nodes_to_collect(new_tab):
    """Both outlive the collections of young objects, which makes a playing tab's memory creep."""
    tab = new_tab()
    tab.page.add_init_script(_KEEP_REPLIES)
    tab.visit("#rle=!").load(GLIDER)
    tab.life("advance", 1000)
    expect(tab["#generation"]).to_have_text("1,000")
    nodes = tab["#generation"].evaluate_handle("(counter) => [...counter.childNodes]")
    tab.page.evaluate("replies.length = 0")
    worker = tab.page.workers[-1]
    worker.evaluate(_KEEP_DECODED)
    tab.life("advance", 1001)
    expect(tab["#generation"]).to_have_text("2,001")
    assert nodes.evaluate("(nodes) => nodes.every((node) => node.isConnected)")
    assert set(tab.page.evaluate("replies.map((reply) => reply.json)")) == {""}
    assert not [text for text in worker.evaluate("decoded") if text.startswith('{"id"')]
