import subprocess
import sys
from itertools import permutations

import pytest
from msgspec.structs import replace

from newsline.methods import load_method
from newsline_models.annotate.sketch import sketch
from newsline_models.records import (
    AnnotatedEvent,
    Annotation,
    Participant,
    Passage,
    Referent,
    Signature,
)
from newsline_models.timeline import changes, cluster_bucket
from newsline_models.timeline.naming import entity_of

METHOD = "tc+lcv1"  # by date and lemma, so that no learned weight decides these tests
DAY = "2025-03-07"


def report(number, lemma="close", date=DAY, status="happened", wording=None):
    event = AnnotatedEvent(
        field="text", start=0, end=len(lemma), text=lemma, date=date, date_basis="stated",
        status=status, category="occurrence", summary=f"{lemma} {status}", salience=0.5, passage=0,
        participants=(Participant(role="agent", text="Orbix", name="Orbix"),),
        signature=Signature(lemma=lemma),
    )  # fmt: skip
    return Annotation(
        article=f"a{number}",
        published=f"2025-03-{10 + number}",
        sketch=sketch(wording or f"story {number}"),
        passages=(Passage(field="text", start=0, text=lemma),),
        referents=(Referent(name="Orbix", kind="organisation"),),
        events=(event,),
    )


def events(*annotations):
    (timeline,) = load_method(METHOD).timelines(annotations)
    return timeline.events


def clusters(*annotations):
    return cluster_bucket(DAY, load_method(METHOD).link(annotations), load_method(METHOD).matcher)


def test_events_go_by_date_with_coarser_dates_first_and_the_undated_last():
    dates = ["2024-12-31", "2025", "2025-03", DAY, None]
    reports = [report(number, date=date) for number, date in enumerate(reversed(dates))]
    assert [event.date for event in events(*reports)] == dates


def test_the_order_of_arrival_changes_nothing():
    reports = [report(1), report(2, status="planned"), report(3, "sell"), report(4, date=None)]
    assert len({events(*order) for order in permutations(reports)}) == 1


def test_a_later_report_keeps_the_id_and_raises_the_salience():
    (first,), (both,) = events(report(1)), events(report(1), report(2))
    assert (both.id, both.reports) == (first.id, 2)
    assert both.salience > first.salience


def test_a_syndicated_copy_adds_a_mention_but_not_a_report():
    (event,) = events(report(1, wording="wire"), report(2, wording="wire"))
    assert (event.reports, event.mention_count, event.salience) == (1, 2, 0.5)


def test_an_edit_that_shifts_the_text_keeps_the_id():
    before = report(1)
    after = replace(before, events=(replace(before.events[0], start=40),))
    assert events(after)[0].id == events(before)[0].id


def test_a_plan_that_is_carried_out_has_happened():
    (event,) = events(report(1, status="planned"), report(2))
    assert (event.status, event.summary) == ("happened", "close happened")


def test_a_denial_stays_apart_from_what_it_denies():
    found = events(report(1), report(2, status="negated"))
    assert [event.status for event in found] == ["happened", "negated"]


def test_retracting_the_first_report_names_the_event_that_replaces_it():
    before, after = clusters(report(1), report(2)), clusters(report(2))
    change = changes(before, after)
    assert change.upserts == (after[0].event,)
    assert change.removes == (before[0].event.id,)
    assert change.replaced == {before[0].event.id: after[0].event.id}
    assert not changes(after, after)


@pytest.mark.parametrize(
    ("counts", "expected"),
    [({"Orbix AG": 2, "Orbix": 1}, "Orbix AG"), ({"ORBIX": 1, "Orbix AG": 1, "Orbix": 1}, "Orbix")],
)
def test_the_commonest_then_plainest_spelling_is_shown(counts, expected):
    assert entity_of("x", counts, {}).name == expected


def test_timelines_are_built_without_loading_the_parser():
    code = "import sys, newsline_models.timeline; sys.exit('spacy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
