"""Accessibility, as axe-core judges it."""

from life.site.runtime import MODULES

_RUN = """async () => (await axe.run({ iframes: false, preload: false })).violations.flatMap(
  ({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`))"""


def violations(tab):
    """What is wrong with the page as it now stands."""
    if not tab.page.evaluate("'axe' in window"):
        tab.page.evaluate((MODULES / "axe-core/axe.min.js").read_text("utf-8") + "; null")
    return tab.page.evaluate(_RUN)
