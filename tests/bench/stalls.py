"""The longest slice of each thing that a user does to a large board, by keys and the mouse."""

import time
from functools import partial

from playwright.sync_api import Error as PageError
from playwright.sync_api import TimeoutError as PageTimeoutError

from tests.bench import report
from tests.bench.large_texts import TEXTS
from tests.bench.page import FULL_RATE, empty_page, play
from tests.bench.workloads import SLICE_TARGET, explosive, soup

_PATIENCE_SECONDS = 120
"""Longer than the silence for which the page restarts Python."""
_SOUP_SIDE, _TORUS_SIDE = 3162, 3000
_COUNTED_SIDE = 1400
"""A census has time to count this soup's ash."""
_PLAY_SECONDS, _CENSUS_SECONDS = 2, 5
_ZOOMS_TO_DRAW = 4
"""From afar, a drag pans."""
_GROWN_CELLS, _GROWING_SECONDS = 30_000_000, 15
_TROUBLE = "(watch.restarts ? 'Python was restarted' : watch.failure())"


class _StuckError(Exception):
    """The board is lost or out of reach, so the later steps would mean nothing."""


def _until(page, condition):
    """Nothing here waits for the worker itself, which may never answer."""
    page.wait_for_function(f"() => {_TROUBLE} || ({condition})", polling=10)
    if trouble := page.evaluate(_TROUBLE):
        raise _StuckError(trouble)


def _shown(page, op):
    _until(page, f"watch.hasShown('{op}')")


def _press(key, op, page):
    page.focus("#board")
    page.keyboard.press(key)
    _shown(page, op)


def _open(file, page):
    page.keyboard.press("ControlOrMeta+o")
    with page.expect_file_chooser() as picker:
        page.click("#open-choose")
    picker.value.set_files(file)
    _shown(page, "files.load")


def _look_on(page, seconds, or_until="false"):
    _shown(page, "play")
    is_over = f"performance.now() - watch.clearedAt > {1000 * seconds}"
    _until(page, f"{is_over} || !watch.status.isPlaying || {or_until}")


def _play(presses, page):
    play(page, presses)
    _look_on(page, _PLAY_SECONDS)


def _grow(page):
    page.press("#speed", "End")
    play(page, 0)
    _look_on(page, _GROWING_SECONDS, f"watch.status.population >= {_GROWN_CELLS}")


def _pause(page):
    # A run that is short of memory pauses by itself, and then the key would start it again.
    if page.evaluate("watch.status.isPlaying"):
        _press("Enter", "pause", page)


def _autosave(page):
    _until(page, "watch.isSaved")


def _rotate(page):
    _press("ControlOrMeta+a", "selection.all", page)
    _press(">", "selection.turn", page)


def _draw(page):
    page.keyboard.press("Escape")
    page.keyboard.press("d")
    for _ in range(_ZOOMS_TO_DRAW):
        page.keyboard.press("]")
    page.wait_for_selector("#board:not(.pans)")
    page.mouse.move(900, 400)
    page.mouse.down()
    page.mouse.move(1000, 500, steps=10)
    page.mouse.up()
    _shown(page, "edit.draw")


def _click(action, page):
    """Through the menu, if that is where it is."""
    button = page.locator(f"[data-action={action}]:visible")
    if not button.count():
        menu = page.locator(f"[popover]:has([data-action={action}])").first.get_attribute("id")
        page.click(f"[popovertarget={menu}]")
    button.first.click()


def _set_rule(notation, page):
    page.click("#rule")
    page.fill("#rule-text", notation)
    page.keyboard.press("Enter")
    _shown(page, "rules.set_rule")


def _make_torus(page):
    page.click("#shape")
    page.select_option("#board-kind", "T")
    for side in ("width", "height"):
        page.fill(f"#board-{side}", str(_TORUS_SIDE))
    page.keyboard.press("Enter")
    _shown(page, "rules.set_board")


def _advance_selection(page):
    _press("ControlOrMeta+a", "selection.all", page)
    _press("m", "clipboard.lift", page)
    _press("Space", "clipboard.step", page)
    _press("Enter", "clipboard.land", page)
    page.keyboard.press("Escape")


def _show_difference(page):
    _click("difference", page)
    _shown(page, "layers.compare")
    _until(page, "!watch.status.comparison.isBehind")


def _step_compared(page):
    _press("Space", "time.advance", page)
    _until(page, "!watch.status.comparison.isBehind")


def _count_objects(page):
    _click("why", page)
    _click("census", page)
    page.wait_for_timeout(1000 * _CENSUS_SECONDS)
    # Unless it has ended, and the button is gone.
    page.locator("#census-work button:visible").evaluate_all("(all) => all[0]?.click()")
    _until(page, "watch.trips.some((trip) => trip.op === 'inspect.census')")


def _count_to_the_end(page):
    _click("why", page)
    _click("census", page)
    _until(page, "watch.trips.some((trip) => trip.op === 'inspect.census' && !trip.error)")


