import json
import random
import re
from importlib.resources import files
from pathlib import Path

import pytest

from newsline_models.annotate.english.analyser import analyse
from newsline_models.annotate.english.events.summary import Summariser

DEMO = files("newsline.cli") / "demo.jsonl"
INPUTS = Path(__file__).parents[3] / "fixtures" / "method-inputs.jsonl"
INSERTION = re.compile(r"\[[^\[\]]*\]")
LONG_ASIDE = (
    "which runs eleven mills in four countries and employs most of the adults in its home town on "
    "the northern coast"
)


def summarise(parser, marked, field="text"):
    """Returns a summariser, and the trigger that follows the asterisk."""
    source = marked.replace("*", "")
    document = parser.parse(source, "") if field == "title" else parser.parse("", source)
    analysis = analyse(document, "2025-03-14")
    trigger = next(word for word in document.words if word.start == marked.index("*"))
    return Summariser(document, analysis.references, analysis.in_timex), trigger


def summary(parser, marked, field="text"):
    summariser, trigger = summarise(parser, marked, field)
    return summariser.summary(trigger)


@pytest.mark.parametrize(
    "marked",
    [
        "Varnholt Steel *closed its mill on Friday",
        "Varnholt plans to *close its mill",
        "Varnholt denied that it had *merged with Korrin",
        "Ashgrove ruled out a *sale of Korrin Metals",
        "Korrin allegedly *bribed two inspectors",
        "Altair no longer *sells cheese",
        "There is no evidence that Finwell *paid a ransom",
        "Tully accused Renner of *hiding the report",
        "Instead of *cutting jobs, Calder will freeze hiring",
        "If regulators *block the deal, Zentrix will pay a fee",
        "Had Zentrix *settled, it would have paid less",
        "Orbix's *sales disappointed investors",
        "An Orbix employee *tested positive for measles",
        "Orbix will *buy Tenna Labs, according to people familiar with the matter",
        "Orbix did not say that sales fell after Tenna *raised its prices",
        "The crew mended the pipe before it *burst",
        "Orbix raised its prices, which *angered dealers",
        "The Orbix economist said he sees no need for changes even as Tenna *cut its forecast",
        '"He is a leader," *said coach Ann Beck',
        "The new phones, which Orbix *unveiled on Tuesday, have three cameras",
        "Shares fell after two executives *left Orbix and Ida Marsh, its chief, was arrested",
    ],
)
def test_the_whole_sentence_is_quoted_where_less_would_mislead(parser, marked):
    assert summary(parser, marked + ".") == marked.replace("*", "")


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Varnholt closed its mill and *laid off 300 workers.", "Varnholt laid off 300 workers"),
        ("Varnholt may close its mill and *sell the land.", "Varnholt may sell the land"),
        ("Orbix agreed to sell its mill and *cut 300 jobs.", "Orbix agreed to cut 300 jobs"),
        ("Ida Marsh, who *founded Orbix in 1998, resigned.", "Ida Marsh founded Orbix in 1998"),
        ("Tenna Labs, which Orbix *bought in 2014, closed.", "Orbix bought [Tenna Labs] in 2014"),
        ("Shares fell after Orbix *recalled its sensors.", "Orbix recalled its sensors"),
        ("Sales peaked in May, when Orbix *opened a shop.", "In May Orbix opened a shop"),
        ("The lawsuit, *filed in May, seeks damages.", "The lawsuit [was] filed in May"),
        ("Orbix made a loss after *buying Tenna in 2014.", "Orbix … after buying Tenna in 2014"),
        (
            "Prices rose after Orbix's *purchase of Tenna Labs in 2014.",
            "Orbix's purchase of Tenna Labs in 2014",
        ),
        (
            "Prosecutors allege that sales rose after Korrin *bribed two inspectors.",
            "Prosecutors allege that Korrin bribed two inspectors",
        ),
        (
            "Orbix closed its mill and *fired the manager, the Courier reported.",
            "Orbix fired the manager, the Courier reported",
        ),
    ],
)
def test_a_background_event_gets_its_own_clause(parser, marked, expected):
    assert summary(parser, marked) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Varnholt Steel struggled. It *cut jobs.", "[Varnholt Steel] cut jobs"),
        ("Varnholt Steel struggled. Its shares *fell.", "[Varnholt Steel's] shares fell"),
        ("Finwell Bank lost data. Customers *sued the bank.", "Customers sued [Finwell Bank]"),
        ("Orbix Inc. grew. It's also been *hiring.", "[Orbix Inc. has] also been hiring"),
        ("Orbix Inc. grew. The young giant *sold 70 cars.", "The young giant sold 70 cars"),
        ("President Ida Marsh spoke. The vice president *quit.", "The vice president quit"),
        ("Finwell Bank said it *lost data.", "Finwell Bank said it lost data"),
        ("Orbix Inc. lost money. The company's shares *fell.", "[Orbix Inc.'s] shares fell"),
    ],
)
def test_a_name_that_is_put_in_stands_in_square_brackets(parser, marked, expected):
    assert summary(parser, marked) == expected


