import threading
from datetime import UTC, datetime

import pytest
from standardwebhooks.webhooks import Webhook, WebhookVerificationError

from newsline.local.servers import local_redis
from newsline.local.supervisor import Supervisor
from newsline.outbound import guard
from newsline.outbound.client import Limits
from newsline.store import webhooks
from newsline.store.connection import Store
from newsline.webhooks import delivery as turn
from newsline.webhooks import signing
from newsline.webhooks.catalog import add_webhook, remove_webhook
from newsline.webhooks.dispatcher import dispatching
from streams.commands import eventually
from streams.sites import Reply, redirect, resolve

A, B = {"id": "a"}, {"id": "b"}


def cursors(messages):
    return [message["cursor"] for message in messages]


def test_it_starts_from_now_and_signs_each_update(receiver, publish, server):
    before = publish(A)
    hook = receiver()
    sent = [publish({"id": "é", "summary": "Fermé"}), publish(A, entity="airbus"), publish(B)]
    with server():
        assert cursors(hook.caught_up()) == sent
    assert (hook.taken[0]["type"], hook.taken[0]["previous"]) == ("update", before)
    for request in hook.tried:
        assert Webhook(hook.added.secret).verify(request.body, request.headers) == request.json
        with pytest.raises(WebhookVerificationError):
            Webhook(signing.new_secret()).verify(request.body, request.headers)
    ids = {request.headers["webhook-id"] for request in hook.tried}
    assert len(ids) == hook.health.delivered == 3
    assert "." not in "".join(ids)


def test_a_retry_after_a_restart_has_the_same_id_and_a_new_time(
    receiver, publish, server, monkeypatch
):
    class Past(datetime):
        @classmethod
        def now(cls, zone):
            return datetime(2020, 1, 1, tzinfo=UTC)

    hook = receiver()
    hook.answer = lambda request: Reply(status=500)
    sent = [publish(A), publish(B)]
    with monkeypatch.context() as patch:
        patch.setattr(signing, "datetime", Past)
        with server():
            eventually(lambda: hook.health.failures >= 3)
    assert hook.health.last_error == "HTTP 500 Internal Server Error"
    hook.answer = lambda request: None
    with server():
        assert cursors(hook.caught_up()) == sent
    *tries, _ = hook.tried
    assert len({(request.headers["webhook-id"], request.body) for request in tries}) == 1
    assert Webhook(hook.added.secret).verify(tries[-1].body, tries[-1].headers)
    assert hook.health.failures == 0


def test_retry_after_outlasts_a_restart_until_the_webhook_is_added_again(
    receiver, publish, server, store
):
    hook, other = receiver(), receiver()
    hook.answer = lambda request: Reply(status=429, headers={"Retry-After": 3600})
    publish(A)
    with server():
        eventually(lambda: hook.health.next_try)
    hook.answer = lambda request: None
    with server():
        publish(B)
        assert len(other.caught_up()) == 2
        assert len(hook.tried) == 1
        again = add_webhook(store, hook.url, trusted=True)
        assert (again.id, again.new, again.secret) == (hook.added.id, False, None)
        assert len(hook.caught_up()) == 2


def test_the_wait_doubles_up_to_a_cap():
    assert [turn.back_off(failures) for failures in (1, 2, 3, 4, 10**6)] == [
        *(0.01, 0.02, 0.04, 0.05, 0.05)
    ]


def test_hanging_endpoints_block_no_other_on_their_host(
    receiver, publish, server, site, monkeypatch
):
    monkeypatch.setattr(turn, "LIMITS", Limits(seconds=3600, size=0))
    hanging, sound = [receiver() for _ in range(8)], receiver()
    for hook in hanging:
        hook.answer = site.hang
    with server():
        publish(A)
        eventually(lambda: all(hook.tried for hook in hanging))
        publish(B)
        assert len(sound.caught_up()) == 2


@pytest.mark.parametrize("fault", ["hang", "redirect", "echo"])
def test_a_failure_is_reported_without_the_address(
    receiver, publish, server, site, monkeypatch, caplog, fault
):
    def echo(handler):
        handler.wfile.write(handler.requestline.encode() + b"\r\n\r\n")

    answer, told = {
        "hang": (site.hang, "no whole answer within 0.1 s"),
        "redirect": (redirect("/hush-moved", 307), "redirects are not followed"),
        "echo": (echo, "no whole HTTP answer"),
    }[fault]
    if fault == "hang":
        monkeypatch.setattr(turn, "LIMITS", Limits(seconds=0.1, size=0))
    hook = receiver()
    site.paths[hook.url.removeprefix(site.url)] = answer
    publish(A)
    with server():
        eventually(lambda: hook.health.failures)
    assert told in hook.health.last_error
    assert told in caplog.text
    assert "hush" not in caplog.text + repr(hook.health)
    assert "/hush-moved" not in site.asked