def _export(page):
    _press("ControlOrMeta+s", "files.export", page)
    with page.expect_download():
        page.click("#export-save")


def _reload(page):
    page.reload()
    _shown(page, "storage.open")


def _choose_engine(name, page):
    page.click(f"[popovertarget={page.get_attribute('[popover]:has(#engine)', 'id')}]")
    page.select_option("#engine", name)
    page.keyboard.press("Escape")
    _shown(page, "board.set_engine")


_undo = partial(_press, "ControlOrMeta+z", "time.undo")


def _soup_steps(folder):
    return [
        ("open", partial(_open, soup(folder, _SOUP_SIDE))),
        ("play", partial(_play, FULL_RATE)),
        ("pause", _pause),
        ("autosave", _autosave),
        ("select all and rotate", _rotate),
        ("undo", _undo),
        ("draw a stroke", _draw),
        ("reset", partial(_press, "r", "time.reset")),
        ("export", _export),
        ("autosave again", _autosave),
        ("reload", _reload),
        ("change the engine", partial(_choose_engine, "tiles")),
        ("step", partial(_press, "Space", "time.advance")),
        ("change the rule", partial(_set_rule, "B3/S23/4")),
        ("step again", partial(_press, "Space", "time.advance")),
        ("change it back", partial(_set_rule, "B3/S23")),
        ("make it a torus", _make_torus),
        ("duplicate", partial(_press, "Shift+D", "layers.duplicate")),
        ("lift, step and land", _advance_selection),
        ("difference", _show_difference),
        ("step both", _step_compared),
        ("close the duplicate", partial(_press, "Shift+W", "layers.close")),
        ("census", _count_objects),
    ]


_HEAVY_STEPS = [
    ("change the engine", partial(_choose_engine, "tiles")),
    ("change the rule", partial(_set_rule, "B2/S/4")),
    ("export", _export),
    ("select all and rotate", _rotate),
]


def _explosive_steps(engine, folder):
    return [
        ("open", partial(_open, explosive(folder))),
        *([("choose the engine", partial(_choose_engine, engine))] if engine != "auto" else []),
        ("play at top speed", _grow),
        ("pause", _pause),
        ("play again", partial(_play, 0)),
        ("pause again", _pause),
        ("undo", _undo),
        *(_HEAVY_STEPS if engine == "auto" else []),
        ("last autosave", _autosave),
    ]


def _analysis_steps(folder):
    return [
        ("open", partial(_open, soup(folder, _COUNTED_SIDE, torus=True))),
        ("census, to its end", _count_to_the_end),
    ]


def _text_steps(text, folder):
    file = folder / "large.txt"
    file.write_text(text(), "utf-8")
    return [("open", partial(_open, file)), ("autosave", _autosave)]


def _take_step(page, board, name, step):
    """Print its row, and return the trouble, if any, that keeps the next from following."""
    started, trouble = time.perf_counter(), ""
    try:
        step(page)
    except _StuckError as error:
        trouble = str(error)
    except PageTimeoutError:
        trouble = page.evaluate(_TROUBLE) or f"No end in {_PATIENCE_SECONDS} s"
        page.evaluate("watch.noteSilence()")
    seconds = time.perf_counter() - started
    longest, status = page.evaluate(
        """() => {
          const seen = [watch.longestSlice, watch.status];
          watch.clear();
          return seen;
        }"""
    )
    remarks = [trouble, *page.locator(".toast[role=alert]").all_inner_texts()]
    if longest > SLICE_TARGET:
        remarks.append(f"Over {SLICE_TARGET} ms")
    report.row(
        board,
        name,
        f"{seconds:.2f}",
        f"{longest:.0f}",
        *(f"{int(status[fact]):,}" if status else "" for fact in ("generation", "population")),
        status["engine"] if status else "",
        "; ".join(filter(None, map(str.strip, remarks))),
    )
    return trouble


def stalls(bench):
    titles = (
        "Board",
        "Step",
        "Time, s",
        "Longest slice, ms",
        "Generation",
        "Cells",
        "Engine",
        "Remarks",
    )
    report.heading(*titles)
    boards = {
        f"{_SOUP_SIDE:,}² soup": _soup_steps,
        "explosive, `auto`": partial(_explosive_steps, "auto"),
        "explosive, `tiles`": partial(_explosive_steps, "tiles"),
        f"{_COUNTED_SIDE:,}² torus": _analysis_steps,
        **{f"text: {name}": partial(_text_steps, text) for name, text in TEXTS.items()},
    }
    for board in filter(bench.wants, boards):
        steps = boards[board](bench.folder)
        with empty_page(bench.browser, bench.url) as page:
            page.set_default_timeout(1000 * _PATIENCE_SECONDS)
            for name, step in steps:
                try:
                    trouble = _take_step(page, board, name, step)
                except PageError as error:
                    trouble = "The tab failed: " + error.message.partition("\n")[0]
                    report.row(board, name, *[""] * (len(titles) - 3), trouble)
                if trouble:
                    bench.failures.append(f"{board}, {name}: {trouble}")
                    break
