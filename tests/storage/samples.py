"""Boards as version 1 stored them. They must open for ever, so the file is never made anew."""

import json
from pathlib import Path

VERSION_1 = json.loads(Path(__file__).with_name("version-1.json").read_text("utf-8"))
