from random import Random

import pytest

from newsline.broker.connection import Broker
from newsline.broker.partitions import read_range
from newsline.configuration import mirror as mirroring
from newsline.configuration.contents import read_configuration
from newsline.configuration.mirror import Copy, keep_mirrored, mirror
from newsline.delivery.status import read_status
from newsline.errors import ServerError, SetupError
from newsline.feeds.catalog import add_feed, remove_feed
from newsline.formats.packing import unpack
from newsline.store import feeds
from streams.commands import eventually
from streams.snapshots import restore_snapshot, take_snapshot


@pytest.fixture
def broker(kafka_address, namespace):
    with Broker(kafka_address, namespace) as opened:
        opened.create_topics()
        yield opened


def add(store, name, login=""):
    add_feed(store, f"https://{login}wire.test/{name}", trusted=True, check=False)


def addresses(store):
    return {feed.address for feed in read_configuration(store).feeds}


def copies(broker):
    topic = broker.topics.configuration
    records = read_range(broker, topic, 0, broker.starts(topic)[0], broker.ends(topic)[0])
    return [unpack(record.value, Copy).envelope for record in records]


@pytest.mark.parametrize("seed", range(3))
def test_any_changes_outlast_any_losses(store, broker, seed):
    random, expected, snapshots = Random(seed), {}, [()]
    for step in range(16):
        name, is_removal = random.choice("abc"), random.random() < 0.4
        if name in expected or random.random() < 0.5:  # an addition needs no Kafka before it
            mirror(store, broker)
        if is_removal and name in expected:
            remove_feed(store, expected.pop(name))
        else:
            add(store, name, login := f"ida:{step}@")
            expected[name] = f"https://{login}wire.test/{name}"
        mirror(store, broker)
        assert addresses(store) == set(expected.values())
        snapshots.append(take_snapshot(store))
        if random.random() < 0.5:
            restore_snapshot(store, random.choice(snapshots))
    assert len(copies(broker)) == 1


@pytest.mark.parametrize("step", ["read_configuration", "all_edits", "install", "pack"])
def test_a_wipe_in_the_middle_is_not_copied(store, broker, monkeypatch, step):
    add(store, "a")
    mirror(store, broker)
    restore_snapshot(store)
    add(store, "b")
    works = getattr(mirroring, step)
    with monkeypatch.context() as patch, pytest.raises(ServerError, match="lost data"):
        patch.setattr(mirroring, step, lambda *a: (wipe_if_leased(store), works(*a))[1])
        mirror(store, broker)
    mirror(store, broker)
    assert "https://wire.test/a" in addresses(store)


def wipe_if_leased(store):
    if store.call("EXISTS", store.keys.mirror_lease):
        restore_snapshot(store)


def test_restored_feeds_are_not_polled_before_the_rebuild(store, broker):
    add(store, "a")
    mirror(store, broker)
    restore_snapshot(store)
    mirror(store, broker)
    assert addresses(store) and feeds.claim(store, 1, 1) == []
    assert "are paused" in read_status(broker, store).warnings[0]


def test_a_deleted_topic_is_written_again(store, broker):
    add(store, "a")
    mirror(store, broker)
    broker.ask(lambda admin: admin.delete_topics([broker.topics.configuration]))
    eventually(lambda: broker.topics.configuration not in broker.topic_names())
    mirror(store, broker)
    assert [len(copy.plain.feeds) for copy in copies(broker)] == [1]


def test_with_a_key_no_secret_stays_readable_and_a_wrong_key_loses_nothing(
    store, broker, monkeypatch
):
    add(store, "a", "ida:secret@")
    mirror(store, broker)
    monkeypatch.setenv("NEWSLINE_SECRETS_KEY", "only for a backup")
    assert mirror(store, broker) and copies(broker)[0].plain, "a command must not lock workers out"
    for key in ("first", "second"):
        monkeypatch.setenv("NEWSLINE_SECRETS_KEY", key)
        keep_mirrored(store, broker)
        assert [(copy.plain, bool(copy.encrypted)) for copy in copies(broker)] == [(None, True)]
    monkeypatch.delenv("NEWSLINE_SECRETS_KEY")
    with pytest.raises(SetupError, match="is not set"):
        mirror(store, broker, may_change_key=True)

    restore_snapshot(store)
    monkeypatch.setenv("NEWSLINE_SECRETS_KEY", "first")
    keep_mirrored(store, broker)
    assert "not the key that was used" in read_status(broker, store).warnings[0]
    monkeypatch.setenv("NEWSLINE_SECRETS_KEY", "second")
    keep_mirrored(store, broker)
    assert addresses(store) == {"https://ida:secret@wire.test/a"}
