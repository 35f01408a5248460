import gzip
import io
import sys

import pytest

from newsline import InputError
from newsline.sources import json_files, opening
from newsline.sources.files import read_path
from newsline.sources.inputs import read_articles

TIMEML = """<?xml version="1.0"?>
<TimeML><DCT><TIMEX3 functionInDocument="CREATION_TIME" value="{created}"/></DCT>
<TEXT>Boeing <EVENT eid="e1">closed</EVENT> a mill.</TEXT></TimeML>"""


def outline(path):
    return [str(one) if isinstance(one, InputError) else one.id for one in read_path(path)]


def test_a_windows_file_reads_like_a_clean_one_and_keeps_its_line_numbers(tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_bytes(b'\xef\xbb\xbf\r\n{"id":1,"text":"A"}\r\n \r\n[]\r\n{"id":2,"text":"B"}')
    cause = "an article is a JSON object, but this is a list"
    assert outline(path) == ["1", f"{path}, line 4: {cause}", "2"]


def test_a_folder_is_read_in_order_without_its_hidden_and_foreign_files(tmp_path, caplog):
    (tmp_path / "b").mkdir()
    (tmp_path / "b" / "second.TML").write_text(TIMEML.format(created="2025-03-07"))
    (tmp_path / "a.jsonl").write_text('{"id": "first", "text": "A."}')
    (tmp_path / ".a.jsonl").write_text("rubbish")
    (tmp_path / "notes.png").write_text("rubbish")
    assert outline(tmp_path) == ["first", "second"]
    assert "notes.png" in caplog.text


def test_an_unreadable_creation_time_is_only_a_warning(tmp_path, caplog):
    path = tmp_path / "a.tml"
    path.write_text(TIMEML.format(created="03-02-2009"))
    (article,) = read_articles(path, pytest.fail)
    assert (article.text, article.published) == ("Boeing closed a mill.", None)
    assert "'03-02-2009'" in caplog.text


def test_unreadable_paths_are_named(tmp_path):
    assert "holds no file" in outline(tmp_path)[0]
    assert outline(tmp_path / "gone") == [f"{tmp_path}/gone: No such file or directory"]
    (tmp_path / "cut.tml").write_text(TIMEML[:60])
    assert "cut.tml: not readable as TimeML" in outline(tmp_path / "cut.tml")[0]
    (tmp_path / "a.xlsx").write_bytes(b"PK\x03\x04")
    assert "a.xlsx: it is cut off or damaged" in outline(tmp_path / "a.xlsx")[0]


def test_an_oversized_line_gives_one_error(tmp_path, monkeypatch):
    monkeypatch.setattr(json_files, "MAX_RECORD_BYTES", 30)
    path = tmp_path / "a.jsonl"
    path.write_text("x" * 100 + '\n{"id": "a1", "text": "A."}\n')
    assert outline(path) == [f"{path}, line 1: {opening.TOO_LARGE}", "a1"]


TEXT = "Société Vellane closed its coastal mill on Monday, after forty years."
SAMPLES = {
    "a.jsonl": f'{{"text": "{TEXT}"}}\n',
    "a.json": f'[\n {{"text": "{TEXT}"}}\n]\n',
    "a.csv": f'id,text\n1,"{TEXT}"\n',
    "a.tsv": f"id\ttext\n1\t{TEXT}\n",
    "a.txt": f"{TEXT}\n",
    "a.md": f"---\ndate: 2025-03-07\n---\n{TEXT}\n",
    "a.html": f"<!DOCTYPE html>\n<html><body><article><p>{TEXT}</p></article></body></html>",
    "a.rss": f"<rss><channel>\n<item><description>{TEXT}</description></item></channel></rss>",
    "a.tml": f"<TimeML>\n<TEXT>{TEXT}</TEXT></TimeML>",
}
SAVED = {
    "clean": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_reads_alike_from_a_folder_and_a_pipe(name, saved, tmp_path, monkeypatch):
    content = SAVED[saved](SAMPLES[name])
    (tmp_path / (f"{name}.gz" if saved == "gzip" else name)).write_bytes(content)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    articles = list(read_articles([tmp_path, "-"], pytest.fail))
    assert [article.text for article in articles] == [TEXT, TEXT]
    assert list(read_articles(articles, pytest.fail)) == articles


@pytest.mark.parametrize(
    ("start", "row"),
    [("", '{"text": "A."}\n'), ('{"articles": [', '{"text": "A."},'), ("id,text\n", "1,A.\n")],
)
def test_the_first_article_comes_before_the_rest_is_read(start, row, monkeypatch):
    content = io.BytesIO((start + row * 500_000).encode())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(content))
    readings = read_path("-")
    assert next(readings).text == "A."
    assert content.tell() < 400_000


def test_a_cut_off_gzip_keeps_what_came_before(tmp_path):
    path = tmp_path / "a.jsonl.gz"
    lines = "".join(f'{{"id": {number}, "text": "A."}}\n' for number in range(5000))
    path.write_bytes(gzip.compress(lines.encode())[:-200])
    first, *_, last = outline(path)
    assert first == "0"
    assert "cut off or damaged" in last


def test_timeml_expands_no_outside_entity(tmp_path):
    (secret := tmp_path / "secret").write_text("hidden")
    doctype = f'<!DOCTYPE TimeML [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    (path := tmp_path / "a.tml").write_text(f"{doctype}<TimeML><TEXT>&x;</TEXT></TimeML>")
    assert "not readable as TimeML" in outline(path)[0]


def test_text_files_with_the_same_name_get_distinct_ids_and_may_have_a_title_and_date(tmp_path):
    texts = {"a": "Mill closes\nMarch 7, 2025\n\nIt shut.", "b": "It shut\nits mill.\n\nThen more."}
    for folder, text in texts.items():
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "1.txt").write_text(text)
    (tmp_path / "README.txt").write_text("These are articles.")
    one, other = read_path(tmp_path)
    assert (one.title, one.published, one.text) == ("Mill closes", "2025-03-07", "It shut.")
    assert (other.title, other.published, other.text) == ("", None, texts["b"])
    assert one.id != other.id


def test_missing_and_implausible_dates_are_reported_once_each(caplog):
    records = [{"id": n, "text": "A.", "published": "2125-03-11" if n else None} for n in range(4)]
    assert [one.published for one in read_articles(records, pytest.fail)] == [None] * 4
    undated, absurd = caplog.messages
    assert undated.startswith("4 articles have no publication date")
    assert absurd.startswith("3 articles have an implausible `published` date")
