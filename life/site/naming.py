"""The site's title and addresses, and the Open Graph tags, from which chat apps make a preview.

They go into a site that is already put together, since an installed package has only that.
"""

import json
import re
from html import escape, unescape
from pathlib import Path

from life.site import icons
from life.site.settings import USUAL_TITLE, Settings

_TAGS = re.compile(r'<meta (?:property="og:|name="twitter:)[^>]*>')
_DESCRIPTION = re.compile(r'<meta\s+name="description"\s+content="([^"]*)"')
_TITLE = re.compile(rf"(<(?:title|h1|span)\b[^>]*>){USUAL_TITLE}(?=</)")


def write(site: Path, settings: Settings) -> None:
    [description] = _DESCRIPTION.findall((site / "index.html").read_text("utf-8"))
    tags = _open_graph(settings, unescape(description))
    for path in (site / "index.html", site / "embed.html"):
        page = _TAGS.sub("", _named(path.read_text("utf-8"), settings))
        path.write_text(page.replace("</head>", f"{tags}</head>", 1), "utf-8")

    manifest = site / "static/manifest.json"
    names = {"name": settings.title, "short_name": settings.title}
    manifest.write_text(json.dumps(json.loads(manifest.read_text("utf-8")) | names), "utf-8")


def _named(page: str, settings: Settings) -> str:
    """static/site/settings.js reads the meta tags."""
    values = {
        "application-name": settings.title,
        "life-manual": settings.manual,
        "life-source": settings.source,
    }
    meta = re.compile(rf'(<meta name="({"|".join(values)})" content=")[^"]*')
    page = meta.sub(lambda found: found[1] + escape(values[found[2]]), page)
    return _TITLE.sub(lambda found: found[1] + escape(settings.title), page)


def _open_graph(settings: Settings, description: str) -> str:
    """With no og:url, since some apps would link to that and lose the board in the fragment."""
    width, height = icons.PREVIEW_SIZE
    properties = {
        "type": "website",
        "title": settings.title,
        "description": description,
        "image": settings.home + icons.PREVIEW,
        "image:width": str(width),
        "image:height": str(height),
        "image:alt": "Cells on a board of the Game of Life",
    }
    tags = [
        f'<meta property="og:{key}" content="{escape(text)}">' for key, text in properties.items()
    ]
    return "".join(tags) + '<meta name="twitter:card" content="summary_large_image">'
