import json
import sys

import pytest

from newsline import InputError
from newsline.sources import json_cursor, json_files
from newsline.sources.fields import find_fields
from newsline.sources.files import read_path

RECORDS = [{"id": "1", "text": "A.", "data": [{"views": 3}]}, {"id": "2", "text": "B \ud83d"}]


@pytest.fixture
def read(tmp_path):
    def read(content, name="a.json"):
        (path := tmp_path / name).write_text(content)
        return [str(one) if isinstance(one, InputError) else one.id for one in read_path(path)]

    return read


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "a"])
@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "document",
    [
        RECORDS,
        {"title": "Export", "description": "All of it", "stories": RECORDS, "next": None},
        {"articles": {"page": 1, "results": RECORDS}},
    ],
)
def test_lists_and_wrappers_are_opened(read, document, indent, name):
    assert read(json.dumps(document, indent=indent), name) == ["1", "2"]


def test_pretty_objects_may_follow_each_other(read):
    assert read("".join(json.dumps(one, indent=2) for one in RECORDS)) == ["1", "2"]


def test_a_wrapper_with_a_record_a_line_is_not_json_lines(read):
    assert read('{"items": [{"id": 1, "text": "A."},\n{"id": 2, "text": "B."}]}\n') == ["1", "2"]


def test_no_record_is_lost_between_chunks(read, monkeypatch):
    monkeypatch.setattr(json_cursor, "CHUNK_CHARACTERS", 7)
    records = [{"id": n, "text": "é" * (n * 7), "title": "A", "x": 1.5} for n in range(100)]
    assert read(json.dumps(records, indent=1)) == [str(n) for n in range(100)]


def test_broken_json_keeps_what_came_before_and_names_the_line(read):
    first, number, cut = read('[\n{"id": "1", "text": "A."},\n7,\n{"id": "2",\n"text": "B')
    assert first == "1"
    assert "line 3: an article is a JSON object" in number
    assert "line 5: not JSON" in cut


def test_a_broken_first_line_does_not_affect_the_others(read):
    broken, good = read('{"id": "1", "te\n{"id": "2", "text": "B."}\n', "a")
    assert "line 1: not a JSON object" in broken
    assert good == "2"


@pytest.mark.parametrize("start", ['[{"text": "a', '{"views": 0.1', '{"items": [ '])
def test_an_oversized_value_is_refused(read, monkeypatch, start):
    monkeypatch.setattr(json_cursor, "MAX_RECORD_BYTES", 1000)
    assert "line 1: it is over" in read(start + start[-1] * 500_000)[0]


def test_a_kcat_dump_gives_its_payloads(read):
    payloads = {"a": '{"text": "A."}', "b": "Plain words.", "c": None}
    envelope = {"topic": "news", "partition": 0, "offset": 1, "ts": 1741339800000}
    lines = [json.dumps(envelope | {"key": key, "payload": one}) for key, one in payloads.items()]
    *ids, retraction = read("\n".join(lines))
    assert ids == ["a", "b"]
    assert "newsline retract" in retraction


@pytest.mark.parametrize(
    "content",
    [
        '{"id": 1,\n"text": "A.", "views": 0.' + "1" * 2000 + "e+1}",
        '{"items": [' + "\n" * 2000 + '{"id": 1, "text": "A."}]}',
    ],
    ids=["number", "space"],
)
def test_a_long_run_may_cross_chunks(read, monkeypatch, content):
    monkeypatch.setattr(json_cursor, "CHUNK_CHARACTERS", 7)
    assert read(content) == ["1"]


@pytest.mark.parametrize("form", ["[\n%s]", '{"text": "A.",\n"published": %s}'])
def test_nesting_near_the_recursion_limit_is_refused(read, form):
    for depth in range(sys.getrecursionlimit() - 150, sys.getrecursionlimit()):
        (error,) = read(form % ("[" * depth + "]" * depth))
        assert "a.json, line" in error


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_many_wrapper_keys_do_not_multiply_the_search_for_text(read, monkeypatch, name):
    searched = []

    def counting(record, mapping):
        searched.extend(record)
        return find_fields(record, mapping)

    monkeypatch.setattr(json_files, "find_fields", counting)
    keys = [*map(str, range(100)), *json_files.WRAPPERS]
    assert read(json.dumps(dict.fromkeys(keys, 1) | {"id": 1, "text": "A."}), name) == ["1"]
    assert len(searched) < 3 * len(keys)
