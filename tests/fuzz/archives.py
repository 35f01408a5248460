"""An archive or a dump gives records that Kafka's client can send, or an InputError."""

import gzip
from contextlib import suppress

from kafka.record.default_records import DefaultRecordBatchBuilder

from fuzz.folders import WORK
from newsline.archive.reading import read_edits, read_records
from newsline.formats.packing import pack
from newsline_models.errors import InputError

PATH = WORK / "archives" / "input"
EDIT = (
    b'{"edit":["hidden","true",1741339800000000],"article":"a","sentence":"It shut.","offset":3,'
    b'"trigger":"shut","summary":"It shut","entities":["e"]}'
)
RECORDS = b"""
{"partition":0,"offset":0,"timestamp":1741339800000,"position":7,"key":"a","value":null}
{"partition":0,"offset":1,"timestamp":5,"key_base64":"/w==","value_base64":"AA=="}
{"records":2}
"""
ARCHIVE = b'{"newsline_archive":1,"topic":"t","edits":[%s]}' % EDIT + RECORDS
DUMP = b"""{"topic":"t","partition":3,"offset":0,"ts":1741339800000,"key":"a","payload":"\xff"}
{"partition":3,"offset":1,"ts":-1,"key":[1],"payload":{"text":"\\ud83d"}}
"""
SEEDS = [ARCHIVE, DUMP, gzip.compress(ARCHIVE), gzip.compress(DUMP)]
WORDS = [b"%d" % (2**63 - 1), b"%d" % 2**64, b"\\ud800", b"1e999", b"NaN", b"null", b"[" * 60]


def check(data):
    plain = _read(data)
    if not data.startswith(b"\x1f\x8b"):
        assert _read(gzip.compress(data, 1)) == plain


def _read(content):
    PATH.write_bytes(content)
    records = []
    with suppress(InputError):
        pack(read_edits(PATH, "a"))
    with suppress(InputError):
        records.extend(read_records(PATH))
    for record in records:
        batch = DefaultRecordBatchBuilder(2, 0, False, -1, -1, -1, 2**20)
        batch.append(0, max(record.timestamp, 1), record.key, record.value, list(record.headers))
        batch.build()
        assert record.position < 2**63
    return records
