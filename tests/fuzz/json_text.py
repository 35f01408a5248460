"""The JSON cursor agrees with `json`, however the text is cut into chunks."""

import io
import json

from newsline.sources import json_cursor
from newsline.sources.dialect import Dialect
from newsline.sources.json_files import read_json, read_json_lines
from newsline.sources.opening import UNDECODED
from newsline_models.errors import InputError
from newsline_models.records import Article

ARTICLE = b'{"id": 1, "title": "A", "text": "It shut \\ud83d.", "published": "2025-03-07"}'
SEEDS = [
    b"\0" + text
    for text in (
        ARTICLE * 2,
        b'{"data": {"items": [%s]}, "next": null}' % b",\n".join([ARTICLE] * 6),
        b'[{"partition": 0, "offset": 1, "ts": 1741339800000, "key": "a", "payload": "It shut."}]',
        b"[NaN, -Infinity, true, 1.5e3, {}, [[]], 1%s.5]" % (b"0" * 1200),
        b'{"items": [%s%s]}' % (b" " * 1200, ARTICLE),
        b'{"text": "A.", "published": %s}' % (b"[" * 980 + b"]" * 980),
    )
]
WORDS = [b'"source":', b'"url":', b'"html":', b'"updated":', b"\xef\xbb\xbf", b"[" * 60, b" " * 60]


def check(data):
    text = data[1:].decode(errors="surrogateescape")
    whole = _read(read_json, text, chunk=2**16)
    assert _read(read_json, text, chunk=1 + sum(data[:1])) == whole
    _read(read_json_lines, text, chunk=1)
    try:
        expected = json.dumps(json.loads(text, strict=False))
    except (ValueError, RecursionError):
        return
    if not UNDECODED.search(text) and text.count("[") + text.count("{") < 200:
        assert json.dumps(_walk(json_cursor.JsonCursor(io.StringIO(text)))) == expected


def _read(read, text, chunk):
    json_cursor.CHUNK_CHARACTERS = chunk
    readings = list(read(io.StringIO(text), "a", Dialect()))
    assert all(isinstance(one, Article | InputError) for one in readings)
    return [str(one) for one in readings]


def _walk(cursor):
    if cursor.peek() == "[":
        return [_walk(cursor) for _ in cursor.members("[", "]")]
    if cursor.peek() != "{":
        return cursor.value()
    found = {}
    for _ in cursor.members("{", "}"):
        key = cursor.value()
        cursor.take(":")
        found[key] = _walk(cursor)
    return found
