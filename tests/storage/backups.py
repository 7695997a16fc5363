"""The file of Export all, read and written from its description in docs/storage.md alone."""

import json
from base64 import b64decode, b64encode

from tests.storage.samples import RELEASE

SETTINGS = {"theme": "light", "colouring": "age"}


def release_records():
    """By shelf and key. Bytes are `{"$Blob": base64}` or `{"$ArrayBuffer": base64}`."""
    return {tuple(place): record["value"] for place, record in RELEASE["shelves"]}


def write(records, settings=SETTINGS, version=1):
    binary = bytearray()

    def place(value):
        if not (kind := next((key for key in ("$Blob", "$ArrayBuffer") if key in value), None)):
            return value
        start = len(binary)
        binary.extend(b64decode(value[kind]))
        return {"$bytes": [start, len(binary)], "isBlob": kind == "$Blob"}

    listed = [
        {"shelf": shelf, "key": key, "version": 1, "value": value}
        for (shelf, key), value in records.items()
    ]
    whole = {"time": 1_800_000_000_000, "settings": settings, "records": listed}
    head = json.dumps(json.loads(json.dumps(whole), object_hook=place), ensure_ascii=False).encode()
    return b"life-lab-backup %d %d\n" % (version, len(head)) + head + binary


def read(data):
    """The records and the settings."""
    line, _, rest = data.partition(b"\n")
    mark, version, size = line.split()
    assert (mark, version) == (b"life-lab-backup", b"1")
    head, binary = rest[: int(size)], rest[int(size) :]

    def fetch(value):
        if "$bytes" not in value:
            return value
        content = b64encode(binary[slice(*value["$bytes"])]).decode()
        return {"$Blob" if value["isBlob"] else "$ArrayBuffer": content}

    whole = json.loads(head, object_hook=fetch)
    return {(it["shelf"], it["key"]): it["value"] for it in whole["records"]}, whole["settings"]
