import pytest

from tests.e2e.harness import launched_browser, served_site
from tests.e2e.tab import Tab

# A service worker would answer the requests that tests watch and intercept.
LAPTOP = {
    "service_workers": "block",
    "viewport": {"width": 1280, "height": 720},
    "color_scheme": "dark",
    "locale": "en-GB",
}
PHONE = {
    "service_workers": "block",
    "viewport": {"width": 375, "height": 720},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
    "color_scheme": "light",
    "locale": "ru-RU",
}

# Most tests start Pyodide and end before its optimised code would pay for being compiled.
_BASELINE_WASM = "--js-flags=--liftoff --no-wasm-tier-up --no-wasm-dynamic-tiering"

_TIDY_UP = """
for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
document.querySelector("#play.playing")?.click();
document.querySelector("[data-action=draw]").click();
document.querySelector("[data-action=closePanel]").click();
"""


@pytest.fixture(scope="session")
def site():
    with served_site() as url:
        yield url


@pytest.fixture(scope="session")
def browser():
    with launched_browser(flags=[_BASELINE_WASM]) as launched:
        yield launched


@pytest.fixture
def new_tab(browser, site):
    """Makes tabs, each in a profile of its own, that have not been anywhere yet."""
    tabs = []

    def make(url=site, **options):
        tabs.append(Tab(browser.new_context(**LAPTOP | options), url))
        return tabs[-1]

    yield make
    for tab in tabs:
        tab.page.context.close()
    assert [fault for tab in tabs for fault in tab.faults] == []


@pytest.fixture(scope="module")
def started_tab(browser, site):
    """Python takes seconds to start, so a file's tests share one tab for each kind of device.

    Files do not, since the order in which a process gets them differs from run to run.
    """
    tabs = {}

    def lend(name, device):
        if name not in tabs:
            tabs[name] = Tab(browser.new_context(**device), site).visit()
            tabs[name].dismiss_welcome()
            tabs[name].press("draw")
        tab = tabs[name]
        settings = {selector: tab[selector].input_value() for selector in ("#engine", "#speed")}
        yield tab
        tab.page.evaluate(f"() => {{ {_TIDY_UP} }}")
        tab.load("o!")
        if tab["#engine"].input_value() != settings["#engine"]:
            tab.choose_in_menu("#engine", settings["#engine"])
        tab["#speed"].fill(settings["#speed"])
        faults, tab.faults = tab.faults, []
        assert faults == [], "\n".join(faults)

    yield lend
    for tab in tabs.values():
        tab.page.context.close()


@pytest.fixture
def tab(started_tab):
    """A laptop in English, with the dark theme."""
    yield from started_tab("laptop", LAPTOP)


@pytest.fixture
def phone(started_tab):
    """A phone in Russian, with the light theme."""
    yield from started_tab("phone", PHONE)
