"""Two annotations of one revision, as two machines or two annotators may make them."""

from itertools import permutations

from msgspec.structs import replace

from newsline.formats.packing import pack
from newsline.formats.revisions import revision_of
from newsline.processors.messages import Annotated
from newsline.store.connection import Store
from streams.conveyor import Conveyor, stored_timelines
from streams.stories import closure


def outcomes(store, redis_address, annotate, annotations):
    """The timelines after each order of arrival."""
    revision = revision_of(closure(), 1)
    for number, order in enumerate(permutations(annotations)):
        with Store(redis_address, f"{store.keys.namespace}-{number}") as own:
            conveyor = Conveyor(own, annotate)
            for annotation in order:
                message = Annotated(article="a1", revision=revision, annotation=annotation)
                conveyor.put(conveyor.topics.annotations, b"a1", pack(message))
                conveyor.drain()
            yield stored_timelines(own)


def test_every_order_of_arrival_ends_with_the_same_one(store, redis_address, annotate):
    articles = [closure(day=3), closure(day=4), closure(firm="Microsoft")]
    first, *others = outcomes(store, redis_address, annotate, list(map(annotate, articles)))
    assert others == [first] * 5
    assert [len(timeline.events) for timeline in first] == [1]


def test_the_namespaces_own_annotator_wins(conveyor, store, redis_address, annotate):
    foreign = [replace(annotate(closure(day=day)), annotator="other.1") for day in (4, 5)]
    found = outcomes(store, redis_address, annotate, [annotate(closure()), *foreign])
    assert list(found) == [conveyor.built(closure())] * 6