@pytest.mark.parametrize(
    "opening", ["But", "Meanwhile,", "In addition,", "And still,", "However,", "(Newswire) -"]
)
def test_an_opening_that_refers_to_earlier_text_is_dropped(parser, opening):
    assert summary(parser, f"Sales fell.\n\n{opening} the mill *closed.") == "The mill closed"


def test_a_clause_is_not_given_a_subject_that_is_only_one_of_several_candidates(parser):
    marked = "The critic is Ida Marsh, one of the judges, who *withdrew in protest."
    assert "one of the judges" in summary(parser, marked)


def test_a_ticker_is_dropped(parser):
    assert summary(parser, "Orbix (NASDAQ: ORBX) *bought a mill.") == "Orbix bought a mill"


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ('"Sales fell," Ida Marsh said. "We *closed a mill."', '[Ida Marsh:] "We closed a mill"'),
        ('"We *closed a mill. It was old," Ida Marsh said.', '[Ida Marsh:] "We closed a mill"'),
        ('"Sales fell. We *closed a mill," Ida Marsh said.', '"We closed a mill," Ida Marsh said'),
        ("“We *closed a mill.”", "“We closed a mill”"),
        ('Orbix *closed a "mill.', "Orbix closed a mill"),
    ],
)
def test_a_quotation_keeps_its_speaker_and_both_marks(parser, marked, expected):
    assert summary(parser, marked) == expected


def test_a_long_sentence_loses_its_asides_first(parser):
    marked = (
        f"Varnholt Steel, {LONG_ASIDE}, may *buy Korrin Metals for $2 billion next year if "
        "regulators agree, according to two people familiar with the matter."
    )
    assert summary(parser, marked) == marked.replace(f", {LONG_ASIDE},", "").replace("*", "")[:-1]


def test_an_aside_is_not_left_out_with_half_a_pair_of_brackets(parser):
    marked = (
        "The deal, *signed between the Spanish secretary of state for cooperation and Ida Marsh, "
        "the Seabed Export Board (SEB) Administrator, sets up a fund for the northern fisheries, "
        "which will be managed by Spain and the board."
    )
    assert "Administrator" in summary(parser, marked)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Orbix *closed its mill.", True),
        ("Ida Marsh, who *founded Orbix in 1998, resigned.", True),
        ("The lawsuit, *filed in May, seeks damages.", True),
        ('"We closed a mill," Ida Marsh *said on Monday.', True),
        ("Ida Marsh, an Orbix economist, *wrote in a note on Monday.", False),
        ("Two funds met. It *held six million shares on that date.", False),
        ("Orbix's annual *loss: $9 million.", False),
        ("*Raises price target on Orbix to $47 from $45.", False),
    ],
)
def test_a_fragment_does_not_read_well(parser, marked, expected):
    summariser, trigger = summarise(parser, marked)
    assert summariser.reads_well(trigger) is expected


def test_a_summary_is_the_same_in_every_run(parser):
    """Words are hashed by their address, so an order that comes from a set would differ."""
    names = " ".join(f"northern{number}" for number in range(25))
    marked = f"{names} mills *closed {names} furnaces"
    kept = [summarise(parser, marked) for _ in range(12)]
    assert len({summariser.summary(trigger) for summariser, trigger in kept}) == 1


@pytest.mark.parametrize(
    ("marked", "part"),
    [
        (
            "Orbix was *formed because its three founding companies had been frustrated by the "
            "quality, the service and the high cost of the sensors that were on the market at the "
            "time, Ida Marsh said in a letter posted on the website.",
            "Orbix was formed because its three founding companies had been frustrated",
        ),
        (
            "The founder of Korrin Metals and long-time friend of the chief executive officer of "
            "Varnholt Steel *joined the steel maker's board in December in an effort to show "
            "regulators that the board is providing effective oversight of the company.",
            "board in December …",
        ),
        (
            "The 104-65 vote to *join the International Association of Foundry and Aerospace "
            "Workers comes one year after Varnholt Steel defeated a high-profile and much broader "
            "union drive in a state where the laws do not favor organized labor.",
            "broader union drive in a state …",
        ),
    ],
)
def test_a_cut_leaves_no_phrase_open(parser, marked, part):
    assert part in summary(parser, marked)


