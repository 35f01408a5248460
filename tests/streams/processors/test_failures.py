import msgspec
import pytest

from newsline.broker.dead_letters import dead_letter, read_dead_letter
from newsline.broker.topics import MAX_VALUE_BYTES, Record
from newsline.processors import attach, link, timeline_change, updates
from newsline.processors.annotate import AnnotateStage
from newsline.store import entity_state, timelines
from newsline_models.errors import InputError
from streams.conveyor import Crash, stored_timelines, stored_updates
from streams.stories import apply, by_id, closure, story


def crash(records):
    raise Crash


def test_an_update_committed_just_before_a_crash_is_published_on_redelivery(conveyor, store):
    conveyor.submit("a1", closure())
    conveyor.run("annotate")
    conveyor.run("link")
    with pytest.raises(Crash):
        conveyor.run("attach", send=crash)
    committed = timelines.snapshot(store, "boeing")
    conveyor.run("attach")
    assert [update.cursor for update in conveyor.updates] == [committed.cursor]


@pytest.mark.usefixtures("layout")
def test_a_worker_that_loses_a_race_for_an_entity_starts_over(conveyor, store, monkeypatch):
    articles = [closure("a1"), closure("a2")]
    for article in articles:
        conveyor.submit(article.id, article)
    conveyor.run("annotate")
    conveyor.run("link")
    ours, theirs = conveyor.waiting("attach")
    commit = attach.commit

    def let_the_rival_commit_first(*arguments):
        monkeypatch.setattr(attach, "commit", commit)
        conveyor.handlers["attach"]([theirs], conveyor.send)
        return commit(*arguments)

    monkeypatch.setattr(attach, "commit", let_the_rival_commit_first)
    conveyor.handlers["attach"]([ours], conveyor.send)
    assert stored_timelines(store) == conveyor.built(*articles)


@pytest.mark.usefixtures("layout")
def test_a_commit_that_the_client_repeats_goes_in_once(conveyor, store, monkeypatch):
    commit, outcomes = attach.commit, []

    def twice(*arguments):
        commit(*arguments)
        outcomes.extend(commit(*arguments))
        return outcomes

    monkeypatch.setattr(attach, "commit", twice)
    conveyor.feed(closure())
    assert outcomes == [True]
    assert stored_updates(store, "boeing") == conveyor.updates


def test_attaching_moves_the_same_bytes_however_long_the_timeline(conveyor, store, monkeypatch):
    monkeypatch.setattr(entity_state, "LONG_EVENTS", 1)

    def traffic(article):
        before = store.call("INFO", "stats")["total_net_output_bytes"]
        conveyor.feed(article)
        return store.call("INFO", "stats")["total_net_output_bytes"] - before

    short = traffic(closure("first", day=1))
    conveyor.retract("first")
    # News of the same days, or with the same keywords, would be read as candidates for merging.
    years = {year: f"Boeing bought a factory in {year}." for year in range(1900, 2020)}
    conveyor.feed(*(story(text, text, published=f"{year}-12-30") for year, text in years.items()))
    assert len(timelines.snapshot(store, "boeing").events) > 100
    assert traffic(closure("later", day=1)) < 1.2 * short


def test_a_large_change_becomes_a_chain_of_updates(conveyor, store, monkeypatch):
    monkeypatch.setattr(updates, "UPSERT_BYTES", 1)
    conveyor.feed(*(closure(f"a{day}", day=day) for day in (1, 3, 5)))
    copy, previous = {}, None
    for update in conveyor.updates:
        assert (len(update.upserts), update.previous) == (1, previous)
        apply(update, copy)
        previous = update.cursor
    stored = timelines.snapshot(store, "boeing")
    assert (copy, previous) == (by_id(stored), stored.cursor)


@pytest.mark.parametrize("stage", ["annotate", "link", "attach"])
def test_rubbish_on_any_topic_goes_to_dead_letters_and_the_rest_go_on(conveyor, store, stage):
    topic = conveyor.topics.input_of(stage)
    conveyor.put(topic, b"key", b"\x01rubbish")
    conveyor.put(topic, None, None)
    conveyor.feed(closure())
    assert [(one.topic, one.offset) for one in conveyor.dead_letters] == [(topic, 1), (topic, 2)]
    assert conveyor.queues[conveyor.topics.dead_letters][0].value == b"\x01rubbish"
    assert stored_timelines(store) == conveyor.built(closure())


def test_a_revision_that_defeats_the_annotator_leaves_the_one_before(conveyor, store):
    def refuse(article):
        raise InputError("no parse")

    conveyor.feed(closure(day=3))
    conveyor.handlers["annotate"] = AnnotateStage(conveyor.topics, refuse)
    conveyor.feed(closure(day=4))
    assert [(one.article, one.reason) for one in conveyor.dead_letters] == [("a1", "no parse")]
    assert stored_timelines(store) == conveyor.built(closure(day=3))


@pytest.mark.parametrize(("module", "name"), [(link, "link"), (timeline_change, "recluster")])
def test_a_fault_in_the_method_costs_only_its_article(conveyor, store, monkeypatch, module, name):
    function = getattr(module, name)

    def faulty(*arguments, **options):
        if b"poison" in msgspec.json.encode(arguments, enc_hook=repr):
            raise ZeroDivisionError
        return function(*arguments, **options)

    monkeypatch.setattr(module, name, faulty)
    conveyor.feed(closure("a1"), closure("poison"), closure("a3"))
    (letter,) = conveyor.dead_letters
    assert letter.article == "poison"
    assert "ZeroDivisionError" in letter.reason
    assert stored_timelines(store) == conveyor.built(closure("a1"), closure("a3"))


def test_a_dead_letter_too_large_for_its_topic_is_cut_and_says_so(conveyor):
    value = bytes(MAX_VALUE_BYTES + 1)
    record = Record(topic="t", partition=2, offset=7, timestamp=1, key=None, value=value)
    letter = dead_letter(conveyor.topics, record, "too large")
    assert len(letter.value) == MAX_VALUE_BYTES
    assert ("truncated", b"true") in letter.headers
    assert str(read_dead_letter(letter.headers)) == "t, partition 2, offset 7: too large"
