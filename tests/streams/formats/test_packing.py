import pytest

from newsline.formats.packing import pack, unpack
from newsline_models.errors import InputError

FORMAT_1 = bytes.fromhex("016b5e0e4d0d8cd81c0d533571d1e19500")


def test_what_format_1_wrote_stays_readable():
    assert unpack(FORMAT_1, dict) == {"version": 1, "date_basis": "inferred", "members": ["é"]}


@pytest.mark.parametrize("packed", [None, b"", b"\x02" + pack(1)[1:], pack("a" * 99)[:-3]])
def test_other_versions_and_damage_are_refused(packed):
    with pytest.raises(InputError):
        unpack(packed, object)
