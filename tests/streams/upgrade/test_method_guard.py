import pytest
from msgspec.structs import replace

from newsline.errors import SetupError
from newsline.processors import method_guard
from newsline.processors.method_guard import MethodGuard
from newsline_models.method import MethodVersion

OLD = MethodVersion("default", "english.1", "names.1", "pairs.1")
NEW = replace(OLD, matcher="pairs.2")
OTHER = replace(OLD, name="binary")


@pytest.fixture
def start(store, monkeypatch):
    monkeypatch.setattr(method_guard, "IN_USE_SECONDS", -2)  # a refusal needs no wait

    def start(method):
        guard = MethodGuard(store, method, {"link": range(1), "attach": range(1)})
        guard.take_over()
        guard.keep_in_use()
        return guard

    return start


def test_workers_with_one_method_share_a_generation(start):
    assert start(OLD).generation() == start(OLD).generation() > 0


def test_a_new_version_takes_over_and_the_old_one_stops_and_stays_out(start):
    old = start(OLD)
    before = old.generation()
    assert start(NEW).generation() > before
    with pytest.raises(SetupError, match="has taken over"):
        old.generation()
    with pytest.raises(SetupError, match="are running"):
        start(OLD)


@pytest.mark.parametrize("wanted", [OLD, OTHER], ids=["going back", "another method"])
def test_any_method_may_take_over_once_the_workers_are_gone(start, store, wanted):
    start(OLD)
    before = start(NEW).generation()
    with pytest.raises(SetupError, match="stop them all"):
        start(wanted)
    store.call("DEL", store.keys.in_use)
    assert start(wanted).generation() > before


def test_a_wiped_redis_gets_a_later_generation(start, store):
    guard = start(OLD)
    before = guard.generation()
    store.call("DEL", store.keys.meta)
    assert guard.generation() > before
