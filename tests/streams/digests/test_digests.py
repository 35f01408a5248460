import json
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from standardwebhooks import Webhook

from newsline import InputError
from newsline.digests import content, sending
from newsline.digests.catalog import add_digest, make_due, remove_digest
from newsline.digests.schedule import checked_clock, next_due
from newsline.digests.sending import send_due, sending_digests
from newsline.store import digests
from newsline.store.digests import DigestSettings, health
from newsline.store.timelines import snapshot
from streams.commands import eventually
from streams.sites import Reply, Site, resolve
from streams.stories import closure, story

DAY = timedelta(days=1)
READER = "ida@example.org"
LAYOFFS = "Boeing laid off 2,000 workers in Malmö today."
SUIT = "Microsoft sued Quillon Energy today."


def add(store, *to, **options):
    """Returns the digest's id and when it is first due."""
    options = {"trusted": True, "at": "07:00", "zone": "Europe/Berlin"} | options
    added = add_digest(store, to or [READER], resolver=resolve, **options)
    return added.id, datetime.fromisoformat(added.due)


def news(id_, text, time):
    return story(id_, text, published=time.isoformat(), url=f"https://news.example/{id_}")


def test_mail_is_sent_at_its_hour_and_only_once(store, conveyor, mail_server):
    mailbox, (_, due) = mail_server(), add(store)
    conveyor.feed(news("cuts", LAYOFFS, due - timedelta(hours=3)))
    send_due(store, due - timedelta(seconds=1))
    assert mailbox.mails == []
    for later in (0, 1, 3600):
        send_due(store, due + timedelta(seconds=later))
    (mail,) = mailbox.mails
    assert mail["Subject"].endswith(": 1 event")
    assert (mail["To"], mail["From"]) == (READER, "Newsline <news@example.org>")
    for kind in ("plain", "html"):
        assert "workers in Malmö" in mail.get_body([kind]).get_content()
        assert "https://news.example/cuts" in mail.get_body([kind]).get_content()
    assert "No worker is running" in mailbox.texts()[0]


def test_several_servers_send_it_once(store, mail_server):
    mailbox, (_, due) = mail_server(), add(store)
    start = threading.Barrier(6)
    with ThreadPoolExecutor(6) as servers:
        list(servers.map(lambda _: (start.wait(), send_due(store, due)), range(6)))
    assert len(mailbox.mails) == 1


def test_another_server_takes_over_from_one_that_died_before_sending(
    store, mail_server, monkeypatch
):
    mailbox, (_, due) = mail_server(), add(store)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(sending, "LEASE_SECONDS", 1)
        patch.setattr(sending, "content_of", lambda *_: exit())
        send_due(store, due)
    eventually(lambda: send_due(store, due) or mailbox.mails)
    assert len(mailbox.mails) == 1


def test_a_late_article_comes_in_the_next_digest_and_nothing_comes_twice(
    store, conveyor, mail_server
):
    mailbox, (_, due) = mail_server(), add(store)
    conveyor.feed(news("cuts", LAYOFFS, due - timedelta(hours=3)))
    send_due(store, due)
    conveyor.feed(news("late", SUIT, due - 2.5 * DAY))
    conveyor.feed(news("earlier", LAYOFFS, due - timedelta(hours=4)))
    send_due(store, due + 2 * DAY)
    send_due(store, due + 4 * DAY)
    told = [("laid off" in text, "sued" in text) for text in mailbox.texts()]
    assert told == [(True, False), (False, True), (False, False)]
    assert mailbox.mails[2]["Subject"].endswith("nothing new")


def test_a_correction_is_told_once_and_not_as_news(store, conveyor, mail_server):
    mailbox, (_, due) = mail_server(), add(store)
    conveyor.feed(news("cuts", LAYOFFS, due - timedelta(hours=3)))
    send_due(store, due)
    fewer = news("cuts", LAYOFFS.replace("2,000", "200"), due - timedelta(hours=3))
    conveyor.submit("cuts", fewer, round((due + DAY).timestamp() - 600) * 1000)
    conveyor.drain()
    send_due(store, due + DAY + timedelta(hours=1))
    send_due(store, due + 3 * DAY)
    subjects = [mail["Subject"].split(": ")[1] for mail in mailbox.mails]
    assert subjects == ["1 event", "1 correction", "nothing new"]
    assert "it read “Boeing laid off 2,000" in mailbox.texts()[1]


