"""The application behind the page. Nothing here knows about browsers, so CPython can test it."""
