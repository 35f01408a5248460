import json
from datetime import date

import pytest

from newsline import Article, InputError
from newsline.sources.record import article_from_fields, article_from_json
from newsline_models.records import MAX_ARTICLE_CHARACTERS


def read(key=None, **fields):
    return article_from_json(json.dumps(fields).encode(), key)


def test_nulls_and_unknown_fields_are_ignored():
    article = read(id=7, text="A.", title=None, url=float("nan"), published="", colour="red")
    assert article == Article(id="7", text="A.")


def test_the_id_falls_back_on_the_key_then_the_url_then_the_content():
    assert read(b"k", id=" a1 ", url="u", text="A.").id == "a1"
    assert read(b"k", url="u", text="A.").id == "k"
    assert read(url="u", text="A.").id == "u"
    assert read(text="A.").id == read(text="A.", colour="red").id != read(text="B.").id


def test_lone_surrogates_and_nuls_are_replaced_in_place():
    assert read(id="\ud83d", text="a\ud83db\0c") == Article(id="\ufffd", text="a\ufffdb c")


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("2025-03-07", "2025-03-07"),
        ("2025-03-07T23:30:00-08:00", "2025-03-07T23:30:00-08:00"),
        ("2025-03-07 23:30", "2025-03-07T23:30:00"),
        ("20250307", "2025-03-07"),
        (date(2025, 3, 7), "2025-03-07"),
    ],
)
def test_times_keep_the_publishers_day_and_offset(written, kept):
    assert article_from_fields({"text": "A.", "published": written}).published == kept


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"hello", "not a JSON object"),
        (b"[1]", "this is a list"),
        (b"null", "this is null"),
        (b"[" * 100_000, "nests too deeply"),
        (b'{"text": "caf\xe9"}', "not UTF-8"),
        (b'{"id": "a1", "text": " "}', "'a1': it has neither"),
        (b'{"id": "a1", "text": ["A."]}', "'a1': `text` must be a string, but is a list"),
        (b'{"id": true, "text": "A."}', "`id` must be a string"),
        (b'{"text": "A.", "published": "03/04/2025"}', "`published` is '03/04/2025'.*ISO 8601"),
        (b'{"text": "A.", "updated": "2025-02-30"}', "`updated` is '2025-02-30'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_gives_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        article_from_json(content)


def test_an_overlong_article_is_refused_by_name():
    assert read(text="a" * MAX_ARTICLE_CHARACTERS).text
    with pytest.raises(InputError, match=r"'a1'.*200,001 characters"):
        read(id="a1", title="a", text="a" * MAX_ARTICLE_CHARACTERS)
    with pytest.raises(InputError, match="its `url` has 5,000 characters"):
        read(url="u" * 5000, text="A.")
