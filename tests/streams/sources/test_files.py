from newsline import InputError
from newsline.sources import files
from newsline.sources.files import read_path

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
    (tmp_path / "notes.pdf").write_text("rubbish")
    assert outline(tmp_path) == ["first", "second"]
    assert "notes.pdf" in caplog.text


def test_an_unreadable_creation_time_is_only_a_warning(tmp_path, caplog):
    path = tmp_path / "a.tml"
    path.write_text(TIMEML.format(created="03-02-2009"))
    (article,) = read_path(path)
    assert (article.text, article.published) == ("Boeing closed a mill.", None)
    assert "'03-02-2009'" in caplog.text


def test_unreadable_paths_are_named(tmp_path):
    assert "holds no file" in outline(tmp_path)[0]
    assert outline(tmp_path / "gone") == [f"{tmp_path}/gone: No such file or directory"]
    (tmp_path / "cut.tml").write_text(TIMEML[:60])
    assert "cut.tml: not readable as TimeML" in outline(tmp_path / "cut.tml")[0]
    (tmp_path / "wide.jsonl").write_text('{"text": "A."}\n' * 2, encoding="utf-16")
    assert outline(tmp_path / "wide.jsonl") == [
        f"{tmp_path}/wide.jsonl: it is UTF-16 text; save it as UTF-8"
    ]


def test_an_endless_line_is_one_refusal(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_RECORD_BYTES", 30)
    path = tmp_path / "a.jsonl"
    path.write_text("x" * 100 + '\n{"id": "a1", "text": "A."}\n')
    assert outline(path) == [f"{path}, line 1: {files.TOO_LARGE}", "a1"]
