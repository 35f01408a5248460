"""The default method's dates and participants. Texts are published on Wednesday 12 March 2025."""

import pytest

from newsline.methods import load_method
from newsline_models.records import Article


@pytest.fixture(scope="module")
def annotate(parser):
    def run(text, title="", published="2025-03-12"):
        article = Article(id="a", title=title, text=text, published=published)
        document = parser.parse(title, text)
        return load_method().annotator.annotate_parsed(article, document)

    return run


@pytest.fixture(scope="module")
def starred(annotate):
    """The event whose trigger follows the star."""

    def find(text, **options):
        events = annotate(text.replace("*", ""), **options).events
        (event,) = (e for e in events if e.field == "text" and e.start == text.index("*"))
        return event

    return find


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("Orsk Bank *closed a branch on Friday.", "2025-03-07"),
        ("Orsk Bank broke an *agreement reached in 1991.", "1991"),
        ("Orsk Bank closed a branch on Friday and *dismissed its staff.", "2025-03-07"),
        ("The *trial is set to begin on Friday.", "2025-03-14"),
        ("Orsk Bank *said in Monday's statement that it was sound.", "2025-03-10"),
    ],
)
def test_an_event_takes_the_time_of_its_own_clause(starred, text, date):
    event = starred(text)
    assert (event.date, event.date_basis) == (date, "stated")


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("The case was settled in 1981, with Orsk Bank *paying $80,000.", "1981"),
        ("Orsk Bank closed a branch on Monday. It *dismissed the staff.", "2025-03-10"),
        ("Orsk Bank bought Lumen Pay in 2019. Analysts still doubt the *purchase.", "2019"),
        ("Orsk Bank has *raised its fees.", "2025-03-12"),
        ("Orsk Bank has *sued Lumen Pay.", "2025-03-12"),
        ("Quillon has *opened a plant in Ohio.", "2025-03-12"),
        ("Orsk Bank raised its fees on Monday. It had *promised to keep them.", None),
        ("Orsk Bank *opened its doors in the 1980s.", None),
    ],
)
def test_other_events_are_dated_from_the_story_or_not_at_all(starred, text, date):
    event = starred(text)
    assert (event.date, event.date_basis) == (date, "inferred")


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("Orsk Bank will *open a branch.", "planned"),
        ("Orsk Bank will open a branch in June. It may *sell its stake.", "possible"),
    ],
)
def test_news_of_a_plan_with_no_time_has_the_day_of_its_announcement(starred, text, status):
    event = starred(text)
    assert (event.date, event.date_basis, event.status) == ("2025-03-12", "inferred", status)


def test_a_headline_has_the_date_of_the_opening(annotate):
    annotation = annotate("Orsk Bank shut a branch on Monday.", title="Orsk Bank closes branch")
    assert {event.date for event in annotation.events} == {"2025-03-10"}


def test_a_model_after_its_makers_name_is_the_participant(annotate):
    text = "Kestrel's 787 Starliner flew on Tuesday. Kestrel says that the jet is quiet."
    events = annotate(text, title='Kestrel 787 "Starliner" makes maiden flight').events
    assert {one.name for one in events[0].participants if one.name} == {"787 Starliner"}


def test_without_a_publication_date_nothing_is_guessed(starred):
    for time in ("on Friday", "yesterday", "last night", "in May"):
        text = f"Orsk Bank closed a plant on March 3, 2024. It *opened a branch {time}."
        assert starred(text, published=None).date is None
    assert starred("Orsk Bank *closed a branch on 7 May 2020.", published=None).date == "2020-05-07"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Orsk Bank *bought Lumen Pay.", {"agent Orsk Bank", "patient Lumen Pay"}),
        ("Lumen Pay was *bought by Orsk Bank.", {"agent Orsk Bank", "patient Lumen Pay"}),
        ("Orsk Bank shut a branch and *sold a tower.", {"agent Orsk Bank"}),
        ("Orsk Bank agreed to *sell a tower.", {"agent Orsk Bank"}),
        ("Orsk Bank forced Tarn Insurance to *withdraw.", {"agent Tarn Insurance"}),
        ("Regulators fined Orsk Bank for *misleading savers.", {"agent Orsk Bank"}),
        ("Orsk Bank, which *failed in May, has a buyer.", {"agent Orsk Bank"}),
        ("Orsk Bank and Tarn Insurance *merged.", {"agent Orsk Bank", "agent Tarn Insurance"}),
        (
            "Unions fought Orsk Bank's *acquisition of Lumen Pay.",
            {"agent Orsk Bank", "patient Lumen Pay"},
        ),
        ("Kestrel *announced a delay.", {"agent Kestrel"}),
        (
            "Orders for the XR-9 have doubled since it was *unveiled in May.",
            {"patient XR-9"},
        ),
        ("Shares in Orsk Bank *fell 6 percent.", {"owner Orsk Bank"}),
        ("Orsk Bank's sales were *down 45% in April.", {"owner Orsk Bank"}),
        ("Orsk Bank ended the year with a *loss of $4 million.", {"agent Orsk Bank"}),
    ],
)
def test_participants_are_found_through_the_grammar(starred, text, expected):
    assert {f"{p.role} {p.name}" for p in starred(text).participants if p.name} == expected


@pytest.mark.parametrize(
    ("text", "summaries"),
    [
        ("Orsk Bank signed a deal on Monday.", ["Orsk Bank signed a deal on Monday"]),
        ("Orsk Bank announced a recall on Monday.", ["Orsk Bank announced a recall on Monday"]),
        (
            "Orsk Bank signed a contract on Monday. Ida Marsh praised the deal.",
            ["Orsk Bank signed a contract on Monday"],
        ),
        (
            "Orsk Bank said it had stopped lending at five branches.",
            ["Orsk Bank said it had stopped lending at five branches"],
        ),
    ],
)
def test_a_timeline_shows_each_event_once(annotate, text, summaries):
    timelines = load_method().timelines([annotate(text)])
    (own,) = (timeline for timeline in timelines if timeline.entity.id == "orsk-bank")
    shown = [event.summary for event in own.events]
    assert len(shown) == len(set(shown))
    assert shown[: len(summaries)] == summaries
    assert [event.summary for event in own.events if event.main] in ([], summaries)
    assert not any(one.trigger == "praised" for event in own.events for one in event.mentions)


@pytest.mark.parametrize(
    ("title", "events"),
    [("Orsk Bank lands $40 million", 1), ("Orsk Bank fires its auditor", 2)],
)
def test_a_headline_repeats_the_first_sentence_if_their_objects_match(annotate, title, events):
    annotation = annotate("Orsk Bank raised $40 million on Monday.", title=title)
    (timeline,) = load_method().timelines([annotation])
    assert len(timeline.events) == events


def test_a_relative_in_another_sentence_is_no_party(starred):
    event = starred(
        "Ann Beck and her brother Leo Beck own the mill. Leo Beck resigned on Monday. "
        "Ms. Beck *sold her stake on Tuesday."
    )
    assert "Leo Beck" not in {one.name for one in event.participants}
