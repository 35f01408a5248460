import tracemalloc
import zlib

import pytest

from newsline.formats import packing
from newsline.formats.packing import pack, unpack
from newsline.processors.messages import Annotated
from newsline_models.errors import InputError

FORMAT_1 = bytes.fromhex("016b5e0e4d0d8cd81c0d533571d1e19500")


def test_what_format_1_wrote_stays_readable():
    assert unpack(FORMAT_1, dict) == {"version": 1, "date_basis": "inferred", "members": ["é"]}


@pytest.mark.parametrize("packed", [None, b"", b"\x02" + pack(1)[1:], pack("a" * 99)[:-3]])
def test_other_versions_and_damage_are_refused(packed):
    with pytest.raises(InputError):
        unpack(packed, object)


def deflated(body):
    return b"\x01" + zlib.compress(body, wbits=-zlib.MAX_WBITS)


def test_a_record_that_is_cut_anywhere_is_refused():
    packed = pack(Annotated(article="a"))
    for length in range(1, len(packed)):
        with pytest.raises(InputError, match="cut short"):
            unpack(packed[:length], Annotated)


def test_deep_nesting_in_an_unknown_field_is_refused():
    with pytest.raises(InputError, match="damaged"):
        unpack(deflated(b"\x82\xa7article\xa1a\xa5later" + b"\x91" * 10**5 + b"\xc0"), Annotated)


def test_a_deflate_bomb_is_refused_before_it_is_unpacked(monkeypatch):
    monkeypatch.setattr(packing, "MAX_UNPACKED_BYTES", 2**16)
    bomb = pack(bytes(2**24))
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="unpacks to over 65,536 bytes"):
            unpack(bomb, bytes)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 2**22
