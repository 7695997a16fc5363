"""A server like GitHub Pages, behind a line of a given speed, which records what it is asked."""

import gzip
import hashlib
import threading
import time
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from life.site import server

_PACKET_BYTES = 4096
_COMPRESSED_ALREADY = {".png", ".woff2", ".zip"}


class Line(NamedTuple):
    megabits: float
    latency: float
    """Seconds, added to every request."""


class Download(NamedTuple):
    name: str
    size: int
    asked_at: float


@cache
def _gzipped(data):
    return gzip.compress(data, 6)


class _Handler(server._Handler):
    def do_GET(self):  # noqa: N802 - the name that http.server calls
        host, asked_at = self.server, time.time()
        name = unquote(urlsplit(self.path).path).lstrip("/") or "index.html"
        time.sleep(host.line.latency if host.line else 0)
        path = Path(self.translate_path(f"/{name}"))
        if not path.is_file():
            return self.send_error(404)
        body = path.read_bytes()
        tag = f'"{hashlib.sha256(body).hexdigest()}"'
        if self.headers["If-None-Match"] == tag:
            self.send_response(304)
            return self.end_headers()
        self.send_response(200)
        if path.suffix not in _COMPRESSED_ALREADY:
            body = _gzipped(body)
            self.send_header("Content-Encoding", "gzip")
        host.downloads.append(Download(name, len(body), asked_at))
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", tag)
        self.end_headers()
        for start in range(0, len(body), _PACKET_BYTES):
            packet = body[start : start + _PACKET_BYTES]
            host.wait_for_the_line(len(packet))
            self.wfile.write(packet)
        return None

    def send_header(self, name, value):
        super().send_header(name, self.server.caching if name == "Cache-Control" else value)


class Pages(server.Server):
    def __init__(self, site, caching):
        super().__init__(site, 0)
        self.RequestHandlerClass = partial(_Handler, directory=str(site))
        self.caching, self.line, self.downloads = caching, None, []
        self._lock, self._free_at = threading.Lock(), 0.0

    def wait_for_the_line(self, size):
        """All connections share it, a packet at a time."""
        if line := self.line:
            with self._lock:
                # A sleep overruns, so the line may make up for a little lost time.
                start = max(self._free_at, time.monotonic() - 0.005)
                self._free_at = sent_at = start + size * 8 / (line.megabits * 1e6)
            time.sleep(max(0, sent_at - time.monotonic()))


@contextmanager
def pages(site, caching="max-age=600"):
    for path in site.rglob("*"):  # As a CDN has them ready.
        if path.is_file() and path.suffix not in (".map", *_COMPRESSED_ALREADY):
            _gzipped(path.read_bytes())
    with Pages(site, caching) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