def test_each_digest_corrects_what_the_last_one_said(store, conveyor, mail_server):
    mailbox, (_, due) = mail_server(), add(store)
    conveyor.feed(closure())
    (event,) = snapshot(store, "boeing").events
    steps = [
        {"date": "2025-02"},
        {"date": "2025-01"},
        {"date": None},
        {"hidden": True},
        {"hidden": False},
    ]
    for number, values in enumerate(steps):
        conveyor.edit("boeing", event.id, **values)
        make_due(store, health(store)[0].id)
        send_due(store, due + timedelta(minutes=number))
    told = ["was 3 March", "was February", "now 3 March 2025, was January", "Hidden", "Restored"]
    assert all(words in text for words, text in zip(told, mailbox.texts(), strict=True))


def test_a_chat_gets_the_most_salient_events_and_is_told_of_the_rest(store, conveyor, monkeypatch):
    monkeypatch.setattr(content, "MOST_IN_CHAT", 1)
    id_, due = add(store, "https://wire.test/chat", form="slack")
    conveyor.feed(news("cuts", LAYOFFS, due - DAY / 9), news("suit", SUIT, due - DAY / 9))
    entry, state = digests.read_all(store)[id_]
    found = content.content_of(store, entry.settings, state, due)
    assert len(found.brief.events) == 1
    assert "leaves out 1 less salient event" in found.outline.lead


def test_a_failure_shows_and_is_retried_with_nothing_lost(store, conveyor, mail_server):
    mailbox, (_, due) = mail_server(), add(store)
    conveyor.feed(news("cuts", LAYOFFS, due - timedelta(hours=3)))
    mailbox.answer = "451 Disk full"
    send_due(store, due)
    mailbox.answer = "250 OK"
    send_due(store, due + timedelta(seconds=5))
    (failed,) = health(store)
    assert (failed.failures, failed.delivered) == (1, 0)
    assert failed.last_error.endswith("answered 451 Disk full")
    send_due(store, due + 9 * DAY)
    assert ["laid off" in text for text in mailbox.texts()] == [True]
    assert health(store)[0].failures == 0


def test_one_refused_reader_is_reported_and_the_others_get_it_once(store, mail_server):
    mailbox, (_, due) = mail_server(), add(store, f"Ida <{READER}>; gone@example.org")
    mailbox.unknown.add("gone@example.org")
    send_due(store, due)
    send_due(store, due + timedelta(hours=2))
    assert len(mailbox.mails) == health(store)[0].failures == 1
    assert "gone@example.org" in health(store)[0].last_error


def test_a_login_goes_over_verified_tls(store, mail_server, monkeypatch):
    mailbox, (_, due) = mail_server(tls="smtp", password="hush"), add(store)
    monkeypatch.setenv("NEWSLINE_SMTP_USERNAME", "news")
    monkeypatch.setenv("NEWSLINE_SMTP_PASSWORD", "wrong")
    send_due(store, due)
    assert "refused NEWSLINE_SMTP_USERNAME" in health(store)[0].last_error
    monkeypatch.setenv("NEWSLINE_SMTP_PASSWORD", "hush")
    with monkeypatch.context() as patch:
        patch.delenv("NEWSLINE_SMTP_CA_FILE")
        send_due(store, due + DAY)
    assert "certificate is not trusted" in health(store)[0].last_error
    send_due(store, due + 2 * DAY)
    assert len(mailbox.mails) == 1


def test_smtps_works(store, mail_server):
    mailbox, (_, due) = mail_server(tls="smtps"), add(store)
    send_due(store, due)
    assert len(mailbox.mails) == 1


def test_mail_is_not_sent_in_the_clear_if_tls_is_wanted(store, mail_server, monkeypatch):
    mailbox, (_, due) = mail_server(), add(store)
    monkeypatch.setenv("NEWSLINE_SMTP_TLS", "true")
    send_due(store, due)
    assert mailbox.mails == []
    assert "STARTTLS" in health(store)[0].last_error


