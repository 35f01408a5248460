import pytest
from redis.crc import key_slot

from newsline.errors import SetupError
from newsline.store.keys import Keys
from newsline.store.namespace import require


def test_readers_refuse_a_format_that_they_do_not_know(store):
    store.call("HSET", store.keys.meta, "format", 99, "fingerprint", "default:aaaa")
    with pytest.raises(SetupError, match="format 99"):
        require(store)


@pytest.mark.parametrize("entity", ["boeing", "a}b{c", "x}:events", "é *\n"])
def test_an_entitys_keys_share_one_slot_whatever_its_id(entity):
    keys = Keys("news")
    names = [keys.state(entity), keys.events(entity), keys.updates(entity)]
    assert len({key_slot(name.encode()) for name in names}) == 1
    assert all(name.count("}") == 1 and name.isascii() for name in names)
