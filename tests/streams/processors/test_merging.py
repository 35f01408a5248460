"""Rows that gather several dates keep the service's guarantees."""

from random import Random

import pytest

from newsline.broker.topics import STAGES
from newsline.delivery.exports.mentions import completed_from_annotations, completed_from_store
from newsline.processors import committing
from newsline.store import buckets, entity_state
from newsline.store.namespace import counts
from newsline.store.rows import event_mentions
from newsline.store.timelines import snapshot
from streams.conveyor import Conveyor, state_fields, stored_timelines, stored_updates
from streams.retellings import article, random_telling, told
from streams.stories import apply, by_id, story

PUBLISHED = ("2025-03-03", "2025-03-05", "2025-03-21", "2025-09-15", None)


class GivenAnnotations(Conveyor):
    """Sends articles whose annotations are given."""

    def __init__(self, store):
        self.given = {}
        super().__init__(store, lambda sent: self.given[sent.text])

    def tell(self, annotation):
        text = f"Text number {len(self.given)}."
        self.given[text] = annotation
        self.submit(annotation.article, story(annotation.article, text))


@pytest.fixture
def conveyor(store, monkeypatch):
    monkeypatch.setattr(entity_state, "LONG_EVENTS", 20)
    return GivenAnnotations(store)


def index_of(store):
    return [one for one in state_fields(store, "orbix") if one.startswith((b"i:", b"f:"))]


@pytest.mark.parametrize("seed", range(40))
def test_any_schedule_ends_equal_to_build(conveyor, store, seed, monkeypatch):
    if seed % 2:
        monkeypatch.setattr(buckets, "MENTIONS_PER_PAGE", 1)
    monkeypatch.setattr(entity_state, "LONG_EVENTS", (1, 4, 200)[seed % 3])
    random, current = Random(seed), {}
    for _ in range(30):
        id_ = f"a{random.randrange(12)}"
        if random.random() < 0.2:
            current.pop(id_, None)
            conveyor.submit(id_, None)
        else:
            events = (random_telling(random) for _ in range(random.randint(1, 3)))
            current[id_] = article(id_, random.choice(PUBLISHED), *events)
            conveyor.tell(current[id_])
    while any(conveyor.waiting(stage) for stage in STAGES):
        conveyor.stumble(random)

    (expected,) = conveyor.method.timelines(current.values())
    assert stored_timelines(store) == [expected]
    assert not conveyor.dead_letters
    assert counts(store).events == len(expected.events)
    assert any(len({one.published for one in row.mentions}) > 1 for row in expected.events)
    copy = {}
    for update in {update.cursor: update for update in conveyor.updates}.values():
        apply(update, copy)
    assert copy == by_id(expected)
    assert stored_updates(store, "orbix") == list({u.cursor: u for u in conveyor.updates}.values())

    for id_ in current:
        conveyor.retract(id_)
    assert (snapshot(store, "orbix"), index_of(store)) == (None, [])


@pytest.mark.usefixtures("conveyor", "layout")
def test_a_dated_report_replaces_the_undated_row_and_its_retraction_restores_it(conveyor, store):
    conveyor.tell(article("vague", "2025-09-15", told(None)))
    conveyor.drain()
    (undated,) = snapshot(store, "orbix").events
    conveyor.tell(article("dated", "2025-03-03", told("2025-03-03")))
    conveyor.drain()
    (row,) = snapshot(store, "orbix").events
    assert conveyor.updates[-1].replaced == {undated.id: row.id}
    assert [one.article for one in event_mentions(store, "orbix", row.id)] == ["dated", "vague"]
    assert event_mentions(store, "orbix", undated.id) is None
    conveyor.retract("dated")
    assert snapshot(store, "orbix").events == (undated,)


def test_an_export_lists_every_mention_of_a_row_of_several_dates(conveyor, store):
    told_on = ["2025-03-03"] * 6 + [None] * 6
    annotations = [article(f"a{n:02}", "2025-09-15", told(day)) for n, day in enumerate(told_on)]
    for annotation in annotations:
        conveyor.tell(annotation)
    conveyor.drain()
    (timeline,) = stored_timelines(store)
    (built,) = completed_from_annotations([timeline], annotations, (), conveyor.method)
    assert [one.article for one in built.events[0].mentions] == [a.article for a in annotations]
    assert completed_from_store(timeline, store) == built


def test_an_article_reads_only_the_buckets_of_the_rows_that_it_joins(conveyor, store, monkeypatch):
    for year in range(1980, 2025):
        conveyor.tell(article(f"a{year}", f"{year}-03-03", told(f"{year}-03-03", words=f"w{year}")))
    conveyor.drain()
    read = set()

    def spy(store, names):
        read.update(*names.values())
        return buckets.read_paged_buckets(store, names)

    monkeypatch.setattr(committing, "read_paged_buckets", spy)
    conveyor.tell(article("later", "2025-09-15", told("1999", words="w1999")))
    conveyor.drain()
    assert read == {"1999", "1999-03-03"}
    assert len(snapshot(store, "orbix").events) == 45


def test_a_keyword_that_recurs_every_year_is_not_read_for_all_of_them(conveyor, monkeypatch):
    for year in range(1980, 2026):
        conveyor.tell(article(f"a{year}", f"{year}-03-03", told(f"{year}-03-03")))
    conveyor.drain()
    read, postings = set(), committing.read_postings

    def spy(store, keys):
        found = postings(store, keys)
        read.update(one.date for own in found.values() for each in own.values() for one in each)
        return found

    monkeypatch.setattr(committing, "read_postings", spy)
    conveyor.tell(article("later", "2025-09-15", told("2025-09-15")))
    conveyor.drain()
    assert read == {"2025-03-03"}


@pytest.mark.parametrize(("long_from", "read"), [(1, "read_postings"), (200, "read_paged_buckets")])
def test_a_commit_by_another_worker_between_two_reads_is_not_lost(
    conveyor, store, monkeypatch, long_from, read
):
    monkeypatch.setattr(entity_state, "LONG_EVENTS", long_from)
    conveyor.tell(article("dated", "2025-03-03", told("2025-03-03")))
    conveyor.drain()
    rival, postings = GivenAnnotations(store), getattr(committing, read)

    def interrupted(store, keys):
        found = postings(store, keys)
        if keys or long_from > 1:
            monkeypatch.undo()
            rival.submit("dated", None, timestamp=1000)
            rival.drain()
        return found

    monkeypatch.setattr(committing, read, interrupted)
    conveyor.tell(vague := article("vague", "2025-09-15", told(None)))
    conveyor.drain()
    assert stored_timelines(store) == conveyor.method.timelines([vague])
    assert not conveyor.dead_letters
