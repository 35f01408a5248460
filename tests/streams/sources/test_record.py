import json
from datetime import date

import msgspec
import pytest

from newsline import Article, InputError
from newsline.sources.dialect import Dialect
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


@pytest.mark.parametrize(
    "record",
    [
        {"text": None, "maintext": "A.", "description": "B.", "date_publish": "2025-03-07"},
        {"content": "A.", "description": "B.", "publishedAt": "2025-03-07", "source": {"id": 1}},
        {"body": "A.", "date": "2025-03-09", "dateTime": "2025-03-09", "dateTimePub": "2025-03-07"},
        {"text": "A.", "publish_date": "2025-03-07", "date_modify": "None"},
        {"content_html": "<p>A.</p>", "date_published": "2025-03-07"},
        {"articleBody": "A.", "datePublished": "2025-03-07", "link": ["elsewhere"]},
        {"body": "<p>A.</p>", "pubDate": "7 Mar 2025"},
        {" Text ": "A.", "PUBLISHED": "2025-03-07"},
    ],
)
def test_other_tools_field_names_need_no_mapping(record):
    assert read(id="1", **record) == Article(id="1", text="A.", published="2025-03-07")


def test_a_mapping_reaches_nested_fields_and_frees_the_usual_names():
    dialect = Dialect({"title": "text", "text": "story", "published": "meta.day"})
    record = {"id": "1", "text": "T", "story": "A.", "meta": {"day": "2025-03-07"}}
    expected = Article(id="1", title="T", text="A.", published="2025-03-07")
    assert article_from_fields(record, dialect=dialect) == expected
    with pytest.raises(InputError, match=r"--field text=NAME \(story\)"):
        read(story="A.")


def test_a_cut_off_text_loses_its_count_and_stays_partial_on_the_topic():
    article = read(content="It shut the … [+1999 chars]", publishedAt="Fri, 7 Mar 2025 09:30 EST")
    assert (article.text, article.partial) == ("It shut the …", True)
    assert article_from_json(msgspec.json.encode(article), article.id.encode()) == article


@pytest.mark.parametrize("time", ["2125-03-11", "0001-01-01T00:00:00Z", 0, "0000-00-00 00:00:00"])
def test_an_absurd_time_is_left_out(time):
    assert read(id="1", text="A.", published=time, updated=time) == Article(id="1", text="A.")


@pytest.mark.parametrize(
    "text",
    [
        "Der Konzern hat am Montag sein Werk an der Küste geschlossen und will nun umziehen.",
        "Le groupe a fermé lundi son usine sur la côte, après quarante ans de production.",
        "Компания закрыла завод в понедельник.",
        "钢铁公司周一关闭了其沿海工厂。",
    ],
)
def test_foreign_text_is_refused_by_name(text):
    with pytest.raises(InputError, match=r"'a1': it is not English"):
        read(id="a1", text=text)


def test_terse_english_is_accepted_without_loading_the_language_model(monkeypatch):
    monkeypatch.setattr("newsline.sources.language._identifier", None)
    text = "Oslo stocks went up 12 points, or 0.4 percent, to close at 3,120 on Monday."
    assert read(id="a1", text=text).text == text


@pytest.mark.parametrize(
    "text",
    [
        "Nokia cuts jobs",
        "Société Générale names François de la Rochefoucauld, José dos Santos to board",
        "Bayern München 2 Borussia Mönchengladbach 1, Atlético de Madrid 0 Deportivo La Coruña 0",
        "Huawei (华为技术有限公司) opens plant",
        "Steel maker to shut coastal mill as power prices soar, unions vow strike over job losses",
    ],
)
def test_short_english_and_foreign_names_pass(text):
    assert read(text=text).text == text