def test_missing_settings_are_named(store):
    send_due(store, add(store)[1])
    assert "set NEWSLINE_SMTP" in health(store)[0].last_error


def test_a_webhook_gets_a_signed_digest_and_a_chat_gets_text(store, conveyor):
    requests = {}

    def receive(request):
        requests[request.path] = request.body, dict(request.headers)
        return Reply()

    with Site() as site:
        site.paths |= {"/json": receive, "/chat": receive}
        id_, due = add(store, f"{site.url}/json", types=["legal"])
        add(store, f"{site.url}/chat", form="slack", entities=["Boeing"])
        plan = f"Boeing will sue Microsoft on {due + 5 * DAY:%B %d, %Y}."
        texts = {"cuts": LAYOFFS, "suit": SUIT, "plan": plan}
        conveyor.feed(
            *(news(*one, due - (DAY * 9 if one[0] == "plan" else DAY / 9)) for one in texts.items())
        )
        send_due(store, due, resolve)
    message = Webhook(digests.read_all(store)[id_][0].secret).verify(*requests["/json"])
    assert (message["type"], [one["trigger"] for one in message["events"]]) == ("digest", ["sued"])
    assert [one["status"] for one in message["upcoming"]] == ["planned"]
    text = json.loads(requests["/chat"][0])["text"]
    assert "*Boeing*\n• Boeing laid off" in text
    assert "*Coming up*" in text


def test_the_server_sends_a_digest_on_request_and_keeps_its_hour(store, mail_server, monkeypatch):
    monkeypatch.setattr(sending, "LOOK_SECONDS", 0.02)
    mailbox, (id_, due) = mail_server(), add(store, weekday="Sun")
    with sending_digests(store):
        make_due(store, id_)
        eventually(lambda: health(store)[0].delivered)
    assert len(mailbox.mails) == 1
    assert datetime.fromisoformat(health(store)[0].due) == due
    assert add(store, weekday="sunday")[0] == id_
    remove_digest(store, id_)
    assert store.call("KEYS", f"{{{store.keys.namespace}}}:digest*") == []


@pytest.mark.parametrize(
    ("at", "weekday", "after", "expected"),
    [
        ("07:00", None, "2025-03-29T06:00Z", "2025-03-30T05:00Z"),
        ("02:30", None, "2025-03-29T12:00Z", "2025-03-30T01:30Z"),
        ("02:30", None, "2025-10-26T00:30Z", "2025-10-27T01:30Z"),
        ("00:30", "monday", "2025-03-03T12:00Z", "2025-03-09T23:30Z"),
    ],
)
def test_the_hour_holds_across_changes_of_the_clocks(at, weekday, after, expected):
    own = {"at": at, "weekday": weekday, "time_zone": "Europe/Berlin"}
    settings = DigestSettings(id="", to=(), format="mail", **own)
    due = next_due(settings, datetime.fromisoformat(after))
    assert due == datetime.fromisoformat(expected).astimezone(UTC)


def test_times_of_day_as_people_type_them():
    typed = ["7", "07:30", "7.30", "0730", "7:30 PM", "12am"]
    assert list(map(checked_clock, typed)) == ["07:00", "07:30", "07:30", "07:30", "19:30", "00:00"]


@pytest.mark.parametrize(
    ("to", "options", "cause"),
    [
        (["ida"], {}, "neither a mail address"),
        ([f"{READER}\nSubject: x"], {}, "neither a mail address"),
        (["https://wire.test/a", READER], {}, "one webhook"),
        (["https://wire.test/a"], {"trusted": False}, "Cannot add"),
        ([], {"at": "24:00"}, "time of day"),
        ([], {"weekday": "t"}, "day of the week"),
        ([], {"zone": "Mars"}, "time zone"),
        ([], {"form": "slack"}, "format"),
    ],
)
def test_a_mistake_is_refused(store, to, options, cause):
    with pytest.raises(InputError, match=cause):
        add(store, *to, **options)
    assert health(store) == []
