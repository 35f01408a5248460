"""The default method on short, plain news: what is main, of what type, when, and how often."""

import pytest

import newsline

TODAY = "2025-03-12"  # a Wednesday
PURCHASE = {
    "id": "purchase",
    "published": TODAY,
    "title": "Varnholt Steel to buy Quillon Energy for $2.6 billion",
    "text": (
        "Varnholt Steel agreed on Tuesday to buy Quillon Energy for $2.6 billion, its largest "
        "acquisition so far. Varnholt makes steel for cars and ships. In 2019, the company closed "
        "its mill in Ohio and cut 900 jobs. Varnholt declined to comment."
    ),
}


def timeline(name, *articles):
    return next(one.events for one in newsline.build(articles) if one.entity.name == name)


def main_event(name, word, *articles):
    (found,) = (one for one in timeline(name, *articles) if one.main and word in one.summary)
    return found


def news(title, text):
    return {"id": "news", "published": TODAY, "title": title, "text": text}


def test_a_headline_and_its_lead_are_one_main_event_with_its_particulars():
    event = main_event("Varnholt Steel", "Quillon", PURCHASE)
    assert (event.date, event.type, event.first_reported) == ("2025-03-11", "deal", TODAY)
    assert {one.field for one in event.mentions} == {"title", "text"}
    assert [one.id for one in event.parties] == ["quillon-energy"]
    assert [(one.value, one.unit) for one in event.amounts] == [(2.6e9, "USD")]


def test_recalled_history_keeps_its_own_date_and_ranks_below_the_news():
    events = timeline("Varnholt Steel", PURCHASE)
    closure = next(one for one in events if "closed" in {m.trigger for m in one.mentions})
    assert closure.date == "2019"
    assert closure.salience < main_event("Varnholt Steel", "Quillon", PURCHASE).salience


def test_descriptions_and_refusals_to_comment_stay_available_but_are_not_main():
    events = timeline("Varnholt Steel", PURCHASE)
    assert any("declined" in one.summary for one in events)
    assert not [e for e in events if e.main and ("declined" in e.summary or "makes" in e.summary)]


@pytest.mark.parametrize(
    ("title", "text", "type_"),
    [
        ("Talmora sues Norvex", "Talmora Inc. sued Norvex Corp. on Tuesday over patents.", "legal"),
        (
            "Norvex chief resigns",
            "Ida Marlow, the chief executive of Norvex Corp., resigned on Tuesday.",
            "leadership",
        ),
        (
            "Regulator fines Norvex",
            "The Federal Trade Commission fined Norvex Corp. $40 million on Tuesday.",
            "regulation",
        ),
    ],
)
def test_an_event_is_main_for_its_target_too(title, text, type_):
    event = main_event("Norvex", "Norvex", news(title, text))
    assert (event.type, event.date, event.status) == (type_, "2025-03-11", "happened")


def test_a_later_undated_retelling_joins_the_event_and_raises_it():
    later = {
        "id": "later",
        "published": "2025-09-15",
        "title": "Varnholt Steel names new finance chief",
        "text": "Varnholt Steel named Ida Marlow its finance chief on Monday. The company, which "
        "bought Quillon Energy for $2.6 billion earlier this year, has been short of cash.",
    }
    alone, both = (main_event("Quillon Energy", "2.6", PURCHASE, *more) for more in ([], [later]))
    assert (both.id, both.date, both.reports) == (alone.id, alone.date, 2)
    assert both.salience > alone.salience


@pytest.mark.parametrize("day", ["07", "09", "11"])
def test_a_day_that_the_events_own_clause_states_is_kept(day):
    text = f"Varnholt Steel bought a wind farm on March {int(day)}."
    (event,) = timeline("Varnholt Steel", news("", text))
    assert (event.date, event.date_basis) == (f"2025-03-{day}", "stated")


def test_nothing_has_happened_after_its_article_was_published():
    found = newsline.annotate(news("", "Norvex Corp. holds its annual meeting on April 2."))
    assert {one.status for one in found.events if one.date == "2025-04-02"} == {"planned"}


def test_an_event_beyond_what_the_encoder_reads_is_kept_but_not_main():
    filler = "The weather in the valley is mild and the hills are green in spring. " * 150
    (event,) = timeline("Norvex", news("", f"{filler}Norvex Corp. bought a mill on Monday."))
    assert (event.date, event.main) == ("2025-03-10", False)


@pytest.mark.parametrize(
    ("title", "status"),
    [
        ("Norvex Could Overtake Talmora as the Largest Steelmaker", "possible"),
        ("Norvex won't be opening a mill in Ohio", "negated"),
    ],
)
def test_the_status_never_contradicts_the_wording(title, status):
    assert {one.status for one in timeline("Norvex", news(title, ""))} == {status}


def test_no_name_is_put_in_for_a_pronoun_that_two_firms_could_claim():
    text = (
        "Talmora Inc. lost $500 million on its stake. Norvex Corp. was the firm's biggest holding. "
        "It held 6 million shares in September."
    )
    (held,) = (one for one in newsline.annotate(news("", text)).events if one.text == "held")
    assert held.summary.startswith("It held")


def test_a_turning_point_ranks_above_routine_news_that_is_reported_as_prominently():
    stories = [
        ("Norvex files for bankruptcy", "Norvex Corp. filed for bankruptcy on Tuesday."),
        ("Norvex updates its app", "Norvex Corp. added a dark mode to its app on Tuesday."),
    ]
    grave, slight = (main_event("Norvex", "Norvex", news(*story)) for story in stories)
    assert grave.salience > slight.salience + 0.03


def test_a_row_quotes_the_sentence_that_states_the_news_rather_than_a_teasing_headline():
    story = news(
        "Why Norvex's big purchase could backfire",
        "Norvex Corp. bought Quillon Energy for $2.6 billion on Tuesday.",
    )
    assert main_event("Norvex", "Quillon", story).summary.startswith("Norvex Corp. bought")


def test_history_that_has_no_date_is_not_main():
    story = news("", "Long ago, Norvex Corp. bought Quillon Energy for $2.6 billion.")
    assert [(one.date, one.main) for one in timeline("Norvex", story)] == [(None, False)]


@pytest.mark.parametrize("other", ["Boeing mowed a lawn", "Microsoft thanked its neighbours"])
def test_a_firm_in_the_next_sentence_does_not_share_the_deed(other):
    text = f"Airbus closed its coastal mill on March 3, 2025. {other} on February 3, 2025."
    events = timeline(other.split()[0], news("Airbus closes a mill", text))
    assert not [event.summary for event in events if "mill" in event.summary]
