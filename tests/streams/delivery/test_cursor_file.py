import pytest

from newsline.delivery.cursor_file import MAX_CHARACTERS, load_position
from newsline.errors import CursorError


@pytest.mark.parametrize(
    "content",
    [
        '{"schema": 1, "journal": ""}',
        '{"schema": 1, "entities": {"a": ""}}',
        '{"schema": 1, "later": ' + "[" * 10**5,
        "1-2" + " " * MAX_CHARACTERS,
    ],
    ids=["empty in the journal", "empty for an entity", "deep", "huge"],
)
def test_a_damaged_file_is_refused(tmp_path, content):
    (path := tmp_path / "cursor.json").write_text(content)
    with pytest.raises(CursorError, match="is not a cursor file"):
        load_position(path, ["a"])


def test_an_unreadable_file_is_refused(tmp_path):
    with pytest.raises(CursorError, match="Cannot read the cursor file"):
        load_position(tmp_path, ["a"])
