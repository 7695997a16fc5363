"""What earlier versions stored. It must open for ever, so these files are never made anew."""

import json
from pathlib import Path

VERSION_1 = json.loads(Path(__file__).with_name("version-1.json").read_text("utf-8"))
"""Boards, as version 1 of their shelves holds them."""

RELEASE = json.loads(Path(__file__).with_name("release-0.1.json").read_text("utf-8"))
"""A browser's whole profile after some use of commit 6ec7554, and a link of each form.

`shelves` is the IndexedDB table's keys and records. Bytes are base64, under `$ArrayBuffer` or
`$Blob`. The page was closed with the last edit of "By hand" only in localStorage.
"""
LINKS = RELEASE["links"]


def shelf(name):
    return {key: record["value"] for (owner, key), record in RELEASE["shelves"] if owner == name}