def test_a_success_counts_whatever_its_body(receiver, publish, server):
    hook = receiver()
    hook.answer = lambda request: Reply(b"?", headers={"Content-Encoding": "br"})
    publish(A)
    with server():
        hook.caught_up()
    assert (len(hook.tried), hook.health.last_error) == (1, None)


def test_a_refused_update_is_replaced_by_a_reset(receiver, publish, server):
    hook = receiver()
    hook.answer = lambda request: Reply(status=413) if b"huge" in request.body else None
    refused, later = publish({"id": "huge"}), publish(B)
    with server():
        reset, update = hook.caught_up()
    assert reset == {"type": "reset", "schema": 1, "entity": "boeing", "cursor": refused}
    assert (update["cursor"], len(hook.tried), hook.health.resets) == (later, 5, 1)
    assert f"{refused} of boeing was refused with HTTP 413" in hook.health.last_reset


def test_a_receiver_that_refuses_everything_loses_nothing(receiver, publish, server):
    hook = receiver()
    hook.answer = lambda request: Reply(status=400)
    sent = [publish(A), publish(B)]
    with server():
        eventually(lambda: hook.health.failures > turn.MAX_REFUSALS)
    hook.answer = lambda request: None
    with server():
        assert cursors(hook.caught_up()) == sent
    assert hook.health.resets == 0


@pytest.mark.parametrize("lost", ["place", "beginning", "update"])
def test_lost_updates_cause_a_reset_message(receiver, publish, server, store, lost):
    if lost == "place":
        publish(A)
    hook = receiver()
    publish(A), publish(B)
    key = store.keys.updates("boeing") if lost == "update" else store.keys.shard("boeing").journal
    store.call("XTRIM", key, "MAXLEN", 1)
    hook.answer = lambda request: Reply(status=503) if len(hook.tried) == 1 else None
    with server():
        eventually(lambda: hook.tried)
        later = publish(A)
        reset, update = hook.caught_up()
    assert reset == {"type": "reset", "schema": 1, "entity": None, "cursor": None}
    assert (update["cursor"], hook.health.resets) == (later, 1)


def test_removal_stops_a_backlog_and_leaves_no_key(receiver, publish, server, store):
    hook, removed = receiver(min_salience=0.1), threading.Event()
    hook.answer = lambda request: removed.wait() and None
    publish(A), publish(B)
    with server():
        eventually(lambda: hook.tried)
        remove_webhook(store, hook.url)
        removed.set()
        other = receiver()
        publish(A)
        other.caught_up()
        remove_webhook(store, other.added.id)
    assert len(hook.tried) == 1
    assert store.call("KEYS", f"{{{store.keys.namespace}}}:webhook*") == []


def test_two_servers_send_each_update_once_and_in_order(receiver, publish, server):
    hooks = [receiver() for _ in range(3)]
    with server(), server():
        sent = [publish(A) for _ in range(15)]
        assert [cursors(hook.caught_up()) for hook in hooks] == [sent] * 3


def test_a_dead_servers_lease_is_taken_over_and_can_save_no_more(receiver, publish, server, store):
    hook, sent = receiver(), [publish(A)]
    assert webhooks.hold(store, "dead", 0.05) == {hook.added.id}
    lease = webhooks.open_lease(store, hook.added.id, "dead")
    with server():
        assert cursors(hook.caught_up()) == sent
    assert not webhooks.save(store, lease, lease.state, {})


def test_a_host_that_starts_resolving_to_a_private_address_gets_nothing(
    receiver, publish, server, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(guard, "is_public", lambda address: True)
        hook = receiver(trusted=False)
    publish(A)
    with server():
        assert eventually(lambda: hook.health.last_error) == "wire.test is not a public address"
    assert hook.tried == []


def test_a_redis_outage_is_waited_out(tmp_path, site, caplog):
    site.paths["/in"] = Reply(status=204)
    redis = local_redis(tmp_path)
    with Store(redis.address, "test") as store, dispatching(store, resolve):
        eventually(lambda: "Webhooks are waiting" in caplog.text)
        with Supervisor() as supervisor:
            supervisor.start(redis.child)
            redis.wait_ready()
            store.call(
                "XADD", store.keys.shard("boeing").journal, "*", "entity", "boeing", "cursor", "1-1"
            )
            add_webhook(store, f"{site.url}/in", trusted=True)
            store.call("DEL", store.keys.shard("boeing").journal)
            assert eventually(lambda: webhooks.health(store)[0].delivered) == 1
