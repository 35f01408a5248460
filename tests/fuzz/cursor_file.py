"""A cursor file gives cursors that can be saved again, or a CursorError."""

from fuzz.folders import FIXTURES, WORK
from newsline.delivery.cursor_file import load_position, save_position
from newsline.errors import CursorError
from newsline.store.cursors import CURSOR

PATH = WORK / "cursor_file" / "input"
SEEDS = [
    b'"1-2"',
    b'{"schema": 1, "journal": "3-4", "later": %s}' % (b"[" * 900 + b"]" * 900),
    *(path.read_bytes() for path in FIXTURES.glob("format-*/cursor.json")),
]
WORDS = [b'""', b"null", b"\\ud800", b"\xef\xbb\xbf", b"[" * 60]


def check(data):
    PATH.write_bytes(data)
    try:
        position = load_position(PATH, ["a"])
    except CursorError:
        return
    assert all(CURSOR.fullmatch(cursor) for cursor in position.entities.values())
    assert position.journal is None or CURSOR.fullmatch(position.journal)
    save_position(PATH, position)
    assert load_position(PATH, ["a"]) == position
