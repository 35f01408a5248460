import gzip
import json
from dataclasses import replace

import pytest

from newsline.archive.moments import parse_moment
from newsline.archive.reading import read_edits, read_records
from newsline.archive.writing import write_archive
from newsline.broker.topics import Record
from newsline.errors import ServerError
from newsline_models.errors import InputError

FIRST = Record(topic="t", partition=3, offset=0, timestamp=5, key=b"a", value="é\n\u2028".encode())
RECORDS = [
    FIRST,
    replace(FIRST, offset=1, value=None),
    replace(FIRST, offset=2, key=None, value=b""),
    replace(FIRST, offset=3, key=b"\xff", value=b"\x00\xed\xa0\x80"),
]
DUMP = (
    b'{"topic":"t","partition":3,"offset":0,"tstype":"create","ts":5,"key":"a","payload":"\xff"}\n'
    b'{"topic":"t","partition":3,"offset":1,"ts":-1,"key":"a","payload":null}\r\n\n'
)


@pytest.fixture
def path(tmp_path):
    write_archive(str(tmp_path / "news.jsonl.gz"), "t", RECORDS)
    return tmp_path / "news.jsonl.gz"


def test_an_archive_round_trips_every_byte(path):
    assert list(read_records(path)) == RECORDS
    assert json.loads(gzip.decompress(path.read_bytes()).split(b"\n")[0])["newsline_archive"] == 1


def test_a_failed_run_leaves_the_old_file_and_nothing_else(path):
    def failing():
        yield FIRST
        raise ServerError("gone")

    with pytest.raises(ServerError):
        write_archive(str(path), "t", failing())
    assert list(path.parent.iterdir()) == [path]
    assert list(read_records(path)) == RECORDS


def test_a_file_that_is_cut_anywhere_is_refused(path):
    packed = path.read_bytes()
    for whole in (packed, gzip.decompress(packed).rstrip()):
        for length in range(len(whole)):
            path.write_bytes(whole[:length])
            with pytest.raises(InputError, match=r"cut short|empty"):
                list(read_records(path))


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text.replace(b'archive":1', b'archive":2'), "in format 2"),
        (lambda text: text.replace(b'"records":4', b'"records":5'), "has 4 records, but says 5"),
        (lambda text: text.replace(b',"value":null', b""), "line 3.*no `value`"),
        (lambda text: text.replace(b'stamp":5', b'stamp":%d' % 2**63), "line 2.*timestamp"),
        (lambda text: text.replace(b'"key"', b'"position":%d,"key"' % 2**63), "line 2.*position"),
        (lambda _: DUMP.replace(b'"ts":5', b'"ts":%d' % 2**63), "line 1.*ts"),
        (lambda _: DUMP.replace(b'"offset":1', b'"offset":%d' % (2**63 - 1)), "line 2.*offset"),
        (lambda _: DUMP.replace(b"tstype", b"\xff"), "line 1: not a record of `kcat -J`"),
        (lambda text: text + text, "another archive starts"),
        (lambda _: b'{"id": "a", "text": "Words."}', "newsline ingest"),
    ],
)
def test_the_error_says_what_is_wrong(path, damage, words):
    path.write_bytes(damage(gzip.decompress(path.read_bytes())))
    with pytest.raises(InputError, match=words):
        list(read_records(path))


@pytest.mark.parametrize("damage", [{"\udcff": 1}, {"summary": "\ud800"}, {"offset": 2**64}])
def test_edits_that_could_not_be_sent_are_refused(path, damage):
    edit = dict.fromkeys(("article", "sentence", "trigger", "summary"), "a")
    edit |= {"edit": ["hidden", "true", 1], "offset": 0, "entities": []}
    path.write_text(json.dumps({"newsline_archive": 1, "edits": [edit]}))
    assert len(read_edits(path, "a")) == 1
    path.write_text(json.dumps({"newsline_archive": 1, "edits": [edit | damage]}))
    with pytest.raises(InputError, match="the edits are damaged"):
        read_edits(path, "a")


@pytest.mark.parametrize("content", [DUMP, gzip.compress(DUMP)], ids=["plain", "gzipped"])
def test_a_kcat_dump_is_read_with_its_retractions(path, content):
    path.write_bytes(content)
    assert list(read_records(path)) == [
        replace(FIRST, value=b"\xff"),
        replace(FIRST, offset=1, timestamp=2, value=None),
    ]


def test_a_day_covers_all_its_hours_and_a_time_keeps_its_offset():
    assert parse_moment("1970-01-02", end=False) == 86_400_000
    assert parse_moment("1970-01-01", end=True) == 86_399_999
    assert parse_moment("1970-01-01T01:00:01+01:00", end=True) == 1000