@pytest.mark.parametrize("verb", ["agreed", "acquire"])
def test_an_attribution_does_not_move_to_another_clause_unseen(parser, verb):
    text = (
        "Steel maker Korrin Metals agreed to acquire the northern businesses of Varnholt Steel for "
        "approximately 930 million euros ($1 billion) in December, while Orbix was in early talks "
        "to buy Tenna, the Courier reported in September."
    )
    assert "December, the Courier" not in summary(parser, text.replace(verb, f"*{verb}"))


def test_a_cut_is_shown_and_spares_the_attribution(parser):
    marked = (
        "Varnholt Steel *hid losses of $40 million from its lenders in a series of transactions "
        "with shell companies on three islands over a period of six years through accounts at a "
        "small private bank in the capital, the lawsuit claims."
    )
    found = summary(parser, marked)
    assert found.startswith("Varnholt Steel hid losses of $40 million from its lenders")
    assert found.endswith(" …, the lawsuit claims")
    assert len(found) <= 200


def test_text_that_breaks_off_does_not_end_on_an_article(parser):
    assert summary(parser, "Orbix *bought a mill from the") == "Orbix bought a mill …"


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Varnholt *Closes Coastal Mill", "Varnholt Closes Coastal Mill"),
        ("Did Korrin Metals *Hide Losses?", "Did Korrin Metals Hide Losses?"),
        ("Shares fall after Orbix *recalls sensors", "Shares fall after Orbix recalls sensors"),
        ("UPDATE 2-Orbix *buys Tenna | Daily Courier", "Orbix buys Tenna"),
        ("Orbix *buys Tenna - The Oslo Times", "Orbix buys Tenna"),
        ("Orbix to *buy Tenna - sources", "Orbix to buy Tenna - sources"),
    ],
)
def test_a_headline_is_quoted_whole(parser, marked, expected):
    assert summary(parser, marked, "title") == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Orbix, which raised $5 million, *bought Tenna for $2 million.", ["2"]),
        ("Orbix, which *raised $5 million, bought Tenna for $2 million.", ["5"]),
        ("Orbix lost $3 million after a *fine of $8 million.", ["8"]),
        ("Orbix *bought a stake in Tenna, paying $9 million.", ["9"]),
    ],
)
def test_an_events_words_leave_out_the_other_clauses(parser, marked, expected):
    summariser, trigger = summarise(parser, marked)
    words = summariser.words(trigger)
    assert trigger in words
    assert [word.text for word in words if word.text.isdigit()] == expected


def articles():
    """Yields the sample articles, then seeded mixtures with long and broken sentences."""
    lines = [line for path in (DEMO, INPUTS) for line in path.read_text("utf-8").splitlines()]
    records = [record for record in map(json.loads, lines) if record.get("text")]
    yield from ((record.get("title", ""), record["text"]) for record in records)
    rng = random.Random(0)
    sentences = [part for record in records for part in record["text"].split(". ")]
    joints = [", and ", ", which ", " after ", ', "', '" ', " (", ") ", " [", "] ", "; ", ". ", " "]
    for _ in range(20):
        text = "".join(sentence + rng.choice(joints) for sentence in rng.sample(sentences, 8))
        yield text[:260], text


def test_every_summary_is_its_sources_words_in_their_order(parser):
    count = 0
    for title, text in articles():
        document = parser.parse(title, text)
        analysis = analyse(document, "2025-03-14")
        summariser = Summariser(document, analysis.references, analysis.in_timex)
        for trigger in analysis.triggers:
            found, words = summariser.summary(trigger), trigger.sentence.words
            is_title = trigger.sentence.field == "title"
            source = title if is_title else document.quote(words[0], words[-1])
            quoted = INSERTION.sub(" ", found)
            remaining = iter(re.findall(r"\w+", source.lower()))
            assert all(word in remaining for word in re.findall(r"\w+", quoted.lower())), found
            assert 0 < len(found) <= 200, found
            assert not set(quoted) & set("[]"), found
            assert found.count("(") == found.count(")"), found
            assert sum(map(found.count, '"“”')) % 2 == 0, found
            count += 1
    assert count > 500


def test_an_aside_that_reports_something_else_is_not_taken_for_the_source(parser):
    marked = (
        "Finding a desk is getting harder since Orbix *expanded -- Marsh wrote in May that the "
        "office held 900 people -- and began to rent out its upper floors."
    )
    text = summary(parser, marked)
    assert "expanded" in text
    assert "wrote" not in text or "900" in text
