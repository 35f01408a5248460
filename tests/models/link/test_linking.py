from msgspec.structs import replace

from newsline.methods import load_method
from newsline_models.link import Watch, Watchlist
from newsline_models.records import (
    AnnotatedEvent,
    Annotation,
    Participant,
    Passage,
    Referent,
    Signature,
)

FIRM = Participant(role="agent", text="it", name="Varnholt Steel")
MILL = Participant(role="patient", text="its coastal mill")
CLOSED = AnnotatedEvent(
    field="text", start=13, end=19, text="closed", date="2025-03-07", date_basis="inferred",
    status="happened", category="occurrence", participants=(FIRM, MILL), summary="It closed",
    salience=0.8, passage=0, signature=Signature(lemma="close"),
)  # fmt: skip


def link(one, *watchlist):
    return list(load_method().link([one], *watchlist))


def annotation(*events):
    return Annotation(
        article="a1",
        published="2025-03-10",
        passages=(Passage(field="text", start=10, text="It closed its coastal mill."),),
        referents=(Referent(name="Varnholt Steel", kind="organisation", aliases=("Varnholt",)),),
        events=events,
    )


def keys(reports):
    return {c.entity.id: [mention.key for mention in c.mentions] for c in reports}


def test_only_named_participants_are_discovered():
    (report,) = link(annotation(CLOSED))
    (mention,) = report.mentions
    assert (report.entity.id, mention.role) == ("varnholt-steel", "agent")
    assert mention.sentence[mention.offset :].startswith("closed")


def test_watched_names_and_phrases_take_the_claims():
    watchlist = Watchlist([Watch("Varnholt"), Watch("coastal mill")])
    assert keys(link(annotation(CLOSED), watchlist)).keys() == {"varnholt", "coastal-mill"}


def test_a_minor_event_is_left_out_but_keeps_its_number():
    linked = link(annotation(replace(CLOSED, minor=True), CLOSED))
    assert keys(linked) == {"varnholt-steel": ["close#2"]}


def test_a_verb_that_only_carries_another_is_no_claim():
    plans = replace(CLOSED, category="grammatical", signature=Signature(lemma="plan"))
    assert keys(link(annotation(plans, CLOSED))) == {"varnholt-steel": ["close#1"]}


def test_undated_claims_are_bucketed_by_the_day_of_publication():
    (report,) = link(annotation(CLOSED, replace(CLOSED, date=None, summary="It fell")))
    assert list(report.by_bucket()) == ["2025-03-07", "undated:2025-03-10"]


def test_a_dated_clause_does_not_come_again_among_the_undated():
    echo = replace(
        CLOSED, date=None, summary="It closed to save", signature=Signature(lemma="mill")
    )
    (report,) = link(annotation(CLOSED, echo))
    assert [mention.date for mention in report.mentions] == ["2025-03-07"]


def test_two_pieces_of_news_with_one_summary_are_not_both_main():
    first = replace(CLOSED, signature=Signature(lemma="close", meaning=b"a"))
    second = replace(
        CLOSED, date="2019", salience=0.75, signature=Signature(lemma="buy", meaning=b"b")
    )
    for other, expected in (
        (second, [True, False]),
        (replace(second, summary="It bought"), [True] * 2),
    ):
        (report,) = link(annotation(first, other))
        assert [one.salience >= 0.7 for one in report.mentions] == expected
